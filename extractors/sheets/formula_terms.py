"""What a row must state for a head to be worked out by formula."""

import re

from extractors.language import Message
from extractors.sheets.rows import Line, Sheet
from warehouse.schema.suits.solatium import DEATH

_READ_BY = {
    "lost_capacity_percent": ("born_on", "accident_on"),
    "supporters": (
        "born_on", "accident_on", "sex", "victim_sex", "life_expectancy_years", "county", "monthly_support_twd",
        "support_from_age",
    ),
    "future_care_monthly_twd": ("born_on", "accident_on", "sex", "life_expectancy_years", "future_care_years"),
    "parts_twd": (
        "labour_twd", "vehicle", "vehicle_age_years", "vehicle_made_on", "accident_on", "depreciation_method",
    ),
}  # fmt: skip
"""By the column that calls for a formula."""
_FEMALE, _MALE = (
    re.compile(rf"(?:{words})\s*$", re.IGNORECASE)
    for words in (
        "(?<![夫父子兒])[妻母女]親?|妻子|女兒|媽|wife|mother|daughter",
        "[夫父男]親?|[長次兒獨養]子|爸|husband|father|son",
    )
)


def complete_terms(sheet: Sheet, line: Line) -> None:
    """Fill in the age and sex that other cells imply. Raises for a term that a formula lacks or cannot use."""
    values = line.values
    for cause, terms in _READ_BY.items():
        if values.get(cause) and (unread := [line.unread[term] for term in terms if term in line.unread]):
            raise unread[0]
    born, made, day = values.get("born_on"), values.get("vehicle_made_on"), values.get("accident_on")
    # In a row about a death, a bare date of birth may be the victim's.
    if born and day and born <= day and (values["harm"] != DEATH.name or values.get("supporters")):
        values.setdefault("plaintiff_age", day.year - born.year - ((day.month, day.day) < (born.month, born.day)))
    if values.get("supporters"):
        relation = sheet.cell(line, "relation")
        if sex := "female" if _FEMALE.search(relation) else "male" if _MALE.search(relation) else None:
            values.setdefault("sex", sex)
    for cause, instead in (("supporters", None), ("future_care_monthly_twd", "future_care_years")):
        if values.get(cause) and "plaintiff_age" not in values and not (instead and values.get(instead)):
            raise sheet.error(
                line,
                cause,
                Message(
                    "needs the plaintiff's age: add `plaintiff_age` (原告年齡)",
                    "須有原告年齡才能計算：請加「原告年齡」欄",
                ),
            )
    if values.get("parts_twd"):
        if "vehicle" not in values:
            raise sheet.error(
                line,
                "parts_twd",
                Message("needs the kind of vehicle: add `vehicle` (車種)", "須有車種才能計算折舊：請加「車種」欄"),
            )
        if "vehicle_age_years" not in values and not (made and day):
            raise sheet.error(
                line,
                "parts_twd",
                Message(
                    "needs the vehicle's age: add 車齡, or 出廠年月 and 事故日期",
                    "須有車齡才能計算折舊：請加「車齡」欄，或「出廠年月」及「事故日期」欄",
                ),
            )
        if "vehicle_age_years" not in values and made and day and made.replace(day=1) > day:
            raise sheet.error(line, "vehicle_made_on", Message("is after the accident", "晚於事故日期"))
