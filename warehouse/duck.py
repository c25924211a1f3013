"""DuckDB connections that download nothing and print nothing."""

from pathlib import Path

import duckdb

Connection = duckdb.DuckDBPyConnection


def connect(path: Path | None = None, **config: str) -> Connection:
    offline = {"autoinstall_known_extensions": False, "python_enable_replacements": False}
    connection = duckdb.connect(path or ":memory:", config={**offline, **config})
    connection.execute("SET enable_progress_bar = false")
    return connection


def literal(text: object) -> str:
    """A string constant, for the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def column_list(names: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in names)
