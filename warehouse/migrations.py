"""The warehouse's format version, and the numbered steps from each earlier one."""

from pathlib import Path

from warehouse.duck import Connection, connect
from warehouse.files import whole_file
from warehouse.schema.catalog import INTERNAL, PUBLISHED, ddl
from warehouse.schema.records import InputError

MIGRATIONS: tuple[str, ...] = ()
"""The SQL at index n turns format n + 1 into format n + 2. Released steps never change."""


def format_version() -> int:
    return len(MIGRATIONS) + 1


def create(path: Path) -> None:
    with whole_file(path, mode=0o600) as draft, connect(draft) as connection:
        connection.begin()
        for table in (*PUBLISHED.values(), *INTERNAL):
            connection.execute(ddl(table))
        connection.execute("INSERT INTO meta VALUES ('format_version', ?)", [format_version()])
        connection.commit()


def migrate(connection: Connection, path: Path) -> None:
    [(found,)] = connection.execute("SELECT value FROM meta WHERE name = 'format_version'").fetchall()
    if found > format_version():
        raise InputError(f"{path} has format {found}, and this release reads up to {format_version()}: upgrade it")
    for version, step in enumerate(MIGRATIONS[found - 1 :], found + 1):
        connection.begin()
        connection.execute(step)
        connection.execute("UPDATE meta SET value = ? WHERE name = 'format_version'", [version])
        # A table's files must all have the same columns.
        connection.execute("INSERT INTO dirty SELECT table_name, part FROM published_files")
        connection.commit()
