"""Chooses each file's reader, descends into archives, and turns every failure into a refusal."""

import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from warehouse.schema.records import InputError, Refusal
from warehouse.sources import limits
from warehouse.sources.csv_portions import csv_portions
from warehouse.sources.dates import from_timestamp, issue_date
from warehouse.sources.discovery import is_litter, printable
from warehouse.sources.json_files import read_json, read_json_lines
from warehouse.sources.members import seven_zip_members
from warehouse.sources.parquet import parquet_portions, read_parquet
from warehouse.sources.prose import read_docx, read_html, read_mhtml, read_office, read_pdf, read_text
from warehouse.sources.rar_members import rar_members
from warehouse.sources.source import Item, Portion, Source
from warehouse.sources.table_files import read_table
from warehouse.sources.tables import TABLE_SUFFIXES
from warehouse.sources.zip_members import zip_members, zip_portions

Visit = Callable[[str], None]

_READERS: dict[str, Callable[[Source], Iterable[Item]]] = {
    "json": read_json,
    "jsonl": read_json_lines,
    "ndjson": read_json_lines,
    "parquet": read_parquet,
    "txt": read_text,
    "docx": read_docx,
    "pdf": read_pdf,
    **dict.fromkeys(("doc", "odt", "rtf"), read_office),
    **dict.fromkeys(("html", "htm", "xhtml"), read_html),
    **dict.fromkeys(("mhtml", "mht"), read_mhtml),
    **dict.fromkeys(TABLE_SUFFIXES, read_table),
}
_ARCHIVES = {"zip": zip_members, "rar": rar_members, "7z": seven_zip_members}
_CUTTERS = {"zip": zip_portions, "parquet": parquet_portions, "csv": csv_portions, "tsv": csv_portions}
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "rar": rb"Rar!\x1a\x07",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "odt": rb"(?s)PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.text",
    "zip": rb"PK\x03\x04",
    "doc": rb"\xd0\xcf\x11\xe0",
    "rtf": rb"\{\\rtf",
    "mhtml": rb"(?i)(?:From:.*\n(?:.+\n){0,8})?MIME-Version:",
    "html": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)",
    "json": rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"',
}
_SIGNATURE_BYTES = 2048
_WORD_PROCESSORS = ("doc", "docx", "wps", "odt", "rtf")
_OFTEN_MISNAMED = ("", "txt", "pdf", *_WORD_PROCESSORS, *_ARCHIVES)
_MEMBER_OVERHEAD = 4096
"""Charged for every member, so that nested archives of empty files also run out."""


def read(path: Path | str, visit: Visit | None = None, portion: Portion | None = None) -> Iterator[Item]:
    """Everything in one file, or in one of its `portions`, in its order.

    `visit` is told of each archive member before it is opened, and refuses it by raising `InputError`.
    """
    path = Path(path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("not a regular file, or a folder that cannot be listed")
        with path.open("rb") as stream:
            source = Source(stream, printable(path.name), "", from_timestamp(status.st_mtime), portion)
            yield from _read(source, limits.Allowance(status.st_size), 0, None, visit)
    except BaseException as error:
        yield Refusal("", _cause(error))


def can_be_cut(path: Path) -> bool:
    return path.suffix[1:].lower() in _CUTTERS


def portions(path: Path, size: int) -> list[Portion]:
    """Ranges of about `size` bytes which, read in turn, give what the whole file does; none if it must be read whole.

    Unlike `read`, it raises on a damaged file.
    """
    with path.open("rb") as stream:
        source = Source(stream, printable(path.name), "", datetime.min)
        cut = _CUTTERS.get(_kind(source))
        found = list(cut(source, size)) if cut else []
    if len(found) < 2:
        return []
    return [*(portion._replace(stop=following.start) for portion, following in pairwise(found)), found[-1]]


def _read(
    source: Source, allowance: limits.Allowance, depth: int, issued: datetime | None, visit: Visit | None
) -> Iterable[Item]:
    kind = _kind(source)
    if reader := _READERS.get(kind):
        return reader(source)
    if kind in _ARCHIVES:
        return _read_archive(source, kind, allowance, depth + 1, issue_date(source.stem) or issued, visit)
    what = f"files of type .{kind}" if kind else "files without a suffix"
    raise InputError(f"{what} are not read")


def _kind(source: Source) -> str:
    _, dot, suffix = source.name.rpartition(".")
    named = suffix.lower() if dot else ""
    if named not in _OFTEN_MISNAMED:
        return named
    head = source.peek(_SIGNATURE_BYTES)
    found = next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, head)), None)
    if found == "zip" and named in _WORD_PROCESSORS:
        return "odt" if named == "odt" else "docx"
    return found or ("txt" if named in ("doc", "rtf") else named)  # Sites serve pages and plain text as .doc.


def _read_archive(
    source: Source, kind: str, allowance: limits.Allowance, depth: int, issued: datetime | None, visit: Visit | None
) -> Iterator[Item]:
    if depth > limits.NESTING:
        raise InputError(f"archives are nested deeper than the limit of {limits.NESTING}")
    members = _ARCHIVES[kind](source, allowance)
    empty = True
    for path, modified, open_member in members:
        allowance.spend(_MEMBER_OVERHEAD)
        path = path.replace("\\", "/")
        parts = path.split("/")
        if is_litter(parts) or not parts[-1]:
            continue
        empty, member = False, source.at(path)
        try:
            if visit:
                visit(member)
            inner = Source(open_member(), parts[-1], member, issued or modified)
            yield from _read(inner, allowance, depth, issued, visit)
        except BaseException as error:
            yield Refusal(member, _cause(error))
    if empty:
        raise InputError("the archive holds no files")


def _cause(error: BaseException) -> str:
    """Raises again what is no fault of the file, such as an interrupt. A Rust library's panic is no `Exception`."""
    if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
        raise error
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, zipfile.BadZipFile | zlib.error | EOFError):
        return "the packed data is damaged or cut short"
    if isinstance(error, MemoryError):
        return "needs more memory to read than there is"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    # A library's own message may quote the document.
    return f"cannot be read: damaged, or not what its name says ({type(error).__name__})"
