"""A sheet of open cases as rows of the factor tables. Labels and names stay in its details, which are not stored."""

import json
from collections import Counter
from dataclasses import dataclass

from extractors.sheets.cases import OWN_DERIVED, Case, fill_implied, group_cases, share_within
from extractors.sheets.columns import DERIVED, SUIT_OF_HARM, UNKNOWN_WHILE_OPEN, stated_of
from extractors.sheets.header import heading_of
from extractors.sheets.rows import HEADER_WITHIN, CellError, Cells, Sheet
from extractors.taiwan.derived import derive
from warehouse.schema.records import Details, Document, Extraction, InputError
from warehouse.schema.suits.solatium import DEATH
from warehouse.schema.table import Row

_KEY_COLUMNS = {"relation", "claimed_twd", "victim_age", "injury_description", "harm", "is_parent", "fracture"}
"""A sheet of plaintiffs has one of these, and another known column."""


@dataclass
class SheetDetails(Details):
    sheet: Sheet
    """Its lines are in the order of plaintiff_no."""

    def line(self) -> Row:
        sheet = self.sheet
        plaintiffs = [
            {"plaintiff_no": plaintiff_no, "row": line.number, **line.values, "cells": line.cells}
            for plaintiff_no, line in enumerate(sheet.lines, 1)
        ]
        return {"header": sheet.header, "read_as": sheet.read_as, "notes": sheet.notes, "plaintiffs": plaintiffs}


@dataclass
class BadCell(Details):
    reason: str
    """Unlike the stored reason, it quotes the cell."""

    def line(self) -> Row:
        return {"reason": self.reason}


def extract_sheet(document: Document) -> Extraction:
    """Raises InputError for a table that is no sheet of plaintiffs. One with a bad cell comes back as refused."""
    try:
        return _extract(document, _read(json.loads(document.text)))
    except CellError as error:
        return Extraction(document.doc_id, "refused", error.without_words, details=BadCell(str(error)))


def _read(rows: list[Cells]) -> Sheet:
    """The header is the opening row that names the most columns."""
    candidates = [[heading_of(cell) for cell in cells] for _, cells in rows[:HEADER_WITHIN]]
    named = [[heading.column for heading in headings if heading] for headings in candidates]
    counts = [0 if _KEY_COLUMNS.isdisjoint(columns) else len(columns) for columns in named]
    if max(counts, default=0) < 2:
        raise InputError(
            "a table of no known layout. A sheet of plaintiffs needs a header that names factors, such as relation "
            "(關係) and claimed_twd (請求慰撫金): `ljp estimate --template` writes one"
        )
    at = counts.index(max(counts))
    headings = [None if each and each.column in UNKNOWN_WHILE_OPEN else each for each in candidates[at]]
    sheet = Sheet.headed(rows[: at + 1], headings)
    sheet.read(rows[at + 1 :])
    return sheet


def _extract(document: Document, sheet: Sheet) -> Extraction:
    for line in sheet.lines:
        fill_implied(sheet, line)
    case_ids: dict[int, str] = {}
    for case_no, case in enumerate(_cases(sheet), 1):
        share_within(sheet, case)
        _derive(sheet, [line for line in case if line.values["harm"] == DEATH.name])
        case_ids |= {line.number: f"{document.doc_id}#{case_no}" for line in case}
    rows: dict[str, list[Row]] = {suit.items.name: [] for suit in SUIT_OF_HARM.values()}
    for plaintiff_no, line in enumerate(sheet.lines, 1):
        table = SUIT_OF_HARM[line.values["harm"]].items
        ids = {"doc_id": document.doc_id, "plaintiff_no": plaintiff_no, "case_id": case_ids[line.number]}
        rows[table.name].append({name: line.values.get(name) for name in table.names} | ids | {"status": "open"})
    sheet.notes = list(dict.fromkeys(sheet.notes))
    return Extraction(document.doc_id, "open", "a sheet of plaintiffs", rows, details=SheetDetails(sheet))


def _cases(sheet: Sheet) -> list[Case]:
    if any("case" in line.values for line in sheet.lines):
        return group_cases(sheet, "case")
    together = _is_one_family(sheet)
    if len(sheet.lines) > 1:
        taken_for = "one family" if together else "a case each"
        sheet.notes.append(f"No case is named, so the rows are taken for {taken_for}. Add a column `case` (案件).")
    return [sheet.lines] if together else [[line] for line in sheet.lines]


def _is_one_family(sheet: Sheet) -> bool:
    rows = [line.values for line in sheet.lines]
    shared = stated_of("case", "defendant", "victim")
    relations = Counter(row.get("relation") for row in rows)
    return (
        all(row["harm"] == DEATH.name and row.get("plaintiffs", len(rows)) == len(rows) for row in rows)
        and all(len({row[name] for row in rows if name in row}) <= 1 for name in shared)
        and relations["spouse"] <= 1
        and relations["parent"] <= 2
    )


def _derive(sheet: Sheet, bereaved: Case) -> None:
    """Counts are computed from a case's rows. Typed ones stand for the relatives of a plaintiff who is listed alone."""
    typed = [{name: line.values[name] for name in DERIVED if name in line.values} for line in bereaved]
    derive([line.values for line in bereaved])
    for line, stated in zip(bereaved, typed, strict=True):
        is_alone = len(bereaved) == 1 and stated.get("plaintiffs", 1) > 1
        if is_alone:
            line.values.update({name: None for name in DERIVED if name not in OWN_DERIVED})
        for name, value in stated.items():
            is_finer = name in OWN_DERIVED and line.values[name] == 1 and value > 1
            if is_alone or is_finer or line.values[name] is None:
                line.values[name] = value
            elif value != line.values[name]:
                sheet.notes.append(f"{name} is computed from the rows of each case, and differs from what was typed.")
