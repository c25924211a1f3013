"""Limits on input, each well above anything real. docs/sources.md states them."""

import zipfile
from typing import IO

from warehouse.schema.records import InputError

MB = 1 << 20

DOCUMENT_BYTES = 16 * MB
"""One text, record or row. The largest judgment of an inspected month has 0.8 MB."""
IN_MEMORY_BYTES = 256 * MB
"""What cannot be streamed: a workbook, a PDF, a word processor's file, a Parquet or 7z file inside an archive,
the turns of a hearing table."""
MHTML_BYTES = 64 * MB
"""With its pictures."""
PDF_PAGES = 2000
MARKUP_TAGS = 1_000_000
"""Of a Word file or a web page, whose parsed tree takes some 200 bytes a tag."""
WORKSHEET_CELLS = 20_000_000
SHEET_ROWS = 100_000
EMPTY_ROWS = 1 << 20
"""Consecutive ones. A spreadsheet has no more rows than this."""
DEPTH = 2000
"""Of JSON values and HTML elements, whose parsers are quadratic in it."""
SOLID_RAR_BYTES = 512 * MB
SOLID_RAR_UNPACKED_BYTES = 2048 * MB
NESTING = 4
"""Of archives in archives."""
UNPACKED_BASE_BYTES = 256 * MB
UNPACKED_RATIO = 200
"""Court texts pack about 3 to 1."""


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MB} MB")


def check_tags(count: int) -> None:
    if count > MARKUP_TAGS:
        raise InputError(f"has more than the limit of {MARKUP_TAGS:,} tags")


def check_cells(count: int) -> None:
    if count > WORKSHEET_CELLS:
        raise InputError(f"a worksheet spans more than the limit of {WORKSHEET_CELLS:,} cells")


def check_depth(depth: int) -> None:
    if depth > DEPTH:
        raise InputError(f"its content is nested deeper than the limit of {DEPTH:,}")


def read_whole(stream: IO[bytes], what: str, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(what, limit)
    return data


def read_markup(package: zipfile.ZipFile, name: str) -> bytes:
    """An XML part of a word processor's file."""
    with package.open(name) as part:
        markup = read_whole(part, "the file's text", DOCUMENT_BYTES)
    check_tags(markup.count(b"<"))
    return markup


class Allowance:
    """The bytes that one file may still unpack to, shared by all the archives nested in it."""

    def __init__(self, packed_bytes: int) -> None:
        self._left = self._limit = UNPACKED_BASE_BYTES + UNPACKED_RATIO * packed_bytes

    def spend(self, size: int) -> None:
        if size > self._left:
            raise too_large("the file's unpacked size", self._limit)
        self._left -= size
