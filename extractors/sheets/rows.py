"""A sheet's cells as typed values: its header found, and its titles, totals and footnotes passed over."""

import json
import re
from dataclasses import dataclass, field
from functools import cache

from extractors.sheets.header import COLUMNS, SHEET_LABELS, Heading, heading_of, unit_of
from extractors.sheets.values import Value, read_injuries, read_value
from warehouse.schema.records import InputError
from warehouse.schema.table import Row
from warehouse.schema.taiwan import DECIDED_BY_COURT

_HEADER_WITHIN = 20
_TELLING = {"relation", "claimed_twd", "victim_age", "injury_description", "harm", "is_parent", "fracture"}
"""A sheet of plaintiffs has one of these, and another known column."""
_LABELS = ("case", "name")
NEVER_READ = set(DECIDED_BY_COURT) - {"victim_fault_percent"}
_TOTAL = re.compile(r"(?:[合總小共总]\s*[計计]|(?:grand |sub)?totals?|sum)[:：]?", re.IGNORECASE)
_STATED_UNIT = re.compile(r"(?:單位|[Uu]nit)\s*[:：]\s*([^\s,，;；)）]{1,12})")
_ONLY_FIGURES = re.compile(r"[\d\W萬千百元歲年月成]{0,9}")
_SHOWN = 40


class CellError(InputError):
    def __init__(self, place: str, typed: str, problem: str) -> None:
        shown = repr(typed[:_SHOWN] + "…" * (len(typed) > _SHOWN)) if typed else "the empty cell"
        super().__init__(f"{place}: {shown} {problem}")
        self.without_words = str(self) if _ONLY_FIGURES.fullmatch(typed) else f"{place}: the value {problem}"
        """For the published reason: words in the wrong column may be a name."""


@dataclass
class Line:
    """One plaintiff."""

    number: int
    cells: list[str]
    values: Row
    """What the row states, by column."""


@dataclass
class Sheet:
    header: list[str]
    headings: dict[int, Heading]
    """By place in the header; a column of the user's own has none."""
    lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or passed over."""

    @property
    def columns(self) -> set[str]:
        return {heading.column for heading in self.headings.values()}

    def fault(self, line: Line, column: str, problem: str) -> InputError:
        place = next(place for place, heading in self.headings.items() if heading.column == column)
        return CellError(
            f"row {line.number}, column {self.header[place].strip()!r}", line.cells[place].strip(), problem
        )


def read_sheet(text: str) -> Sheet:
    """`text` is that of a document of form `sheet`."""
    rows: list[tuple[int, list[str]]] = json.loads(text)
    start, sheet = _header(rows)
    read = cache(_read_cell)  # a column repeats a few values
    for number, cells in rows[start:]:
        if len(cells) > len(sheet.header):
            raise InputError(
                f"row {number} has {len(cells)} cells where the header has {len(sheet.header)}: "
                'put quotation marks around a value that holds a comma, as in "2,000,000"'
            )
        line = Line(number, cells + [""] * (len(sheet.header) - len(cells)), {})
        if reason := _reason_to_pass_over(sheet, line):
            sheet.notes.append(f"Row {number} is passed over: {reason}.")
            continue
        for place, heading in sheet.headings.items():
            try:
                values = read(heading, line.cells[place])
            except InputError as error:
                raise sheet.fault(line, heading.column, str(error)) from None
            # A column of its own overrides what a diagnosis implies.
            line.values = values | line.values | {name: values[name] for name in values.keys() & {heading.column}}
        sheet.lines.append(line)
    if not sheet.lines:
        raise InputError("the sheet has a header but no plaintiffs: fill in a row for each")
    return sheet


def _read_cell(heading: Heading, typed: str) -> dict[str, Value]:
    if heading.column in _LABELS:
        value: Value = " ".join(typed.split()) or None
    else:
        value = read_value(COLUMNS[heading.column], typed, heading.unit or 1)
    if value is None:
        return {}
    return read_injuries(str(value)) if heading.column == "injury_description" else {heading.column: value}


def _header(rows: list[tuple[int, list[str]]]) -> tuple[int, Sheet]:
    """The opening row that names the most columns, and where the body starts."""
    candidates = [
        {place: heading for place, cell in enumerate(cells) if (heading := heading_of(cell))}
        for _, cells in rows[:_HEADER_WITHIN]
    ]
    counts = [len(found) if any(h.column in _TELLING for h in found.values()) else 0 for found in candidates]
    if max(counts, default=0) < 2:
        raise InputError(
            "a table of no known layout. A sheet of plaintiffs needs a header that names factors, such as relation "
            "(關係) and claimed_twd (請求慰撫金): `ljp estimate --template` writes one"
        )
    at = counts.index(max(counts))
    number, header = rows[at]
    title = _STATED_UNIT.search(" ".join(cell for _, cells in rows[:at] for cell in cells))
    unit = unit_of(title[1]) if title else None
    sheet = Sheet(header, {})
    places: dict[str, int] = {}
    for place, heading in sorted(candidates[at].items(), key=lambda item: item[1].loose):
        column = heading.column
        if column in NEVER_READ or (column in places and (heading.loose or column == "name")):
            continue
        if column in places:
            raise InputError(
                f"row {number}: the columns {header[places[column]]!r} and {header[place]!r} both mean {column}: "
                "rename one"
            )
        places[column] = place
        sheet.headings[place] = heading._replace(unit=heading.unit or unit)
        if heading.loose:
            sheet.notes.append(f"The column {header[place]!r} is read as: {SHEET_LABELS[column].english}.")
    return at + 1, sheet


def _reason_to_pass_over(sheet: Sheet, line: Line) -> str | None:
    filled = [place for place, cell in enumerate(line.cells) if cell.strip()]
    if line.cells == sheet.header:
        return "it repeats the header"
    if filled and _TOTAL.fullmatch(line.cells[filled[0]].strip()):
        return "it is a total"
    if not any(place in sheet.headings and sheet.headings[place].column not in _LABELS for place in filled):
        # A named plaintiff still counts among the relatives, so such a row is not dropped.
        named = any(place in sheet.headings and sheet.headings[place].column == "name" for place in filled)
        return None if named and len(filled) > 1 else "it states no factor"
    return None
