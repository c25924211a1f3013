"""A sheet's row as a row of `accounts`, and whether it seeks a solatium."""

from extractors.sheets.columns import HEAD_COLUMNS, IN_ACCOUNTS, PROPERTY
from extractors.taiwan.accounts.derived import unitemised
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.suits.solatium import DEATH
from warehouse.schema.table import Row

_BLANK = dict.fromkeys(ACCOUNTS.names)
_TAKEN = {name: name for name in ACCOUNTS.names} | IN_ACCOUNTS


def account_of(stated: Row) -> Row:
    account = _BLANK | {_TAKEN[name]: value for name, value in stated.items() if name in _TAKEN}
    account["solatium_claimed_twd"] = account["solatium_claimed_twd"] or None
    account["unitemised_twd"] = unitemised(account)
    return account


def seeks_solatium(stated: Row) -> bool:
    """An empty cell means that no sum is named yet, unless the rest of the row leaves no room for one."""
    if "claimed_twd" in stated:
        return bool(stated["claimed_twd"])
    if stated["harm"] == PROPERTY:
        return False
    heads = sum(stated.get(name, 0) for name in HEAD_COLUMNS)
    if "prayed_twd" in stated:
        return bool(stated["prayed_twd"] > heads)
    return not (stated["harm"] == DEATH.name and "relation" not in stated and stated.get("funeral_claimed_twd"))
