"""Workbooks in .xlsx. calamine gives the values; a pass over the XML first finds what it would hide, or choke on."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.cells import Hidden, NoValue, cell_text
from warehouse.sources.number_formats import factor_and_unit

_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
_ON = ("1", "true")


@dataclass
class _Marks:
    """Of one worksheet. Rows are numbered from 1, and columns from 0."""

    hidden: set[int] = field(default_factory=set)
    formats: dict[int, dict[int, str]] = field(default_factory=dict)
    no_values: dict[int, dict[int, NoValue]] = field(default_factory=dict)


def xlsx_sheets(data: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """The name and all the rows of each visible sheet."""
    from lxml.etree import XMLSyntaxError
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        marks = _Survey(zipfile.ZipFile(io.BytesIO(data))).visible_sheets()
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in marks:
            values = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield name, _as_shown(values, marks[name])
    except (CalamineError, XMLSyntaxError, KeyError, IndexError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError("not a workbook, or a damaged one") from error


def _as_shown(values: list[list[Any]], marks: _Marks) -> list[list[str]]:
    values += [[] for _ in range(max(marks.no_values, default=0) - len(values))]
    width = max([*map(len, values[:1]), *(max(row) + 1 for row in marks.no_values.values())], default=0)
    for number, row in enumerate(values, 1):
        formats = marks.formats.get(number, {})
        cells = [cell_text(value, formats.get(column, "")) for column, value in enumerate(row)]
        cells += [""] * (width - len(cells))
        for column, text in marks.no_values.get(number, {}).items():
            cells[column] = text
        values[number - 1] = Hidden(cells) if number in marks.hidden else cells
    return values


class _Survey:
    """Finds each sheet's marks, and refuses a workbook that calamine could not hold.

    calamine copies a shared text into each cell, allocates up to the farthest cell, and aborts if it cannot.
    """

    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self._size = sum(part.file_size for part in package.infolist())
        self._spend(0)
        self._paths = {path.lower().replace("\\", "/"): path for path in package.namelist()}
        self._text_sizes = [len("".join(text.itertext()).encode()) for text in self._each("xl/sharedStrings.xml", "si")]
        self._formats = self._formats_with_a_unit()
        settings = self._each("xl/workbook.xml", "calcPr")
        self._never_computed = any(setting.get("fullCalcOnLoad") in _ON for setting in settings)

    def visible_sheets(self) -> dict[str, _Marks]:
        links = self._each("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): "xl/" + re.sub("^/?(?:xl/)?", "", link.get("Target", "")) for link in links}
        sheets = {}
        for sheet in self._each("xl/workbook.xml", "sheet"):
            path = targets[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
            if sheet.get("state", "visible") == "visible" and "chartsheets/" not in path:
                sheets[sheet.get("name")] = self._marks(path)
        if not sheets:
            raise InputError("not a workbook, or one with no visible sheet")
        return sheets

    def _each(self, path: str, *tags: str) -> Iterator[Any]:
        """The elements of a part, each dropped once it has been seen."""
        from lxml.etree import iterparse

        if path.lower() not in self._paths:
            return
        with self._package.open(self._paths[path.lower()]) as part:
            for _, element in iterparse(part, tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]

    def _formats_with_a_unit(self) -> dict[str, str]:
        """By the number of the style."""
        own = {each.get("numFmtId"): each.get("formatCode", "") for each in self._each("xl/styles.xml", "numFmt")}
        codes = _PERCENT_FORMATS | own
        styles = (style for group in self._each("xl/styles.xml", "cellXfs") for style in group)
        used = [codes.get(style.get("numFmtId"), "") for style in styles]
        return {str(style): code for style, code in enumerate(used) if factor_and_unit(code)[1]}

    def _marks(self, path: str) -> _Marks:
        marks = _Marks()
        number = height = width = 0
        for row in self._each(path, "row"):
            number, column = int(row.get("r", number + 1)), -1
            if row.get("hidden") in _ON:
                marks.hidden.add(number)
            for cell in row:
                place = cell.get("r", "")
                letters = place.rstrip("0123456789")
                column = _column_of(letters) if letters else column + 1
                if len(cell):
                    height, width = max(height, number, int(place[len(letters) :] or 0)), max(width, column + 1)
                    self._mark(marks, cell, number, column)
            limits.check_cells(height * width)
        return marks

    def _mark(self, marks: _Marks, cell: Any, row: int, column: int) -> None:
        kind, first = cell.get("t"), cell[0]
        if kind == "s" and first.text and first.text.isdecimal():
            self._spend(self._text_sizes[int(first.text)])
            return
        if code := self._formats.get(cell.get("s")):
            marks.formats.setdefault(row, {})[column] = code
        if kind == "e":
            marks.no_values.setdefault(row, {})[column] = NoValue(cell.findtext("{*}v") or "#N/A")
        elif first.tag.endswith("}f"):
            stored = cell.findtext("{*}v")
            # Libraries that write workbooks store nothing, or 0, and ask Excel to compute on opening.
            if (not stored and kind != "str") or (stored == "0" and self._never_computed):
                marks.no_values.setdefault(row, {})[column] = NoValue(f"={first.text or '…'}")

    def _spend(self, size: int) -> None:
        self._size += size
        if self._size > limits.IN_MEMORY_BYTES:
            raise limits.too_large("the unpacked workbook", limits.IN_MEMORY_BYTES)


@lru_cache(maxsize=1024)
def _column_of(letters: str) -> int:
    """A is 0, and AA is 26."""
    number = 0
    for letter in letters.upper()[:9]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
