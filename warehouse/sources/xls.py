"""Workbooks in the binary .xls format, through xlrd, which also gives errors, number formats and hidden rows."""

import io
from collections.abc import Iterator
from typing import Any

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.cells import Hidden, NoValue, cell_text


def xls_sheets(data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """The name and all the rows of each visible sheet."""
    import xlrd

    size = 0
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        )
        for sheet in book:
            if sheet.visibility:
                continue
            limits.check_cells(sheet.nrows * sheet.ncols)
            rows = [_row(book, sheet, index) for index in range(sheet.nrows)]
            size += sum(len(cell) for row in rows for cell in row)
            if size > limits.IN_MEMORY_BYTES:
                raise limits.too_large("the unpacked workbook", limits.IN_MEMORY_BYTES)
            yield sheet.name, rows
    except InputError:
        raise
    except Exception as error:  # xlrd lets through whatever a damaged record causes.
        raise InputError("not a workbook, or damaged or protected by a password") from error


def _row(book: Any, sheet: Any, index: int) -> list[str]:
    cells = [_cell(book, cell) for cell in sheet.row(index)]
    cells += [""] * (sheet.ncols - len(cells))
    return Hidden(cells) if index in sheet.rowinfo_map and sheet.rowinfo_map[index].hidden else cells


def _cell(book: Any, cell: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_ERROR:
        return NoValue(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_DATE:
        return cell_text(xlrd.xldate_as_datetime(cell.value, book.datemode))
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return cell_text(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")
    return cell_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
