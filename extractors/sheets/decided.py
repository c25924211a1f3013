"""A sheet of decided plaintiffs, to train or evaluate a model on. It may use the paper's headings and units."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import pyarrow as pa

from extractors.sheets.cases import INJURY_SIGNS, OWN_DERIVED, fill_implied, group_cases, share_within
from extractors.sheets.columns import DERIVED, FACTORS
from extractors.sheets.header import Heading, heading_of
from extractors.sheets.paper_headings import column_for
from extractors.sheets.rows import HEADER_WITHIN, Cells, Sheet, listed
from extractors.sheets.values import is_stated, plain_number
from extractors.taiwan.derived import derive
from warehouse.schema.records import InputError
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.solatium import DEATH
from warehouse.schema.table import Row, Table, names
from warehouse.schema.taiwan import DEFENDANT_PROFILE, PAPER_FACTORS

MAX_ROWS = 200_000

_REQUIRED = ("claimed_twd", "awarded_twd")
_LEAST_MEDIAN_TWD = dict.fromkeys((*_REQUIRED, "total_claimed_twd"), 5000) | dict.fromkeys(
    ("monthly_income_twd", "defendant_monthly_income_twd"), 500
)
"""A column with a lower median is in units of 10,000."""
_COURT_CODE = re.compile("[A-Z]{4}")
_SAME_FOR_A_FAMILY = (*PAPER_FACTORS[:5], *names(DEFENDANT_PROFILE), "total_claimed_twd", "court", "year")


class Decided(NamedTuple):
    factors: pa.Table
    notes: list[str]
    """How the sheet was understood, where the user might expect otherwise."""


def read_decided(suit: SuitTables, rows: Sequence[Cells]) -> Decided:
    """The sheet as rows of the suit's factors. A row without a `status` counts as assessed."""
    sheet, body = _header(suit.items, rows)
    if rows[MAX_ROWS + 1 :]:
        raise InputError(f"the table has over {MAX_ROWS:,} rows, which is the limit")
    _find_codings(sheet, body)
    sheet.read(body)
    columns = sheet.columns
    is_export = {"status", "review"} <= columns
    may_mix_harms = "relation" in columns and not columns.isdisjoint(INJURY_SIGNS) and not is_export
    for line in sheet.lines:
        if not may_mix_harms:
            line.values.setdefault("harm", suit.name)
        fill_implied(sheet, line, suit.name)
    _refuse_errors(sheet)
    if not all(line.values.keys() & {"case_id", "doc_id"} for line in sheet.lines):
        sheet.notes.append("Rows lack a case_id, so any that the model in use was trained on pass as new to it.")
    _name_cases(sheet, suit)
    cases = group_cases(sheet, "case_id")
    # Rows that merely look alike are kept in one fold, but are not known to be a whole family.
    are_families = not is_export and not columns.isdisjoint(("case", "case_id", "doc_id"))
    lists_relatives = are_families and columns.isdisjoint({*DERIVED} - {*OWN_DERIVED})
    computed = [name for name in (DERIVED if lists_relatives else OWN_DERIVED) if name not in columns]
    for case in cases:
        if are_families:
            share_within(sheet, case, strict="case" in columns)
        if computed:
            _derive([line.values for line in case if line.values["harm"] == DEATH.name], computed)
    _refuse_errors(sheet)
    own = [line.values for line in sheet.lines if line.values["harm"] == suit.name]
    if others := len(sheet.lines) - len(own):
        sheet.notes.append(f"Rows that claim for no {suit.name} are passed over: {others:,}.")
    if suit is DEATH and (absent := [name for name in PAPER_FACTORS if not any(name in row for row in own)]):
        sheet.notes.append(f"Factors without a value count as not stated: {', '.join(absent)}.")
    return Decided(suit.items.from_rows(own), list(dict.fromkeys(sheet.notes)))


def _refuse_errors(sheet: Sheet) -> None:
    if errors := sheet.errors:
        raise InputError(listed([str(error) for error in errors]))


