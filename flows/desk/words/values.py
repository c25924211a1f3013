"""Names and values in words, the same on a terminal and on a page."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import Any

from extractors.language import Language, Words
from extractors.taiwan.factors.medical_terms import LESIONS, WORD_CLASS
from flows.desk.words import labels
from warehouse.schema.courts import SUMMARY_COURTS, court_name
from warehouse.schema.ids import ROC_EPOCH
from warehouse.schema.labels import label_of
from warehouse.schema.table import Row

NOT_STATED = Words("not stated", "未載明", "未载明")
_CLAUSE_COMMA = Words(", ", "，")
COMMA, COLON = Words(", ", "、"), Words(": ", "：")


def label(name: str, language: Language = "en") -> str:
    """Of a factor, a fact or a contribution."""
    if name in labels.NAMES:
        return labels.NAMES[name](language)
    english, chinese, _ = (language == "zh-Hans" and labels.MAINLAND_LABELS.get(name)) or label_of(name)
    return Words(english, chinese or english)(language)


def show(name: str, value: Any, language: Language = "en") -> str:
    """The value of a factor, a fact or a coded column."""
    if value is None:
        return NOT_STATED(language)
    if isinstance(value, bool):
        return (labels.YES if value else labels.NO)(language)
    if isinstance(value, list):
        return COMMA(language).join(value)
    if isinstance(value, date):
        return day(value, language)
    if words := labels.VALUES.get(name.removeprefix("defendant_"), {}).get(value):
        return words(language)
    if name == "court":
        return court_name(value).replace("簡易庭", f"{SUMMARY_COURTS.get(value[:3], '')}簡易庭")
    if isinstance(value, str):
        return _diagnosis(value) if name == "injury_description" else value
    if name.endswith(("_twd", "_cny")):
        return f"{value:,.0f}"
    if name == "year" and language == "zh-Hant":
        return f"民國{value - ROC_EPOCH}年"
    return f"{value:g}" + "%" * name.endswith(("_percent", "_pct")) if isinstance(value, float) else str(value)


def day(when: date, language: Language = "en") -> str:
    if language == "en":
        return when.isoformat()
    return f"{f'民國{when.year - ROC_EPOCH}' if language == 'zh-Hant' else when.year}年{when.month}月{when.day}日"


def stated(name: str, factors: Row, language: Language = "en") -> str:
    """`victim's age: 71`."""
    if name in labels.NAMES:
        return label(name, language)
    return label(name, language) + COLON(language) + show(name, factors.get(name), language)


def clauses(parts: Iterable[str], language: Language) -> str:
    """In one line, without the empty and the repeated."""
    return _CLAUSE_COMMA(language).join(dict.fromkeys(filter(None, parts)))


def worded(row: Row, column: str, language: Language) -> str:
    """A text that its table holds in English and, as `<column>_zh`, in Chinese."""
    return row.get(column if language == "en" else f"{column}_zh") or ""


def _diagnosis(terms: str) -> str:
    """The stored terms as a list of injuries: `肱骨 骨折 膝 擦傷` is `肱骨骨折、膝擦傷`."""
    runs = groupby(terms.split(), lambda term: WORD_CLASS.get(term) in LESIONS)
    text = "".join("".join(dict.fromkeys(run)) + "、" * are_lesions for are_lesions, run in runs)
    return "、".join(dict.fromkeys(filter(None, text.split("、"))))
