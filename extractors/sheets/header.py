"""Which column a sheet's header names, and in what unit its sums are typed."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from extractors.sheets.columns import COLUMNS
from extractors.text.legible import legible
from extractors.text.rules import Rule

WHOSE_FAULT = "either side's fault"
"""Stands for the column of a header that does not say."""
_LOOSE = {
    "plaintiff_age": "age 年齡",
    WHOSE_FAULT: "fault fault_share share_of_fault 過失 過失比例 過失責任 肇責 肇責比例 肇事責任 肇事責任比例 責任比例",
    "monthly_income_twd": "income 收入",
    "case": "family matter file doc_id 家庭 家族",
}
_FILLER = re.compile(r"['’]s\b|\b(?:the|a|is|was|number of|no\. of)\b|是否|有無|精神(?=慰)|[之的]|(?<=費)用")
_SPELLINGS = {"被害人": "死者|亡者|受害[人者]", "慰撫金": "慰藉金|撫慰金", "身分": "身份", "defendant": "被告"}
_OF_THE_PLAINTIFF = re.compile("^(?:原告|plaintiff)")
_ASIDE = re.compile(r"(?P<main>[^(\[【]*+)[(\[【](?P<aside>[^)\]】]*+)[)\]】][\s*:]*+")
_BETWEEN_LANGUAGES = re.compile(r"\s*[/\n]\s*|(?<=[^\0-~]) (?=[a-z])|(?<=[a-z]) (?=[^\0-~])")
_LONGEST = 200
_CURRENCY = "新?[臺台]幣|twd|ntd?"
UNIT = Rule(
    "sheet.unit",
    rf"(?:單位|unit|in)?(?:{_CURRENCY})?(?:(?P<wan>萬|万|10000|10k)|(?P<thousand>[千仟]|thousands?|1?000s?))?"
    rf"(?:元|{_CURRENCY})?(?:percent|pct|yesno|yn|years?|days?|months?|歲|年|天|日|個?月|筆|輛|次|人|必填|選填)?$",
    ["萬元", "單位新臺幣千元", "twd", "歲"],
)
_TRAILING_UNIT = re.compile(r"(?:萬元?|千元|元|twd|ntd|percent|pct)$")


class Heading(NamedTuple):
    column: str
    unit: int | None = None
    """What a bare number is multiplied by, where the header says."""
    loose: bool = False
    """The header could mean something else, so the reader is told how it was taken."""
    coded: bool = False
    """Its cells are values as the codebook has them: a text as it is, and a plain number times `unit`."""


def heading_of(header: str) -> Heading | None:
    """`請求金額（萬元）`, `Victim's age`, `學歷(被告)` and `關係 (relation)` all name a column."""
    if len(header) > _LONGEST:
        return None
    header = unicodedata.normalize("NFKC", legible(header)).lower().strip()
    if whole := _look_up(header):
        return whole
    if parts := _ASIDE.fullmatch(header):
        main, aside = parts["main"], parts["aside"]
    elif trailing := _TRAILING_UNIT.search(header):
        main, aside = header[: trailing.start()], trailing[0]
    else:
        main, _, aside = _BETWEEN_LANGUAGES.sub("\n", header).partition("\n")
    found, translation = _look_up(main), _look_up(aside)
    if found and UNIT.match(_key(aside)):
        # 月收入（年） contradicts itself, and is better left unread.
        counts_time = re.search("年|year|日|天|day", aside) and found.column.endswith(("_twd", "_months"))
        return None if counts_time else found._replace(unit=unit_of(aside))
    if found and translation and found.column == translation.column:
        return found
    return _look_up(aside + " " + main)


def unit_of(words: str) -> int | None:
    """The multiplier that `萬元` or `單位：千元` states."""
    key = _key(unicodedata.normalize("NFKC", words).lower())
    unit = UNIT.match(key)
    if not unit or not key:
        return None
    return 10_000 if unit["wan"] else 1000 if unit["thousand"] else 1


def _look_up(header: str) -> Heading | None:
    key = _key(header)
    if found := _vocabulary().get(key):
        return found
    found = _vocabulary().get(_OF_THE_PLAINTIFF.sub("", key))
    return found if found and not found.column.startswith(("victim", "defendant")) else None


def _key(words: str) -> str:
    words = _FILLER.sub("", words.replace("_", " "))
    for standard, variants in _SPELLINGS.items():
        words = re.sub(variants, standard, words)
    return re.sub(r"\W", "", words)


@cache
def _vocabulary() -> dict[str, Heading]:
    known = {_key(word): Heading(name, loose=True) for name, words in _LOOSE.items() for word in words.split()}
    for name, column in COLUMNS.items():
        english, chinese, synonyms = column.label
        bare = re.sub("(?:_claimed)?_twd$", "", name)
        for word in (name, bare, f"{bare} twd", name.removesuffix("_twd"), english, chinese, *synonyms):
            known[_key(word)] = Heading(name)
    return known
