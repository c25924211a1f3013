"""A sheet of plaintiffs as open rows of the factor tables. Labels and names stay in the answer, which is not stored."""

from collections import Counter

from extractors.sheets.rows import CellError, Line, Sheet, read_sheet
from extractors.taiwan.derived import derive
from warehouse.schema.records import Document, Extraction, InputError
from warehouse.schema.table import Row, names
from warehouse.schema.taiwan import ACCIDENT, DEFENDANT_PROFILE, DERIVED, FACTORS, INJURY_FACTORS, SEVERITY

TABLE_OF = {"death": FACTORS, "injury": INJURY_FACTORS}

OF_THE_VICTIM = ("victim_age", "victim_poor_health", "victim_fault_percent")
OF_THE_CASE = ("court", "year", "victims", *names(DEFENDANT_PROFILE), *sorted({*names(ACCIDENT)} - {*OF_THE_VICTIM}))
_INJURY_SIGNS = frozenset((*names(SEVERITY), "relative_claim"))
_RELATION_OF_LEVEL = {"is_parent": "parent", "spouse_level": "spouse", "child_level": "child"}
_DERIVED = names(DERIVED)

Case = list[Line]


def extract_sheet(document: Document) -> Extraction:
    """Raises InputError for a table that is no sheet of plaintiffs. One with a bad cell comes back as refused."""
    try:
        return _extract(document, read_sheet(document.text))
    except CellError as error:
        return Extraction(document.doc_id, "refused", error.without_words, answer={"reason": str(error)})


def _extract(document: Document, sheet: Sheet) -> Extraction:
    for line in sheet.lines:
        _settle(sheet, line)
    case_ids: dict[int, str] = {}
    for case_no, case in enumerate(_cases(sheet), 1):
        _share(sheet, case)
        _derive(sheet, [line for line in case if line.values["harm"] == "death"])
        case_ids |= {line.number: f"{document.doc_id}#{case_no}" for line in case}
    rows: dict[str, list[Row]] = {table.name: [] for table in TABLE_OF.values()}
    plaintiffs = []
    for plaintiff_no, line in enumerate(sheet.lines, 1):
        table = TABLE_OF[line.values["harm"]]
        heading = {"doc_id": document.doc_id, "plaintiff_no": plaintiff_no, "case_id": case_ids[line.number]}
        stored = {name: line.values[name] for name in table.names if name in line.values}
        rows[table.name].append(dict.fromkeys(table.names) | stored | heading | {"status": "open"})
        plaintiffs.append({"plaintiff_no": plaintiff_no, "row": line.number, **line.values, "cells": line.cells})
    answer = {
        "id": document.doc_id,
        "status": "open",
        "header": sheet.header,
        "read_as": [sheet.headings[at].column if at in sheet.headings else None for at in range(len(sheet.header))],
        "notes": list(dict.fromkeys(sheet.notes)),
        "plaintiffs": plaintiffs,
    }
    return Extraction(document.doc_id, "open", "a sheet of plaintiffs", rows, answer)


def _settle(sheet: Sheet, line: Line) -> None:
    """Fill in what one row implies: its relation, the victim's fault, and whether it is a death or an injury."""
    values = line.values
    for level, relation in _RELATION_OF_LEVEL.items():
        if values.get(level):
            values.setdefault("relation", relation)
    if "defendant_fault_percent" in values:
        rest = round(100 - values["defendant_fault_percent"], 6)
        if abs(values.setdefault("victim_fault_percent", rest) - rest) > 1:
            raise sheet.fault(line, "defendant_fault_percent", "and the victim's share do not add up to 100%")
    if values.setdefault("harm", None) is None:
        values["harm"] = _harm(sheet, line)
    if values.get("relation") == "self":
        if values["harm"] == "death":
            raise sheet.fault(line, "relation", "cannot claim for a death: type what the plaintiff is to the victim")
        del values["relation"]
    if values["harm"] == "injury":
        if not values.setdefault("relative_claim", "relation" in values) and "victim_age" in values:
            values.setdefault("plaintiff_age", values["victim_age"])
    elif values.get("relation") == "other":
        sheet.notes.append(
            "Only a parent, spouse or child may claim for a death (art. 194): others seldom get anything."
        )


