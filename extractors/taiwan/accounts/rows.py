"""A document's rows of `accounts`, and the items from which each value was added up."""

from dataclasses import replace
from typing import NamedTuple

from extractors.taiwan.accounts.derived import reconciles, unitemised
from extractors.taiwan.accounts.reading import Account, read_accounts
from extractors.taiwan.accounts.solatium import CONTRADICTED, settle_solatium
from extractors.taiwan.accounts.values import Items, doubts, is_checked, is_decided, items_of
from extractors.taiwan.document.claimant import Claimant
from extractors.taiwan.document.harm import is_about_a_death
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from warehouse.schema.accounts import ACCOUNTS, HEADS_OF_DAMAGE
from warehouse.schema.table import Row


class AccountRow(NamedTuple):
    row: Row
    items: Items


def account_rows(judgment: Judgment, claimants: list[Claimant], heading: Row) -> dict[Party, AccountRow]:
    """Also corrects or doubts a claimant's solatium that contradicts the account."""
    accounts = read_accounts(judgment, claimants)
    for account in accounts:
        settle_solatium(judgment, account, [claimant for claimant in claimants if claimant.party is account.party])
    contradicted = {claimant.party for claimant in claimants if CONTRADICTED in claimant.doubts}
    decided = any(map(is_decided, accounts))
    status = "open" if judgment.is_complaint else "decided" if decided else "no_account"
    rows = {}
    for account in accounts:
        items = items_of(account, decided=decided)
        row: Row = dict.fromkeys(ACCOUNTS.names) | heading | {"plaintiff_no": account.party.number, "status": status}
        row |= {name: sum(item.value for item in found) for name, found in items.items()}
        row["harm"] = _harm(judgment, account, claimants)
        row["unitemised_twd"] = left = 0 if account.pleading.adds_up and row["prayed_twd"] else unitemised(row)
        row["reconciles"] = reconciles(row) and is_checked(account) and account.party not in contradicted
        claimed = sum(row[head.claimed] or 0 for head in HEADS_OF_DAMAGE)
        reasons = doubts(account, decided=decided)
        if judgment.is_complaint and left:
            rest = replace(items["prayed_twd"][0], value=left, rule="accounts.rest_of_the_prayer")
            items.setdefault("other_claimed_twd", []).append(rest)
            row["other_claimed_twd"] = (row["other_claimed_twd"] or 0) + left
            reasons.append(f"{left:,} of the prayer is under no head that was read, and counts as other")
        elif judgment.is_complaint and not account.pleading.adds_up and 0 < (row["prayed_twd"] or 0) < claimed:
            reasons.append("the heads add up to more than the prayer")
        rows[account.party] = AccountRow(row | {"review": "; ".join(reasons) or None}, items)
    return rows


def _harm(judgment: Judgment, account: Account, claimants: list[Claimant]) -> str:
    harms = {claimant.harm for claimant in claimants if claimant.party is account.party}
    heads = set(account.pleading.heads)
    if harms:
        return min(harms)
    if heads <= {"property", "other"} and ("property" in heads or not account.party.is_person):
        return "property"
    return "death" if heads & {"funeral", "support"} or is_about_a_death(judgment) else "injury"
