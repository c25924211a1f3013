"""The published tables as a file each, whole or with what identifies a case taken out."""

import tempfile
from pathlib import Path
from typing import Literal

from flows.desk.lookup import publication
from flows.errors import UsageError
from flows.home import Home
from flows.output import fetched, write_csv
from warehouse.duck import Connection, literal
from warehouse.schema.catalog import PUBLISHED
from warehouse.schema.factor import Factor
from warehouse.schema.table import Column, Table

_FRESH_IDS = {
    "doc_id": ("doc_no", "fresh_documents"),
    "duplicate_of": ("duplicate_of_no", "fresh_documents"),
    "comparable_doc_id": ("comparable_doc_no", "fresh_documents"),
    "case_id": ("case_no", "fresh_cases"),
    "comparable_case_id": ("comparable_case_no", "fresh_cases"),
}
_FINGERPRINTS = ("start_offset", "end_offset", "record_no", "item_hash", "input_hash", "reason")
"""Not identifying to read, but enough to find a case again; a refusal's reason may quote its file."""
_KEPT_DOCUMENTS = "FROM documents WHERE kind IS NOT NULL"


def export(
    out: str | Path,
    home: str | Path | None = None,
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
        if anonymous:
            _draw_numbers(published.connection)
        with tempfile.TemporaryDirectory(prefix=".export-", dir=out) as draft:
            for table in PUBLISHED.values():
                sql = _anonymous(table) if anonymous else f"FROM {table.name}"
                _write(published.connection, sql, Path(draft, f"{table.name}.{file_format}"))
            return [path.rename(out / path.name) for path in sorted(Path(draft).iterdir())]


def _draw_numbers(connection: Connection) -> None:
    """In random order: a number that followed from the id, or from its rank, could be traced back."""
    with_cases = (table.name for table in PUBLISHED.values() if "case_id" in table.names and table.name != "documents")
    cases = " UNION ".join(f"SELECT case_id AS id FROM {name}" for name in (f"({_KEPT_DOCUMENTS})", *with_cases))
    for name, ids in (("fresh_documents", f"SELECT doc_id AS id {_KEPT_DOCUMENTS}"), ("fresh_cases", cases)):
        connection.execute(
            f"""CREATE TEMP TABLE {name} AS SELECT id, row_number() OVER (ORDER BY lot) AS n
                FROM (SELECT id, uuid() AS lot FROM ({ids}))"""
        )


def _anonymous(table: Table) -> str:
    columns = ", ".join(filter(None, map(_anonymous_column, table.columns)))
    key = ", ".join(_FRESH_IDS[name][0] if name in _FRESH_IDS else f'"{name}"' for name in table.key)
    kept = "WHERE doc_no IS NOT NULL" if "doc_id" in table.names else ""
    return f"FROM (SELECT {columns} FROM {table.name} t) {kept} ORDER BY {key}"


def _anonymous_column(column: Column | Factor) -> str | None:
    name = column.name
    if name in _FRESH_IDS:
        renamed, numbers = _FRESH_IDS[name]
        return f"(SELECT n FROM {numbers} WHERE id = t.{name}) AS {renamed}"
    if column.identifying or name in _FINGERPRINTS:
        return None
    return f"year({name}) AS {name.removesuffix('_on')}_year" if column.type == "DATE" else f'"{name}"'


def _write(connection: Connection, sql: str, path: Path) -> None:
    if path.suffix == ".parquet":
        connection.execute(f"COPY ({sql}) TO {literal(path)} (FORMAT parquet, COMPRESSION zstd)")
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, *fetched(connection.execute(sql)))
