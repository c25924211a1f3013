"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from typing import IO

from warehouse.schema.records import InputError
from warehouse.sources import limits

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w{1,8}:)?c [^<>]{0,80}?\br="([A-Z]{1,3})(\d{1,10})"[^<>/]{0,200}>')


def is_workbook(head: bytes) -> bool:
    return head.startswith((_ZIP, _OLE))


def worksheets(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """The name and the filled rows of each visible sheet. Beside a table, one-column sheets are cover notes."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    data = limits.read_whole(stream, "the workbook", limits.IN_MEMORY_BYTES)
    try:
        if data.startswith(_ZIP):
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        notes, has_table = [], False
        for name in visible:
            rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            if any(len(row) - row.count("") > 1 for row in rows):
                has_table = True
                yield name, _filled(rows)
            elif not has_table:
                notes.append((name, iter(list(_filled(rows)))))
        if not has_table:
            yield from notes
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError("not a workbook, or damaged or protected by a password") from error


def _filled(rows: Iterable[Iterable[object]]) -> Iterator[tuple[int, list[str]]]:
    numbered = enumerate(([_spelled(cell) for cell in row] for row in rows), 1)
    return ((number, cells) for number, cells in numbered if any(map(str.strip, cells)))


def _check_size(package: zipfile.ZipFile) -> None:
    """calamine allocates the whole rectangle up to the farthest cell, and aborts the process if it cannot."""
    if sum(part.file_size for part in package.infolist()) > limits.IN_MEMORY_BYTES:
        raise limits.too_large("the unpacked workbook", limits.IN_MEMORY_BYTES)
    for name in package.namelist():
        if "worksheets/" not in name:
            continue
        columns, height = set(), 0
        for cell in _FILLED_CELL.finditer(package.read(name)):
            columns.add(cell[1])
            height = max(height, int(cell[2]))
        if columns and height * max(map(_column_number, columns)) > limits.WORKSHEET_CELLS:
            raise InputError(f"a worksheet spans more than the limit of {limits.WORKSHEET_CELLS:,} cells")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**location for location, letter in enumerate(reversed(letters)))


def _spelled(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # Excel's own precision: 0.30000000000000004 shows as 0.3, and 5.0 as 5.
    if isinstance(cell, datetime) and cell.time() == time.min:
        return str(cell.date())
    return str(cell)
