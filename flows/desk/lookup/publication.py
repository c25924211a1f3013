"""Queries on one publication."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

import duckdb
import pyarrow as pa

from flows.errors import UsageError
from flows.home import Home
from warehouse.duck import Connection
from warehouse.query import CATALOG, open_published, records
from warehouse.schema.bookkeeping import IN_FORCE
from warehouse.schema.records import InputError
from warehouse.schema.table import Row


def joining(table: str, key: str, *columns: str) -> dict[str, tuple[str, ...]]:
    """One of the `joins` of `Publication.narrowed`."""
    return {f"LEFT JOIN (SELECT {key}, {', '.join(columns)} FROM {table}) USING ({key})": columns}


class Publication:
    """Every query sees the same state, whatever a run does meanwhile."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def table(self, sql: str, *params: object) -> pa.Table:
        return self.connection.sql(sql, params=params or None).to_arrow_table()

    def rows(self, sql: str, *params: object) -> list[Row]:
        return records(self.connection, sql, params)

    def narrowed(self, sql: str, joins: Mapping[str, tuple[str, ...]], condition: str, columns: str) -> pa.Table:
        """Columns of a query's rows that meet a person's condition, which is parsed as one expression and no more.

        Each of `joins` brings more columns, and is made only if the condition may name one.
        """
        needed = (join for join, names in joins.items() if any(name in condition.lower() for name in names))
        rows = self.connection.sql(f"FROM ({sql}) {' '.join(needed)}")
        try:
            return rows.filter(duckdb.SQLExpression(condition)).select(columns).to_arrow_table()
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            known = dict.fromkeys([*rows.columns, *(name for names in joins.values() for name in names)])
            raise UsageError(f"--where {condition}: {error}\nThe columns are {', '.join(known)}.") from error

    def about(self, table: str, doc_id: str) -> list[Row]:
        return self.rows(f"FROM {table} WHERE doc_id = ? ORDER BY ALL", doc_id)

    def corrections_in_force(self, doc_id: str) -> list[Row]:
        """Oldest first."""
        return self.rows(f"FROM corrections WHERE doc_id = ? {IN_FORCE}", doc_id)


@contextmanager
def publication(home: Home) -> Iterator[Publication]:
    if not (home.published / CATALOG).exists():
        raise InputError(f"Nothing is published in {home.root} yet. See `ljp backfill`, or name a home with --home.")
    with open_published(home.published) as connection:
        connection.execute("SET parquet_metadata_cache = true")  # the files never change
        yield Publication(connection)


def publication_if_any(home: Home) -> AbstractContextManager[Publication | None]:
    return publication(home) if (home.published / CATALOG).exists() else nullcontext()