def _header(table: Table, rows: Sequence[Cells]) -> tuple[Sheet, Sequence[Cells]]:
    """The first row that names the claim and the award, and the rows below it."""

    def heading(cell: str) -> Heading | None:
        name = cell.strip().lower()
        column = name if name in table.names else column_for(cell)
        return Heading(column) if column else heading_of(cell)

    candidates = [[heading(cell) for cell in cells] for _, cells in rows[:HEADER_WITHIN]]
    lacking = [[name for name in _REQUIRED if all(not h or h.column != name for h in row)] for row in candidates]
    at = min(range(len(lacking)), key=lambda at: len(lacking[at]), default=None)
    if at is None or lacking[at]:
        unknown = ", ".join(repr(cell) for cell in (rows[at or 0][1] if rows else ()) if cell and not heading(cell))
        raise InputError(
            f"no column is headed {' or '.join(lacking[at or 0] if rows else _REQUIRED)}, or by another name for it."
            + (f" Headings that were not understood: {unknown}." if unknown else "")
        )
    sheet = Sheet.headed(rows[: at + 1], candidates[at])
    used = {*table.names, "case", "harm", "defendant_fault_percent"}
    aside = [cell for cell, column in zip(sheet.header, sheet.read_as, strict=True) if column not in used]
    if unused := ", ".join(repr(cell) for cell in aside if cell.strip()):
        sheet.notes.append(f"Columns left aside: {unused}.")
    return sheet, rows[at + 1 :]


def _find_codings(sheet: Sheet, body: Sequence[Cells]) -> None:
    """A column of mostly plain numbers, with no unit in its header, is in the codebook's coding or the paper's."""
    scaled: dict[int, list[str]] = {}
    for index, heading in sheet.headings.items():
        name = heading.column
        cells = (row[index] for _, row in body if index < len(row))
        if name == "court" and all(_COURT_CODE.fullmatch(typed) or not is_stated(typed) for typed in set(cells)):
            sheet.headings[index] = heading._replace(coded=True)
        if name == "injury_description" and "injuries" in sheet.columns:  # it has been read already
            sheet.headings[index] = heading._replace(coded=True)
        if heading.unit or name == "year" or name not in FACTORS or FACTORS[name].type not in ("BIGINT", "DOUBLE"):
            continue
        counts = Counter(cells)
        stated = [(plain_number(typed), count) for typed, count in counts.items() if is_stated(typed)]
        if sum(count if number is not None else -count for number, count in stated) < 0:
            continue
        numbers, unit = [number for number, count in stated if number for _ in range(count)], 1
        if numbers and name in _LEAST_MEDIAN_TWD and median(numbers) < _LEAST_MEDIAN_TWD[name]:
            unit = 10_000
        elif numbers and name.endswith("_percent") and min(numbers) < max(*numbers, 1) == 1:
            unit = 100  # Excel stores 30% as 0.3
        sheet.headings[index] = heading._replace(unit=unit, coded=True)
        scaled.setdefault(unit, []).append(name)
    for unit, words in ((10_000, "in units of 10,000 TWD"), (100, "as shares of 1")):
        sheet.notes += [f"Read {words}: {', '.join(scaled[unit])}."] if unit in scaled else []


def _name_cases(sheet: Sheet, suit: SuitTables) -> None:
    """A case without a name is named by its content, so that it is recognised when the sheet is used again."""
    if any("case" in line.values for line in sheet.lines):
        group_cases(sheet, "case")
    typed = [column for column in (*sheet.read_as, "relation") if column in suit.items.names]
    for plaintiff_no, line in enumerate(sheet.lines, 1):
        row = line.values
        case_id = row.get("case_id") or row.get("doc_id") or row.get("case")
        if not case_id:
            # Stored models know their cases by these very hashes, in which a zero is 0.0.
            shown = {name: 0.0 if type(value) is int and not value else value for name, value in row.items()}
            if suit is DEATH:
                content = repr([shown.get(name) for name in _SAME_FOR_A_FAMILY])
                sheet.notes.append("Such rows count as one case where they agree on factors 1-5 and 22-33.")
            else:
                content = repr([(name, shown.get(name)) for name in dict.fromkeys(typed)])
            case_id = "table-" + hashlib.sha256(content.encode()).hexdigest()[:16]
        line.values = {"case_id": case_id, "doc_id": case_id, "plaintiff_no": plaintiff_no, "status": "assessed"} | row


def _derive(bereaved: list[Row], wanted: list[str]) -> None:
    copies = [dict(row) for row in bereaved]
    derive(copies)
    for row, copy in zip(bereaved, copies, strict=True):
        row.update({name: copy[name] for name in wanted if copy[name] is not None})