def _harm(sheet: Sheet, line: Line) -> str:
    values = line.values
    if values.get("relation") == "self" or values.get("relative_claim"):
        return "injury"
    may_be_death, may_be_injury = "relation" in values, any(values[sign] for sign in values.keys() & _INJURY_SIGNS)
    if not (may_be_death or may_be_injury):
        may_be_injury = not sheet.columns.isdisjoint(_INJURY_SIGNS)
        may_be_death = not sheet.columns.isdisjoint(("relation", "victim_age"))
    if may_be_death == may_be_injury:
        raise InputError(f"row {line.number} could be a death or an injury: say which in a column `harm` (死傷)")
    return "death" if may_be_death else "injury"


def _cases(sheet: Sheet) -> list[Case]:
    if not any("case" in line.values for line in sheet.lines):
        together = _is_one_family(sheet)
        if len(sheet.lines) > 1:
            taken_for = "one family" if together else "a case each"
            sheet.notes.append(f"No case is named, so the rows are taken for {taken_for}. Add a column `case` (案件).")
        return [sheet.lines] if together else [[line] for line in sheet.lines]
    cases: dict[str, Case] = {}
    label = None
    for line in sheet.lines:
        if "case" not in line.values:  # as under a merged cell
            ages = {
                row.values["victim_age"]
                for row in (line, *cases.get(label or "", ())[-1:])
                if "victim_age" in row.values
            }
            if label is None or len(ages) > 1:
                raise sheet.fault(line, "case", "leaves this plaintiff in no case: name it")
            sheet.notes.append("A row that names no case is taken to belong to the case above it.")
        label = line.values.setdefault("case", label)
        cases.setdefault(line.values["case"], []).append(line)
    return list(cases.values())


def _is_one_family(sheet: Sheet) -> bool:
    rows = [line.values for line in sheet.lines]
    relations = Counter(row.get("relation") for row in rows)
    return (
        all(row["harm"] == "death" and row.get("plaintiffs", len(rows)) == len(rows) for row in rows)
        and all(len({row[name] for row in rows if name in row}) <= 1 for name in (*OF_THE_CASE, *OF_THE_VICTIM))
        and relations["spouse"] <= 1
        and relations["parent"] <= 2
    )


def _share(sheet: Sheet, case: Case) -> None:
    """What holds for a whole case, or for its one victim, need be typed only once."""
    bereaved = [line for line in case if line.values["harm"] == "death"]
    for columns, lines in ((OF_THE_CASE, case), (OF_THE_VICTIM, bereaved)):
        for column in columns if len(lines) > 1 else ():
            stating = [line for line in lines if column in line.values]
            other = next((line for line in stating if line.values[column] != stating[0].values[column]), None)
            if other and len(stating) < len(lines):
                typed_in = column if column in sheet.columns else "defendant_fault_percent"
                problem = f"differs from row {stating[0].number} of the same case: then fill it in on every row"
                raise sheet.fault(other, typed_in, problem)
            if other:
                sheet.notes.append(f"Rows {stating[0].number} and {other.number} are one case, but differ in {column}.")
            for line in lines if stating else ():
                line.values.setdefault(column, stating[0].values[column])


def _derive(sheet: Sheet, bereaved: Case) -> None:
    """Counts are computed from a case's rows. Typed ones stand for the relatives of a plaintiff who is listed alone."""
    typed = [{name: line.values[name] for name in _DERIVED if name in line.values} for line in bereaved]
    derive([line.values for line in bereaved])
    for line, stated in zip(bereaved, typed, strict=True):
        is_alone = len(bereaved) == 1 and stated.get("plaintiffs", 1) > 1
        if is_alone:
            line.values.update({name: None for name in _DERIVED if name not in _RELATION_OF_LEVEL})
        for name, value in stated.items():
            is_finer = name in _RELATION_OF_LEVEL and line.values[name] == 1 and value > 1
            if is_alone or is_finer or line.values[name] is None:
                line.values[name] = value
            elif value != line.values[name]:
                sheet.notes.append(f"{name} is computed from the rows of each case, and differs from what was typed.")
