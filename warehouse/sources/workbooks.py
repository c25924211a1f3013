"""The tables of an Excel workbook."""

from collections.abc import Iterator
from typing import IO

from warehouse.sources import limits
from warehouse.sources.xls import xls_sheets
from warehouse.sources.xlsx import xlsx_sheets

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(head: bytes) -> bool:
    return head.startswith((_ZIP, _OLE))


def worksheets(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """The name and the filled rows of each visible sheet. Beside a table, one-column sheets are cover notes."""
    data = limits.read_whole(stream, "the workbook", limits.IN_MEMORY_BYTES)
    notes, has_table = [], False
    for name, rows in xlsx_sheets(data) if data.startswith(_ZIP) else xls_sheets(data):
        filled = [(number, cells) for number, cells in enumerate(rows, 1) if any(map(str.strip, cells))]
        if any(len(cells) - cells.count("") > 1 for _, cells in filled):
            has_table = True
            yield name, iter(filled)
        elif not has_table:
            notes.append((name, iter(filled)))
    if not has_table:
        yield from notes
