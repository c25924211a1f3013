"""All the tables of a warehouse: those of its suits, and its bookkeeping."""

import pkgutil
from collections.abc import Iterable, Iterator
from importlib import import_module

from warehouse.schema import bookkeeping as books
from warehouse.schema import suits
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.factor import Factor
from warehouse.schema.suit import SuitTables
from warehouse.schema.table import Column, Table
from warehouse.schema.trials import TRIALS

INTERNAL = (books.KEPT, books.SOURCES, books.WITHDRAWALS, books.DIRTY, books.PUBLISHED_FILES, books.META)
HASHED = {books.DOCUMENTS.name: ("doc_id",), books.KEPT.name: ("case_id", "text_hash")}
"""The columns that each batch searches from end to end. Beside each lies its hash, which is far quicker to scan."""


class Catalog:
    def __init__(self, suits: Iterable[SuitTables]) -> None:
        self.suits = tuple(suits)
        read = (table for suit in self.suits for table in (*suit.inputs, *suit.also_extracted))
        self.extracted = _by_name(*read, EVIDENCE)
        scored = (table for suit in self.suits for table in (*suit.scored, suit.importance) if table)
        histories = (books.PREDICTION_HISTORY, books.CORRECTIONS, TRIALS, books.RUNS)
        self.published = _by_name(books.DOCUMENTS, *self.extracted.values(), *scored, *histories)
        self.stored = self.published | _by_name(*INTERNAL)


def stored_columns(table: Table) -> tuple[Column | Factor, ...]:
    """A table's columns in the warehouse, which has a few more than are published."""
    hashes = (Column(f"{name}_number", "BIGINT", f"A hash of {name}.") for name in HASHED.get(table.name, ()))
    if table in INTERNAL:
        return (*table.columns, *hashes)
    versions = (books.ORIGIN, books.ISSUED_AT) if table is books.DOCUMENTS else ()
    return (*table.columns, *versions, books.PART, *hashes)


def ddl(table: Table) -> str:
    # No primary keys: their indexes must fit in memory. The audit checks the keys instead.
    columns = ", ".join(f'"{column.name}" {column.type}' for column in stored_columns(table))
    return f"CREATE TABLE {table.name} ({columns})"


def _by_name(*tables: Table) -> dict[str, Table]:
    return {table.name: table for table in tables}


def _declared_suits() -> Iterator[SuitTables]:
    for module in pkgutil.iter_modules(suits.__path__, f"{suits.__name__}."):
        yield from (value for value in vars(import_module(module.name)).values() if isinstance(value, SuitTables))


CATALOG = Catalog(_declared_suits())
"""Of the suits in `warehouse.schema.suits`."""
PUBLISHED = CATALOG.published
