"""Chooses each file's reader, descends into archives, and turns every failure into a refusal."""

import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path

from warehouse.schema.records import InputError, Refusal
from warehouse.sources import limits
from warehouse.sources.dates import from_timestamp, issue_date
from warehouse.sources.discovery import is_litter, printable
from warehouse.sources.json_files import read_json, read_json_lines
from warehouse.sources.parquet import read_parquet
from warehouse.sources.prose import read_docx, read_html, read_text
from warehouse.sources.rar_members import rar_members
from warehouse.sources.source import Item, Source
from warehouse.sources.table_files import read_table
from warehouse.sources.tables import TABLE_SUFFIXES
from warehouse.sources.zip_members import zip_members

_READERS: dict[str, Callable[[Source], Iterable[Item]]] = {
    "json": read_json,
    "jsonl": read_json_lines,
    "ndjson": read_json_lines,
    "parquet": read_parquet,
    "txt": read_text,
    "docx": read_docx,
    "html": read_html,
    "htm": read_html,
    **dict.fromkeys(TABLE_SUFFIXES, read_table),
}
_ARCHIVES = ("zip", "rar")
_NOT_READ = {
    "pdf": "PDF is not read: save the text as .txt or .docx",
    "doc": "binary Word (.doc) is not read: save it as .docx",
}
_SIGNATURE = re.compile(
    rb"(?P<pdf>%PDF-)|(?P<rar>Rar!\x1a\x07)|(?P<zip>PK\x03\x04)"
    rb'|(?:\xef\xbb\xbf)?\s*(?:(?P<html><!doctype html|<html)|(?P<json>(?:\[\s*)?\{\s*"))',
    re.IGNORECASE,
)
_OFTEN_MISNAMED = ("", "txt", "doc", *_ARCHIVES)
_MEMBER_OVERHEAD = 4096
"""Charged for every member, so that nested archives of empty files also run out."""


def read(path: Path | str) -> Iterator[Item]:
    """Everything in one file, in its order."""
    path = Path(path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("not a regular file, or a folder that cannot be listed")
        with path.open("rb") as stream:
            source = Source(stream, printable(path.name), "", from_timestamp(status.st_mtime))
            yield from _read(source, limits.Allowance(status.st_size), 0, None)
    except Exception as error:
        yield Refusal("", _cause(error))


def _read(source: Source, allowance: limits.Allowance, depth: int, issued: datetime | None) -> Iterable[Item]:
    _, dot, suffix = source.name.rpartition(".")
    kind = suffix.lower() if dot else ""
    if kind in _OFTEN_MISNAMED and (signature := _SIGNATURE.match(source.peek(256))):
        kind = "docx" if (kind, signature.lastgroup) == ("doc", "zip") else str(signature.lastgroup)
    if reader := _READERS.get(kind):
        return reader(source)
    if kind in _ARCHIVES:
        return _read_archive(source, kind, allowance, depth + 1, issue_date(source.stem) or issued)
    what = f"files of type .{kind}" if kind else "files without a suffix"
    raise InputError(_NOT_READ.get(kind, f"{what} are not read"))


def _read_archive(
    source: Source, kind: str, allowance: limits.Allowance, depth: int, issued: datetime | None
) -> Iterator[Item]:
    if depth > limits.NESTING:
        raise InputError(f"archives are nested deeper than the limit of {limits.NESTING}")
    members = zip_members(source, allowance) if kind == "zip" else rar_members(source.stream, allowance)
    empty = True
    for path, modified, open_member in members:
        allowance.spend(_MEMBER_OVERHEAD)
        path = path.replace("\\", "/")
        parts = path.split("/")
        if is_litter(parts) or not parts[-1]:
            continue
        empty, member = False, source.at(path)
        try:
            yield from _read(Source(open_member(), parts[-1], member, issued or modified), allowance, depth, issued)
        except Exception as error:
            yield Refusal(member, _cause(error))
    if empty:
        raise InputError("the archive holds no files")


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, zipfile.BadZipFile | zlib.error | EOFError):
        return "the packed data is damaged or cut short"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    # A library's own message may quote the document.
    return f"cannot be read: damaged, or not what its name says ({type(error).__name__})"
