"""DuckDB connections that download nothing and print nothing."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from warehouse.files import whole_file

Connection = duckdb.DuckDBPyConnection

_CONTENTS = "SHOW TABLES"


def connect(path: Path | None = None, **config: str) -> Connection:
    offline = {"autoinstall_known_extensions": False, "python_enable_replacements": False}
    connection = duckdb.connect(path or ":memory:", config={**offline, **config})
    connection.execute("SET enable_progress_bar = false")
    return connection


@contextmanager
def new_database(path: Path, mode: int | None = None, **config: str) -> Iterator[Connection]:
    """What is done on the connection becomes the file at `path`, whole or not at all."""
    with whole_file(path, mode) as draft:
        with connect(draft, **config) as connection:
            connection.begin()
            yield connection
            connection.commit()
            connection.execute("CHECKPOINT")  # closing would do it too, but would hide a full disk
            written = connection.execute(_CONTENTS).fetchall()
        with connect(draft, access_mode="read_only") as connection:
            if connection.execute(_CONTENTS).fetchall() != written or Path(f"{draft}.wal").exists():
                raise OSError(errno.EIO, "It was not written whole; the disk may be full", str(path))


def literal(text: object) -> str:
    """A string constant, for the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def column_list(names: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in names)
