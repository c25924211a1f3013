"""What follows from the values in `accounts`: `reconciles`, `heads`, and the copies in the tables of factors."""

from warehouse.schema.accounts import ACCOUNTS, HEADS, HEADS_OF_DAMAGE, PLEADED, RULED
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.table import Row, Table
from warehouse.schema.taiwan import HEADING, TABLES

SOLATIUM_COLUMNS = {"claimed_twd": "solatium_claimed_twd", "awarded_twd": "solatium_allowed_twd"}
_ROUNDING_TWD = 3
_VALUES = [factor.name for factor in (*PLEADED, *RULED) if not factor.derived]
_PLEADED_SUMS = ("prayed_twd", *(head.claimed for head in HEADS_OF_DAMAGE))

Rows = dict[str, list[Row]]


def shared_columns(table: Table) -> list[str]:
    """The factors of this table that are read as part of the account, under the same name."""
    return [factor.name for factor in table.factors if factor.name in ACCOUNTS.names and factor not in HEADING]


def derive_heads(rows: Rows) -> None:
    accounts = rows.get(ACCOUNTS.name, [])
    rows[HEADS.name] = [
        {key: account[key] for key in ACCOUNTS.key}
        | {"head": head.name, "claimed_twd": account[head.claimed], "allowed_twd": account[head.allowed]}
        for account in accounts
        for head in HEADS_OF_DAMAGE
        if account[head.claimed] is not None or account[head.allowed] is not None
    ]


def carry_corrections(rows: Rows) -> None:
    """Copy a value that a person has changed in one table to the others. The evidence tells what was read."""
    read: dict[tuple[str, int | None, str], float] = {}
    for cited in rows.get(EVIDENCE.name, ()):
        if (name := cited["factor"]) in SOLATIUM_COLUMNS or name in _VALUES:
            key = cited["subject"], cited["plaintiff_no"], name
            read[key] = read.get(key, 0) + float(cited["value"])

    def is_changed(table: Table, row: Row, name: str) -> bool:
        return bool(row[name] != read.get((table.name, row["plaintiff_no"], name)))

    for account in rows.get(ACCOUNTS.name, ()):
        number = account["plaintiff_no"]
        copies = [(table, row) for table in TABLES for row in rows.get(table.name, ()) if row["plaintiff_no"] == number]
        corrected = {name for name in _VALUES if is_changed(ACCOUNTS, account, name)}
        for table, row in copies:
            for name in shared_columns(table):
                if name not in corrected and is_changed(table, row, name):
                    account[name] = row[name]
                elif name in corrected:
                    row[name] = account[name]
        for name, twin in SOLATIUM_COLUMNS.items():
            if twin in corrected and len(copies) == 1:
                copies[0][1][name] = account[twin]
            elif twin not in corrected and any(is_changed(table, row, name) for table, row in copies):
                account[twin] = sum(row[name] or 0 for _, row in copies) or None
        if any(is_changed(ACCOUNTS, account, name) for name in _PLEADED_SUMS):
            account["unitemised_twd"] = unitemised(account)
        if any(is_changed(ACCOUNTS, account, name) for name in _VALUES):
            account["reconciles"] = reconciles(account)


def unitemised(account: Row) -> int | None:
    if account["prayed_twd"] is None:
        return None
    return int(max(account["prayed_twd"] - sum(account[head.claimed] or 0 for head in HEADS_OF_DAMAGE), 0))


def reconciles(account: Row) -> bool | None:
    if account["status"] != "decided":
        return None
    allowed = [account[head.allowed] for head in HEADS_OF_DAMAGE if account[head.allowed] is not None]
    fault, ordered = account["victim_fault_percent"], account["ordered_twd"]
    if not allowed or fault is None or ordered is None:
        return False
    left = max(sum(allowed) * (1 - fault / 100) - (account["insurance_twd"] or 0) - (account["paid_twd"] or 0), 0)
    return any(abs(due - ordered) <= _ROUNDING_TWD for due in (left, min(left, account["prayed_twd"] or left)))
