"""The published tables as a file each, whole or with what identifies a case taken out."""

import tempfile
from pathlib import Path
from typing import Literal

from flows import suits
from flows.desk.lookup.publication import publication
from flows.errors import UsageError
from flows.home import Home, HomeLike
from flows.output import fetched, write_csv
from warehouse.anonymous import anonymous_queries
from warehouse.duck import Connection, literal


def export(
    out: str | Path,
    home: HomeLike = None,
    *,
    anonymous: bool = False,
    file_format: Literal["parquet", "csv"] = "parquet",
) -> list[Path]:
    """Write the folder `out`, whole or not at all. Anonymous rows join through numbers that are drawn afresh."""
    at, out = Home.at(home), Path(out).resolve()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(
            f"{out} exists already. Name a new or empty folder, so that no older file is passed on with it."
        )
    if at.owns(out):
        raise UsageError(f"{out} lies among the home's own files. Name a folder elsewhere.")
    with publication(at) as published:
        out.mkdir(parents=True, exist_ok=True)
        tables = suits.catalog().published
        queries = anonymous_queries(published.connection, tables.values()) if anonymous else {}
        with tempfile.TemporaryDirectory(prefix=".export-", dir=out) as draft:
            for name in tables:
                _write(published.connection, queries.get(name, f"FROM {name}"), Path(draft, f"{name}.{file_format}"))
            return [path.rename(out / path.name) for path in sorted(Path(draft).iterdir())]


def _write(connection: Connection, sql: str, path: Path) -> None:
    if path.suffix == ".parquet":
        connection.execute(f"COPY ({sql}) TO {literal(path)} (FORMAT parquet, COMPRESSION zstd)")
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, *fetched(connection.execute(sql)))
