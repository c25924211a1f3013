"""Bringing a stored warehouse to the present schema.

A table or column that the schema adds needs no step: it is created, empty, and the changed extractor then fills it.
Any other change is a numbered step.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from warehouse.duck import Connection, new_database
from warehouse.schema.catalog import Catalog, ddl, stored_columns
from warehouse.schema.records import InputError

MIGRATIONS: tuple[str, ...] = (
    # Format 1's release would not erase a withdrawn document from tables that were added later. It refuses format 2.
    "",
    # `outcome` was the class-balanced outcome of a claim, and is now the likeliest.
    """ALTER TABLE claim_predictions RENAME outcome TO balanced_outcome;
       ALTER TABLE claim_predictions RENAME likeliest TO outcome;
       ALTER TABLE prediction_history ADD balanced_outcome VARCHAR;
       UPDATE prediction_history SET balanced_outcome = outcome, outcome = CASE greatest(p_reject, p_partial, p_support)
           WHEN p_reject THEN 'reject' WHEN p_partial THEN 'partial' WHEN p_support THEN 'support' ELSE outcome END""",
)
"""The SQL at index n turns format n + 1 into format n + 2. Released steps never change."""


def format_version() -> int:
    return len(MIGRATIONS) + 1


def create(path: Path, catalog: Catalog) -> None:
    with new_database(path, mode=0o600) as connection:
        for table in catalog.stored.values():
            connection.execute(ddl(table))
        connection.execute("INSERT INTO meta VALUES ('format_version', ?)", [format_version()])


def migrate(connection: Connection, path: Path, catalog: Catalog) -> None:
    """All at once, or not at all."""
    [(found,)] = connection.execute("SELECT value FROM meta WHERE name = 'format_version'").fetchall()
    if found > format_version():
        raise InputError(f"{path} has format {found}, and this release reads up to {format_version()}: upgrade it")
    connection.begin()
    for step in filter(None, MIGRATIONS[found - 1 :]):
        connection.execute(step)
    additions = list(_additions(connection, path, catalog))
    for addition in additions:
        connection.execute(addition)
    if additions or found < format_version():
        connection.execute("UPDATE meta SET value = ? WHERE name = 'format_version'", [format_version()])
        # A table's files must all have the same columns.
        connection.execute("INSERT INTO dirty SELECT table_name, part FROM published_files")
    connection.commit()


def _additions(connection: Connection, path: Path, catalog: Catalog) -> Iterator[str]:
    present = defaultdict(set)
    sql = "SELECT table_name, column_name FROM duckdb_columns() WHERE NOT internal"
    for name, column in connection.execute(sql).fetchall():
        present[name].add(column)
    if unknown := sorted(present.keys() - catalog.stored.keys()):
        raise InputError(f"{path} has tables of a later release ({', '.join(unknown)}): upgrade ljp-engine")
    for table in catalog.stored.values():
        if table.name not in present:
            yield ddl(table)
        else:
            lacking = (column for column in stored_columns(table) if column.name not in present[table.name])
            yield from (f'ALTER TABLE {table.name} ADD "{column.name}" {column.type}' for column in lacking)
