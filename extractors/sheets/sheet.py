"""A sheet of open cases as rows of factors and accounts. Labels and names stay in its details, which are not stored."""

from collections import Counter
from dataclasses import dataclass

from extractors.language import Message
from extractors.sheets.accounts import account_of, seeks_solatium
from extractors.sheets.cases import OWN_DERIVED, Case, fill_implied, group_cases, share_within
from extractors.sheets.columns import DERIVED, SUIT_OF_HARM, column_name, stated_of
from extractors.sheets.formula_terms import complete_terms
from extractors.sheets.layout import NoHeaderError, open_sheet
from extractors.sheets.rows import RowError, Sheet, listed
from extractors.taiwan.accounts.derived import derive_heads
from extractors.taiwan.derived import derive
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.records import Details, Document, Extraction
from warehouse.schema.suits.solatium import DEATH
from warehouse.schema.table import Row

_BLANK = {harm: dict.fromkeys(suit.items.names) for harm, suit in SUIT_OF_HARM.items()}


@dataclass
class SheetDetails(Details):
    sheet: Sheet
    """Its lines are in the order of plaintiff_no."""
    rows: dict[str, list[Row]]

    def line(self) -> Row:
        sheet = self.sheet
        plaintiffs = [
            {"plaintiff_no": plaintiff_no, "row": line.number, **line.values, "cells": line.cells}
            for plaintiff_no, line in enumerate(sheet.lines, 1)
        ]
        return {"header": sheet.header, "read_as": sheet.read_as, "notes": sheet.notes, "plaintiffs": plaintiffs}


@dataclass
class BadSheet(Details):
    problems: list[str]
    """Unlike the stored reason, they quote the cells."""
    rest: SheetDetails | None = None
    """With the rows of the cases that have no bad cell, if there are any."""

    @property
    def reason(self) -> str:
        return listed(self.problems)

    def line(self) -> Row:
        return {"reason": self.reason}


def extract_sheet(document: Document) -> Extraction:
    """A sheet with a bad cell is refused whole, since a stored total would pass for complete.

    Its details hold the good cases. Raises InputError for a header that cannot be used.
    """
    try:
        sheet, body = open_sheet(document)
    except NoHeaderError as error:
        return Extraction(document.doc_id, "refused", str(error), details=BadSheet([error.with_advice]))
    sheet.read(body)
    details = SheetDetails(sheet, _rows(document.doc_id, sheet))
    if errors := sheet.errors:
        bad = BadSheet([str(error) for error in errors], details if details.rows[ACCOUNTS.name] else None)
        return Extraction(document.doc_id, "refused", listed([error.without_words for error in errors]), details=bad)
    return Extraction(document.doc_id, "open", "a sheet of plaintiffs", details.rows, details=details)


def _rows(doc_id: str, sheet: Sheet) -> dict[str, list[Row]]:
    """Of the cases that have no error."""
    for line in sheet.lines:
        fill_implied(sheet, line)
    case_ids: dict[int, str] = {}
    for case_no, case in enumerate(_cases(sheet), 1):
        share_within(sheet, case)
        for line in case:
            try:
                if not line.errors:
                    complete_terms(sheet, line)
            except RowError as error:
                line.errors.append(error)
        if not any(line.errors for line in case):
            _derive(sheet, [line for line in case if line.values["harm"] == DEATH.name and seeks_solatium(line.values)])
            case_ids |= {line.number: f"{doc_id}#{case_no}" for line in case}
    rows: dict[str, list[Row]] = {suit.items.name: [] for suit in SUIT_OF_HARM.values()} | {ACCOUNTS.name: []}
    for plaintiff_no, line in enumerate(sheet.lines, 1):
        if line.number in case_ids:
            ids = {"doc_id": doc_id, "plaintiff_no": plaintiff_no, "case_id": case_ids[line.number], "status": "open"}
            stated, harm = line.values | ids, line.values["harm"]
            rows[ACCOUNTS.name].append(account_of(stated))
            if harm in SUIT_OF_HARM and seeks_solatium(stated):
                factors = _BLANK[harm] | {name: value for name, value in stated.items() if name in _BLANK[harm]}
                rows[SUIT_OF_HARM[harm].items.name].append(factors)
    derive_heads(rows)
    unread = {
        column: error for line in reversed(sheet.lines) if not line.errors for column, error in line.unread.items()
    }
    sheet.notes = [
        *dict.fromkeys(sheet.notes),
        *(
            Message(
                "Left unread, like any others below it: {cell}.",
                "未讀取（以下各列如有相同情形亦同）：{cell}。",
                cell=str(e),
            )
            for e in unread.values()
        ),
    ]
    return rows


def _cases(sheet: Sheet) -> list[Case]:
    if any("case" in line.values for line in sheet.lines):
        return group_cases(sheet, "case")
    together = _is_one_family(sheet)
    if len(sheet.lines) > 1:
        taken_for = Message("one family", "同一案件之家屬") if together else Message("a case each", "每列一件")
        sheet.notes.append(
            Message(
                "No case is named, so the rows are taken for {what}. Add a column `case` (案件).",
                "未填案件名稱，故視為{what}。請加「案件」欄。",
                what=taken_for,
            )
        )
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
                sheet.notes.append(
                    Message(
                        "{column} is computed from the rows of each case, and differs from what was typed.",
                        "「{column}」係依各案之列計算，與所填者不同。",
                        column=column_name(name),
                    )
                )
