"""The checks that a partition passes before it replaces the published one."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq

from warehouse.duck import column_list
from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.schema.records import InputError
from warehouse.schema.suit import SuitTables
from warehouse.schema.table import Table
from warehouse.store import Store


class AuditError(InputError):
    """The warehouse holds rows that must not be published."""


def audit(store: Store, table: Table, part: int, file: Path) -> None:
    [(rows, keys)] = store.rows(
        f"SELECT count(*), count(DISTINCT row({column_list(table.key)})) FROM {table.name} WHERE part = {part}"
    )
    if rows != pq.read_metadata(file).num_rows:
        raise AuditError(f"{table.name}: the file does not hold the warehouse's {rows} rows")
    faults = [(f"repeat the key ({', '.join(table.key)})", rows - keys)]
    faults += [(fault, store.column(sql)[0]) for fault, sql in _reconciliations(store.catalog.suits, table, part)]
    for fault, count in faults:
        if count:
            raise AuditError(f"{table.name}: {count} rows {fault}; the published tables are unchanged")


def _reconciliations(suits: tuple[SuitTables, ...], table: Table, part: int) -> Iterator[tuple[str, str]]:
    """Each fault, with the query that counts the rows that have it."""

    def rows(of: Table, where: str = "true") -> str:
        return f"(FROM {of.name} WHERE part = {part} AND {where})"

    if table is DOCUMENTS:
        yield "were never extracted", f"SELECT count(*) FROM {rows(table)} WHERE status = 'pending'"
    elif "doc_id" in table.names:
        known = rows(DOCUMENTS, "status <> 'withdrawn'")
        yield "belong to no document", f"SELECT count(*) FROM {rows(table)} ANTI JOIN {known} USING (doc_id)"
    for suit in suits:
        if table in (suit.items, suit.predictions):
            items, predictions = rows(suit.items, suit.condition), rows(suit.predictions)
            key = column_list(suit.items.key)
            yield "have no prediction", f"SELECT count(*) FROM {items} ANTI JOIN {predictions} USING ({key})"
            yield "predict nothing stored", f"SELECT count(*) FROM {predictions} ANTI JOIN {items} USING ({key})"
