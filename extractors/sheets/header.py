"""Which column a sheet's header names, and in what unit its sums are typed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from extractors.sheets.columns import COLUMNS, NEVER_READ
from extractors.text.legible import legible
from extractors.text.rules import Rule
from warehouse.schema.records import InputError

WHOSE_FAULT = "either side's fault"
"""Stands for the column of a header that does not say."""
_LOOSE = {
    "plaintiff_age": "age 年齡",
    WHOSE_FAULT: "fault fault_share share_of_fault 過失 過失比例 過失責任 肇責 肇責比例 肇事責任 肇事責任比例 責任比例",
    "monthly_income_twd": "income 收入",
    "case": "family matter file doc_id claim_no claim_number 家庭 家族 賠案號碼 賠案編號 賠案號",
    "prayed_twd": "求償總額 請求總金額 求償總金額 起訴金額",
    "injury_description": "診斷內容 診斷病名",
}
_ITEMS = {
    "medical_claimed_twd": "將來醫療費 未來醫療費 後續醫療費 醫療用品費 醫療用品 醫材費 輔具費 復健費",
    "care_claimed_twd": "將來看護費 未來看護費",
    "transport_claimed_twd": "就醫交通費 救護車費",
    "property_claimed_twd": "車損 財損 拖吊費 機車修理費 交易價值減損",
}
"""Headers for one item of a head. Several of them may stand side by side."""
_CUES = {
    "claimed_twd": "精神|慰[撫藉問]|pain",
    "insurance_received_twd": "強制|compulsory",
    "paid_twd": "已[付賠給]|預付|墊付",
    "policy_limit_twd": "保額|限額|limit",
    "defendant_fault_percent": "(?:我方|保戶|保車|被保險人|本車).*[責過]",
    "victim_fault_percent": "(?:對方|對造|傷者|第三人).*[責過]",
    "lost_capacity_percent": "勞.*減.*[比率%]",
    "lost_capacity_claimed_twd": "勞.*減",
    "medical_claimed_twd": "醫[療藥材]|medic",
    "care_claimed_twd": "看護|照護|nursing",
    "transport_claimed_twd": "交通|車資",
    "lost_earnings_claimed_twd": "[薪工].*損|休業|wage",
    "funeral_claimed_twd": "[喪殯]葬",
    "support_claimed_twd": "[扶撫]養費",
    "property_claimed_twd": "[車財].*損|修[理車復]|repair",
    "injury_description": "傷[勢情況]|診斷|diagnos",
    "prayed_twd": "求償|聲明|demand",
    "plaintiff_age": "年[齡紀]",
    "relation": "關係",
    "case": "案.*號",
    "name": "姓名",
}
"""For suggestions only; the first that fits is taken."""
_ALIKE = 0.75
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
    adds: bool = False
    """It may be one of several columns for a head, which are then added up."""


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


def mapped_headings(header: Sequence[str], mapping: Mapping[str, str]) -> list[Heading | None]:
    """`mapping` gives the user's headers the names of ours; an empty name leaves a column unread."""
    own = {folded(theirs): (theirs, ours) for theirs, ours in mapping.items()}
    return [mapped_heading(*own[folded(cell)]) if folded(cell) in own else heading_of(cell) for cell in header]


def mapped_heading(theirs: str, ours: str) -> Heading | None:
    """Either name may state the unit."""
    if not ours.strip():
        return None
    if not (heading := heading_of(ours)) or heading.column == WHOSE_FAULT:
        hint = f". Perhaps {guess}" if (guess := suggestion_for(ours)) else ""
        raise InputError(f"{theirs!r} is mapped to {ours!r}, which is no column of a sheet{hint}")
    theirs = folded(theirs)
    stated = parts["aside"] if (parts := _ASIDE.fullmatch(theirs)) else "".join(_TRAILING_UNIT.findall(theirs))
    return Heading(heading.column, heading.unit or unit_of(stated), adds=True)


def suggestion_for(header: str) -> str | None:
    """The column that a header which is not known may mean."""
    if len(header) > _LONGEST or not (key := _key(folded(header))):
        return None
    known = {word: each.column for word, each in _vocabulary().items() if each.column in COLUMNS}
    likeness, nearest = max((SequenceMatcher(None, key, word).ratio(), column) for word, column in known.items())
    cued = next((column for column, cue in _CUES.items() if re.search(cue, folded(header))), None)
    column = cued if cued and not key.isascii() else nearest if likeness >= _ALIKE else cued
    return None if column in NEVER_READ else column


def unit_of(words: str) -> int | None:
    """The multiplier that `萬元` or `單位：千元` states."""
    key = _key(unicodedata.normalize("NFKC", words).lower())
    unit = UNIT.match(key)
    if not unit or not key:
        return None
    return 10_000 if unit["wan"] else 1000 if unit["thousand"] else 1


def folded(typed: str) -> str:
    """Without spaces, capitals or full-width forms."""
    return "".join(unicodedata.normalize("NFKC", legible(typed)).lower().split())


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
    items = {_key(word): Heading(name, adds=True) for name, words in _ITEMS.items() for word in words.split()}
    return known | items
