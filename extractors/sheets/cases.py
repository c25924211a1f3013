"""What a sheet's rows imply: each one's harm, the cases that they form, and the values that a case shares."""

from extractors.language import Message
from extractors.sheets.columns import DESCRIPTIVE, HEAD_COLUMNS, PROPERTY, column_name, stated_of
from extractors.sheets.rows import Line, RowError, Sheet
from warehouse.schema.suits.solatium import DEATH, INJURY
from warehouse.schema.table import names
from warehouse.schema.taiwan import INJURY_COSTS, SEVERITY

Case = list[Line]

INJURY_SIGNS = frozenset((*names(SEVERITY), "relative_claim"))
OWN_DERIVED = {"is_parent": "parent", "spouse_level": "spouse", "child_level": "child"}
"""The derived factors that one row decides, each with the relation that it implies."""
_DEATH_HEADS = frozenset(("funeral_claimed_twd", "support_claimed_twd", "supporters"))
_INJURY_HEADS = frozenset((*names(INJURY_COSTS), "future_care_monthly_twd"))
_PROPERTY_HEADS = frozenset(("property_claimed_twd", "parts_twd"))
_CASE_ABOVE = Message(
    "A row that names no case is taken to belong to the case above it.", "未填案件之列，視為屬於上一列之案件。"
)
_OF_THE_CASE, _OF_THE_VICTIM = stated_of("case", "defendant"), stated_of("victim")


def fill_implied(sheet: Sheet, line: Line, default_harm: str | None = None) -> None:
    """Fill in what one row implies: its relation, the victim's fault, and whether it is a death or an injury."""
    try:
        _fill_implied(sheet, line, default_harm)
    except RowError as error:
        line.errors = line.errors or [error]  # after a bad cell, this one would only follow from it
        line.values.setdefault("harm", DEATH.name)


def _fill_implied(sheet: Sheet, line: Line, default_harm: str | None) -> None:
    values = line.values
    for level, relation in OWN_DERIVED.items():
        if values.get(level):
            values.setdefault("relation", relation)
    if "defendant_fault_percent" in values:
        rest = round(100 - values["defendant_fault_percent"], 6)
        if abs(values.setdefault("victim_fault_percent", rest) - rest) > 1:
            raise sheet.error(
                line,
                "defendant_fault_percent",
                Message("and the victim's share do not add up to 100%", "與被害人過失比例合計不是 100%"),
            )
    if values.pop("died", False) and values["harm"] == DEATH.name and "relation" not in values:
        problem = Message(
            "tells of a death: add a column `relation` (關係), and say what each plaintiff is to the victim",
            "為死亡案件：請加「關係」欄，填明各原告與被害人之關係",
        )
        raise sheet.error(line, "injury_description", problem)
    if "harm" not in values:
        values["harm"] = _harm(sheet, line, default_harm)
    if values.get("relation") == "self":
        if values["harm"] == DEATH.name:
            raise sheet.error(
                line,
                "relation",
                Message(
                    "cannot claim for a death: type what the plaintiff is to the victim",
                    "不能就死亡請求：請填原告與被害人之關係",
                ),
            )
        del values["relation"]
    is_injured = values["harm"] == INJURY.name and not values.setdefault("relative_claim", "relation" in values)
    if is_injured and "victim_age" in values:
        values.setdefault("plaintiff_age", values["victim_age"])


def _harm(sheet: Sheet, line: Line, default: str | None) -> str:
    values = line.values
    if values.get("relation") == "self" or values.get("relative_claim"):
        return INJURY.name
    may_be_death, may_be_injury = "relation" in values, any(values[sign] for sign in values.keys() & INJURY_SIGNS)
    if may_be_death == may_be_injury and default:
        return default
    if not (may_be_death or may_be_injury):
        claimed = {name for name, value in values.items() if value}
        if claimed & _PROPERTY_HEADS and claimed.isdisjoint({*HEAD_COLUMNS, *_INJURY_HEADS} - _PROPERTY_HEADS):
            return PROPERTY
        may_be_death = not claimed.isdisjoint(_DEATH_HEADS)
        may_be_injury = not may_be_death and "victim_age" not in values and not claimed.isdisjoint(_INJURY_HEADS)
    if not (may_be_death or may_be_injury):
        may_be_injury = not sheet.columns.isdisjoint(INJURY_SIGNS | _INJURY_HEADS - {"medical_claimed_twd"})
        may_be_death = not sheet.columns.isdisjoint(("relation", "victim_age"))
    if may_be_death == may_be_injury:
        raise RowError(
            Message(
                "row {n} could be a death or an injury: say which in a column `harm` (死傷)",
                "第 {n} 列無法判斷是死亡或受傷：請加「死傷」欄註明",
                n=line.number,
            )
        )
    return DEATH.name if may_be_death else INJURY.name


def group_cases(sheet: Sheet, column: str) -> list[Case]:
    """By the label in `column`. A row that has none is given that of the row above, as under a merged cell."""
    cases: dict[str, Case] = {}
    label = None
    for line in sheet.lines:
        if column not in line.values:
            ages = {
                row.values["victim_age"]
                for row in (line, *cases.get(label or "", ())[-1:])
                if "victim_age" in row.values
            }
            if label is None or len(ages) > 1:
                line.errors.append(
                    sheet.error(
                        line,
                        column,
                        Message("leaves this plaintiff in no case: name it", "使此原告不屬於任何案件：請填案件名稱"),
                    )
                )
                label = f"\0{line.number}"
            else:
                sheet.notes.append(_CASE_ABOVE)
        label = line.values.setdefault(column, label)
        cases.setdefault(line.values[column], []).append(line)
    return list(cases.values())


def share_within(sheet: Sheet, case: Case, *, strict: bool = True) -> None:
    """What holds for a whole case, or for its one victim, need be typed only once.

    Where rows disagree and another is empty, `strict` makes it an error; else they stay as typed.
    """
    bereaved = [line for line in case if line.values["harm"] == DEATH.name]
    for columns, lines in ((_OF_THE_CASE, case), (_OF_THE_VICTIM, bereaved)):
        typed = {column for line in lines for column in line.values} if len(lines) > 1 else set()
        for column in filter(typed.__contains__, columns):
            stating = [line for line in lines if column in line.values]
            other = next((line for line in stating if line.values[column] != stating[0].values[column]), None)
            if other and (not strict or column in DESCRIPTIVE):
                continue
            if other and len(stating) < len(lines):
                typed_in = column if column in sheet.columns else "defendant_fault_percent"
                problem = Message(
                    "differs from row {n} of the same case: then fill it in on every row",
                    "與同案第 {n} 列不同：如確有不同，請逐列填寫",
                    n=stating[0].number,
                )
                other.errors.append(sheet.error(other, typed_in, problem))
                continue
            if other:
                sheet.notes.append(
                    Message(
                        "Rows {first} and {other} are one case, but differ in {column}.",
                        "第 {first} 列與第 {other} 列為同一案件，但「{column}」不同。",
                        first=stating[0].number,
                        other=other.number,
                        column=column_name(column),
                    )
                )
            for line in lines:
                line.values.setdefault(column, stating[0].values[column])
