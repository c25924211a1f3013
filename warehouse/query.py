"""SQL over the published Parquet. It never opens the warehouse, so it neither waits for a run nor delays one."""

from __future__ import annotations

import glob
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import duckdb

from warehouse.duck import Connection, connect, literal
from warehouse.schema.catalog import PUBLISHED
from warehouse.schema.records import InputError
from warehouse.schema.table import Row
from warehouse.views import VIEWS

if TYPE_CHECKING:
    import pyarrow as pa

Answer = TypeVar("Answer")

CATALOG = "catalog.duckdb"
FOLDER_VARIABLE = "ljp_published"
_LAYOUT = "ljp_layout"


def open_published(published: str | Path) -> Connection:
    """A connection on which every query sees the same publication, with every table and column of this release.

    Those that are not yet published, in a new home or after an upgrade, are empty.
    """
    connection, folder, present = connect(temp_directory=""), Path(published).absolute(), []
    if (folder / CATALOG).exists():
        connection.execute(f"SET VARIABLE {FOLDER_VARIABLE} = {literal(glob.escape(str(folder)))}")
        connection.execute(f"ATTACH {literal(folder / CATALOG)} AS published (READ_ONLY); USE published")
        with suppress(duckdb.CatalogException):  # format 1 has no such macro
            if connection.execute(f"SELECT {_LAYOUT}()").fetchall() == [(_layout(),)]:
                return connection
        present = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        connection.execute("SET search_path = 'memory.main,published.main'")
    for table in PUBLISHED.values():
        columns = ", ".join(f'NULL::{column.type} AS "{column.name}"' for column in table.columns)
        rows = f" UNION ALL BY NAME FROM published.{table.name}" if table.name in present else ""
        connection.execute(f"CREATE VIEW {table.name} AS (SELECT {columns} LIMIT 0){rows}")
    create_views(connection)
    return connection


def create_views(connection: Connection) -> None:
    for view in VIEWS:
        connection.execute(f"CREATE VIEW {view.name} AS {view.sql}")
    connection.execute(f"CREATE MACRO {_LAYOUT}() AS {_layout()}")


def _layout() -> int:
    """Changes with any table, column or view."""
    return zlib.crc32(repr(([(table.name, table.names) for table in PUBLISHED.values()], VIEWS)).encode())


def execute(published: str | Path, sql: str, params: Sequence[object] = ()) -> Connection:
    """Run a query, and return the connection from which to fetch its result."""
    return _ask(published, lambda: open_published(published).execute(sql, params or None))


def query(published: str | Path, sql: str, params: Sequence[object] = ()) -> pa.Table:
    def fetch() -> pa.Table:
        with open_published(published) as connection:
            return connection.sql(sql, params=params or None).to_arrow_table()

    return _ask(published, fetch)


def _ask(published: str | Path, question: Callable[[], Answer]) -> Answer:
    """A query that outlasts an erasure's wait loses its files, and is asked again of the new publication."""
    while True:
        before = _publication(published)
        try:
            return question()
        except duckdb.Error as error:
            if _publication(published) == before:
                damaged = isinstance(error, duckdb.IOException | duckdb.InvalidInputException)
                is_ours = damaged and (".pq" in str(error) or CATALOG in str(error))
                raise InputError(f"{error}{' `ljp nightly` writes it again.' if is_ours else ''}") from error


def _publication(published: str | Path) -> int | None:
    catalog = Path(published, CATALOG)
    return catalog.stat().st_mtime_ns if catalog.exists() else None


def records(connection: Connection, sql: str, params: Sequence[object] = ()) -> list[Row]:
    """A small result as dictionaries, without the time that importing Arrow takes."""
    rows = connection.execute(sql, params or None).fetchall()
    return [{column[0]: value for column, value in zip(connection.description, row, strict=True)} for row in rows]
