"""A sheet's cells as typed values: with its titles, totals and footnotes passed over."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from extractors.language import Message, Words
from extractors.sheets.columns import COLUMNS, DESCRIPTIVE, HEAD_COLUMNS, column_name
from extractors.sheets.header import WHOSE_FAULT, Heading, unit_of
from extractors.sheets.values import Value, is_nothing, is_stated, plain_number, read_harm, read_value
from extractors.text.legible import legible
from warehouse.schema.records import InputError
from warehouse.schema.table import Row
from warehouse.schema.taiwan import HEADING

Cells = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

HEADER_WITHIN = 20
_READABLE = {column.name: column for column in HEADING} | COLUMNS
_LABELS = ("case", "name")
_TOTAL = re.compile(r"(?:[合總小共总]\s*[計计]|(?:grand |sub)?totals?|sum)[:：]?", re.IGNORECASE)
_STATED_UNIT = re.compile(r"(?:單位|[Uu]nit)\s*[:：]\s*([^\s,，;；)）]{1,12})")
_ONLY_FIGURES = re.compile(r"[\d\W萬千百元歲年月成]{0,9}")
_EXCEL_ERROR = re.compile(r"#(?:N/A|[A-Z/0_]{3,12}[!?])|Err:\d{3}")
_PLAIN_DOLLARS = re.compile("[1-9][0-9]{4,8}")
"""Most cells of a large sheet, and never in doubt."""
_THOUSANDS, _SMALL = re.compile(r"[1-9][0-9,]{3,}"), re.compile("[1-9][0-9]{0,2}")
_LEAST_EVIDENCE = 3
_SHOWN = 40
_LISTED = 20

# fmt: off
_WHOSE_FAULT = Words(
    "row {row}: the column {header!r} may be either side's share of fault: "
    "call it 被害人肇責 (victim's fault) or 被告肇責 (defendant's fault)",
    "第 {row} 列：「{header}」欄無法判斷是哪一方之過失比例：請改稱「被害人肇責」或「被告肇責」")
_SAME_MEANING = Words(
    "row {row}: the columns {first!r} and {second!r} both mean {column}: "
    "rename one, or map it to another column under [headers] in ljp.toml",
    "第 {row} 列：「{first}」與「{second}」兩欄均指{column}：請將其一改名，或於 ljp.toml 之 [headers] 另行對應")
_ADDED_UP = Words("The columns {first!r} and {second!r} are added up.", "「{first}」與「{second}」兩欄合併計算。")
_READ_AS = Words("The column {header!r} is read as: {label}.", "「{header}」欄視為：{label}。")
_PASSED_OVER = Words("Row {row} is passed over: {reason}.", "略過第 {row} 列：{reason}。")
_HIDDEN = Message("it is hidden", "該列已隱藏")
_TOO_WIDE = Words(
    "row {row} has {cells} cells where the header has {width}: "
    'put quotation marks around a value that holds a comma, as in "2,000,000"',
    '第 {row} 列有 {cells} 格，標題列只有 {width} 格：含逗號之數值請加引號，如 "2,000,000"')
_BAD_VALUE = Words("row {row}: its {column} {problem}", "第 {row} 列：{column}{problem}")
_BAD_CELL = Words("row {row}, column {header!r}: {cell} {problem}", "第 {row} 列「{header}」欄：{cell}{problem}")
# fmt: on


class RowError(InputError):
    """What is wrong with one row."""

    def __init__(self, message: str, without_words: str | None = None) -> None:
        super().__init__(message)
        self.without_words = without_words or message
        """For the published reason: words in the wrong column may be a name."""


@dataclass
class Line:
    """One plaintiff."""

    number: int
    cells: list[str]
    values: Row
    """What the row states, by column."""
    errors: list[RowError] = field(default_factory=list)
    unread: dict[str, RowError] = field(default_factory=dict)
    """By column: the cells of `DESCRIPTIVE` columns that were not understood."""


def listed(messages: Sequence[str]) -> str:
    more = [f"and {len(messages) - _LISTED:,} more"] * (len(messages) > _LISTED)
    return "; ".join([*messages[:_LISTED], *more])


@dataclass
class Sheet:
    header: list[str]
    headings: dict[int, Heading]
    """By index in the header; a column of the user's own has none."""
    lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or passed over."""
    set_aside: list[str] = field(default_factory=list)
    """Headers that the user's mapping leaves unread."""

    @classmethod
    def headed(cls, rows: Sequence[Cells], headings: Sequence[Heading | None]) -> "Sheet":
        """The last of `rows` is the header, whose cells mean `headings`. A title above it may state the unit."""
        number, header = rows[-1]
        title = _STATED_UNIT.search(" ".join(cell for _, cells in rows[:-1] for cell in cells))
        unit = unit_of(title[1]) if title else None
        sheet = cls(header, {})
        taken: dict[str, int] = {}
        known = {index: heading for index, heading in enumerate(headings) if heading}
        for index, heading in sorted(known.items(), key=lambda item: (item[1].loose, not item[1].adds)):
            column = heading.column
            if column == WHOSE_FAULT:
                if {"victim_fault_percent", "defendant_fault_percent"} & taken.keys():
                    continue
                raise InputError(_WHOSE_FAULT.message(row=number, header=header[index].strip()))
            if column in taken and (heading.loose or column in ("name", *DESCRIPTIVE)):
                continue
            if column in taken and column in HEAD_COLUMNS and (heading.adds or known[taken[column]].adds):
                sheet.notes.append(_ADDED_UP.message(first=header[taken[column]], second=header[index]))
            elif column in taken:
                both = {"first": header[taken[column]], "second": header[index]}
                raise InputError(_SAME_MEANING.message(row=number, column=column_name(column), **both))
            taken[column] = index
            sheet.headings[index] = heading._replace(unit=(heading.unit or unit) if column.endswith("_twd") else None)
            if heading.loose:
                sheet.notes.append(_READ_AS.message(header=header[index], label=Message(*COLUMNS[column].label[:2])))
        return sheet

    @property
    def columns(self) -> set[str]:
        return {heading.column for heading in self.headings.values()}

    @property
    def text(self) -> str:
        """The header and the plaintiffs' rows, as typed."""
        return "\n".join(map(",".join, (self.header, *(line.cells for line in self.lines))))

    @property
    def read_as(self) -> list[str | None]:
        """The column that each cell of the header names."""
        return [self.headings[index].column if index in self.headings else None for index in range(len(self.header))]

    def read(self, body: Sequence[Cells]) -> None:
        """Add a line for each plaintiff in the rows below the header. A bad cell goes into its line's `errors`."""
        width = len(self.header)
        # A column repeats a few values.
        readers = [
            (index, heading.column, cache(partial(_read_cell, heading, _is_in_dollars(heading, index, body))))
            for index, heading in self.headings.items()
        ]
        for number, cells in body:
            line = Line(number, cells[:width] + [""] * (width - len(cells)), {})
            if len(cells) <= width and (reason := self._reason_to_pass_over(line) if cells else _HIDDEN):
                self.notes.append(_PASSED_OVER.message(row=number, reason=reason))
                continue
            for index, column, read in readers:
                if typed := line.cells[index]:
                    try:
                        _take(line, column, read(typed))
                    except InputError as error:
                        if column in DESCRIPTIVE:
                            line.unread[column] = self._error(line, index, str(error))
                        else:
                            line.errors.append(self._error(line, index, str(error)))
            if len(cells) > width:
                line.errors = [RowError(_TOO_WIDE.message(row=number, cells=len(cells), width=width))]
            self.lines.append(line)
        if not self.lines:
            raise InputError(
                Message(
                    "the sheet has a header but no plaintiffs: fill in a row for each",
                    "表格只有標題列：請為每位原告填一列",
                )
            )

    @property
    def errors(self) -> list[RowError]:
        return [error for line in self.lines for error in line.errors]

    def cell(self, line: Line, column: str) -> str:
        return next((line.cells[index] for index, each in self.headings.items() if each.column == column), "")

    def error(self, line: Line, column: str, problem: str) -> RowError:
        if column not in self.columns:
            return RowError(_BAD_VALUE.message(row=line.number, column=column_name(column), problem=problem))
        return self._error(line, self.read_as.index(column), problem)

    def _error(self, line: Line, index: int, problem: str) -> RowError:
        where, typed = {"row": line.number, "header": self.header[index].strip()}, line.cells[index].strip()
        cut = typed[:_SHOWN] + "…" * (len(typed) > _SHOWN)
        cell = Message("{typed!r}", "「{typed}」", typed=cut) if typed else Message("the empty cell", "空白")
        nameless = cell if _ONLY_FIGURES.fullmatch(typed) else "the value"
        return RowError(*(_BAD_CELL.message(**where, cell=each, problem=problem) for each in (cell, nameless)))

    def _reason_to_pass_over(self, line: Line) -> str | None:
        if line.cells == self.header:
            return Message("it repeats the header", "與標題列重複")
        if _TOTAL.fullmatch(next(filter(None, map(str.strip, line.cells)), "")):
            return Message("it is a total", "為合計列")
        if any(heading.column not in _LABELS and line.cells[index].strip() for index, heading in self.headings.items()):
            return None
        # A named plaintiff still counts among the relatives, so such a row is not dropped.
        filled = [column for column, cell in zip(self.read_as, line.cells, strict=True) if cell.strip()]
        return None if "name" in filled and len(filled) > 1 else Message("it states no factor", "未填任何因素")


