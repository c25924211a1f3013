"""A user's own table of decided plaintiffs, headed by our names or the paper's, as a table of factors."""

import hashlib
import math
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

import pyarrow as pa

from ljp_engine.damages.factor_sets import DEATH, FactorSet
from ljp_engine.damages.paper.headings import column_for
from warehouse.schema.factor import Factor
from warehouse.schema.records import InputError
from warehouse.schema.table import Column, Row, names
from warehouse.schema.taiwan import DEFENDANT_PROFILE, PAPER_FACTORS

MAX_ROWS = 200_000

_EMPTY = ("", "na", "n/a", "nan", "null", "none", "-", "?")
_TRUTH = dict.fromkeys(("true", "yes", "y", "是", "有"), 1.0) | dict.fromkeys(("false", "no", "n", "否", "無"), 0.0)
_LARGEST = 1e12
_TEN_THOUSAND = 10_000
_MAY_BE_IN_TEN_THOUSANDS = {
    "claimed_twd": 5000,
    "awarded_twd": 5000,
    "total_claimed_twd": 5000,
    "monthly_income_twd": 500,
    "defendant_monthly_income_twd": 500,
}
"""A column whose median is under this cannot be in whole TWD."""
_RELATIONS = {"is_parent": "parent", "spouse_level": "spouse", "child_level": "child"}
_SAME_FOR_A_FAMILY = (*PAPER_FACTORS[:5], *names(DEFENDANT_PROFILE), "total_claimed_twd", "court", "year")


class UserTable(NamedTuple):
    factors: pa.Table
    notes: list[str]
    """How the table was understood, where the user might expect otherwise."""


def read_table(factor_set: FactorSet, lines: Iterable[tuple[int, list[str]]]) -> UserTable:
    """`lines` are numbered rows of cells, the headings first. A row without a `status` counts as assessed."""
    lines = iter(lines)
    _, headings = next(lines, (0, []))
    columns, notes = _columns(factor_set, headings)
    rows: list[Row] = []
    for number, cells in lines:
        if len(rows) == MAX_ROWS:
            raise InputError(f"the table has over {MAX_ROWS:,} rows, which is the limit")
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise InputError(f"row {number} has more cells than there are headings")
        row = {
            column.name: _value(column, cells[place], number) for place, column in columns.items() if place < len(cells)
        }
        rows.append(row)
    notes += _to_whole_units(rows, list(columns.values()))
    if any(not (row.get("case_id") or row.get("doc_id")) for row in rows):
        notes.append("Rows lack a case_id, so any that the model in use was trained on pass as new to it.")
        if factor_set is DEATH:
            notes.append("Such rows count as one case where they agree on factors 1-5 and 22-33.")
    for row in rows:
        row.setdefault("relation", next((kin for factor, kin in _RELATIONS.items() if row.get(factor)), None))
    _fill_bookkeeping(rows, by_family=factor_set is DEATH)
    return UserTable(factor_set.table.from_rows(rows), notes)


def _columns(factor_set: FactorSet, headings: list[str]) -> tuple[dict[int, Column | Factor], list[str]]:
    known = {column.name: column for column in factor_set.table.columns}
    columns: dict[int, Column | Factor] = {}
    for place, heading in enumerate(headings):
        if column := known.get(heading.strip().lower()) or known.get(column_for(heading) or ""):
            if column in columns.values():
                raise InputError(f"two columns stand for {column.name}; the second is headed {heading!r}")
            columns[place] = column
    found = [column.name for column in columns.values()]
    unknown = ", ".join(repr(text) for place, text in enumerate(headings) if place not in columns and text.strip())
    if lacking := [name for name in ("claimed_twd", "awarded_twd") if name not in found]:
        hint = f" Headings that were not understood: {unknown}." if unknown else ""
        raise InputError(f"no column is headed {' or '.join(lacking)}, or by the paper's name for it.{hint}")
    notes = [f"Columns left aside: {unknown}."] if unknown else []
    if factor_set is DEATH and (absent := [name for name in PAPER_FACTORS if name not in found]):
        notes.append(f"Factors without a column count as not stated: {', '.join(absent)}.")
    return columns, notes


def _value(column: Column | Factor, cell: str, row_number: int) -> str | float | bool | None:
    text = cell.strip()
    if text.lower() in _EMPTY:
        return None
    if column.type == "VARCHAR":
        return text
    try:
        number = _TRUTH[text.lower()] if text.lower() in _TRUTH else float(text.replace(",", ""))
    except ValueError:
        number = math.nan
    if column.type == "BOOLEAN":
        if number not in (0, 1):
            raise InputError(f"row {row_number}: {column.name} is {text[:40]!r}, and must be 1, 0, yes, no or empty")
        return bool(number)
    if not 0 <= number <= _LARGEST:
        raise InputError(
            f"row {row_number}: {column.name} is {text[:40]!r}, and must be a number from 0 to 1e12, or empty"
        )
    return number


def _to_whole_units(rows: list[Row], columns: list[Column | Factor]) -> list[str]:
    scaled = []
    for name in (column.name for column in columns if column.type == "BIGINT"):
        stated = [row for row in rows if row.get(name)]
        small = stated and median(row[name] for row in stated) < _MAY_BE_IN_TEN_THOUSANDS.get(name, 0)
        scaled += [name] if small else []
        for row in stated:
            row[name] = round(row[name] * (_TEN_THOUSAND if small else 1))
    return [f"Read in units of 10,000 TWD: {', '.join(scaled)}."] if scaled else []


def _fill_bookkeeping(rows: list[Row], *, by_family: bool) -> None:
    """A case without an id is named by its content, so that it is recognised when the table is used again."""
    for place, row in enumerate(rows, 1):
        shared = [row.get(name) for name in _SAME_FOR_A_FAMILY] if by_family else list(row.items())
        content = "table-" + hashlib.sha256(repr(shared).encode()).hexdigest()[:16]
        row["case_id"] = row.get("case_id") or row.get("doc_id") or content
        row["doc_id"] = row.get("doc_id") or row["case_id"]
        row["plaintiff_no"] = row.get("plaintiff_no") or place
        row["status"] = row.get("status") or "assessed"