def _take(line: Line, column: str, values: Row) -> None:
    if column == "injury_description":  # a column of its own overrides what a diagnosis implies
        line.values = values | line.values
    elif values and column in line.values and column in HEAD_COLUMNS:
        line.values[column] += values[column]
    else:
        line.values |= values


def _is_in_dollars(heading: Heading, index: int, body: Sequence[Cells]) -> bool:
    """Among sums that are plainly dollars, a small one is too. No solatium or policy limit is that small."""
    if heading.unit or not heading.column.endswith("_twd") or heading.column in ("claimed_twd", "policy_limit_twd"):
        return False
    cells = Counter(row[index] for _, row in body if index < len(row))
    large = sum(count for typed, count in cells.items() if _THOUSANDS.fullmatch(typed))
    small = sum(count for typed, count in cells.items() if _SMALL.fullmatch(typed) or "萬" in typed)
    return large >= max(_LEAST_EVIDENCE, 2 * small)


def _read_cell(heading: Heading, in_dollars: bool, typed: str) -> dict[str, Value]:
    column, unit = _READABLE[heading.column], heading.unit or 1
    if not heading.coded and unit == 1 and column.name.endswith("_twd") and _PLAIN_DOLLARS.fullmatch(typed):
        return {column.name: int(typed)}
    if in_dollars and _SMALL.fullmatch(typed):
        return {column.name: int(typed)}
    if _EXCEL_ERROR.fullmatch(typed.strip()):
        raise InputError(
            Message(
                "is an Excel error: repair the formula, or type the value",
                "是 Excel 的錯誤值：請修正公式，或直接填入數值",
            )
        )
    if typed.startswith("=") and column.name not in _LABELS:
        raise InputError(
            Message(
                "is a formula with no stored value: open the file in Excel and save it, or type the value",
                "是未存計算結果的公式：請以 Excel 開啟後存檔，或直接填入數值",
            )
        )
    if heading.coded and column.type == "VARCHAR":
        return {column.name: typed.strip()} if is_stated(typed) else {}
    if column.name in _LABELS:
        value: Value = " ".join(legible(typed).replace("\0", "").split()) or None
    elif column.name == "claimed_twd" and is_nothing(typed):
        value = 0
    elif heading.coded and (number := plain_number(typed)) is not None:
        value = round(number * unit) if column.type == "BIGINT" else number * unit
    else:
        value = read_value(column, typed, unit)
    if value is None:
        return {}
    return read_harm(str(value)) if column.name == "injury_description" else {column.name: value}
