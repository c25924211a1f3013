"""Where a text names a person, or gives a number or address that could lead to one."""

import re
from collections.abc import Iterator

from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.names import (
    GIVEN,
    LETTER,
    NAME,
    PLAIN_SURNAMES,
    is_mask,
    is_organisation,
    leading_name,
    may_open_a_name,
)
from extractors.text.masking import EMAIL, Finder, Mask, Matches, Names, find_masks, masked_quote
from extractors.text.rules import Finding, Rule
from warehouse.schema.table import Row

HIDDEN = "○○○"

_KIN = "[父母子女夫妻兄弟姊姐妹]"
_CUES = (
    "訴外人|被害人|證人|死者|繼承人|告訴人|代理人|負責人|駕駛人|所有人|保險人|上訴人|參加人|具狀人|撰狀人|原告|被告|少年|乘客"
    f"|法官|書記官|檢察官|醫師|員警|警員|看護|配偶|父親|母親|兒子|女兒|子女|長[子女男]|次[子女男]|之{_KIN}|其{_KIN}|搭載|附載|育有"
)
INTRODUCED = Rule(
    "a person introduced",
    rf"(?:{_CUES})[即：]?(?=(?P<names>{NAME}(?:[、及與和]{NAME}){{0,20}}))",
    ["證人林遠岫證稱", "育有林遠岫、林汀蘭"],
)
SIGNED = Rule(
    "a name that only a person can have",
    rf"(?:法官|書記官)(?=(?P<officer>{LETTER}{{2,4}}?)(?:以上|上[為列]|正本|[本如不附書法中計]|[^一-鿿]|$))"
    rf"|(?:訴外人|證人)(?!即|[之的於])(?P<person>{GIVEN}{GIVEN}(?:{GIVEN})?)",
    ["法官林遠岫以上正本", "訴外人烏遠岫"],
    opens_with="法書訴證",
)
NUMBER_PLATE_OR_CONTACT = Rule(
    "id number, plate, telephone or e-mail",
    r"(?<![A-Z\d])[A-Z][12A-D89]\d{8}(?!\d)"
    r"|(?<![\d,])0\d{1,3}-?\d{3,4}-?\d{3,4}(?![\d,元])"
    r"|(?<![A-Z\d])(?:[A-Z\d]{2,3}-\d{3,4}|\d{3,4}-[A-Z\d]{2,3})(?=號?[^\d頁]{0,8}車)"
    rf"|{EMAIL}",
    ["A123456789", "0912-345-678", "ABC-1234號自用小客車", "1234-AB號小客車", "yuanxiu@example.com"],
    ["1,000,000元"],
    opens_with="a-zA-Z0-9._-",
)
HOUSE_NUMBER = Rule(
    "house number",
    r"[路街道村里鄰](?:[\d一二三四五六七八九]段)?(?:\d{1,4}[巷弄]){0,2}\d{1,4}(?:[之-]\d{1,3})?號(?:\d{1,2}樓)?(?:之\d{1,3})?",
    ["幸福路1段23號4樓"],
    ["國道號誌"],
)
_BEFORE_HOUSE_NUMBER = re.compile(r"(?:[^\W\d]{2}[市縣][^，。；：、（）_]{0,16}|[^\W\d_]{2})$")
UNINTRODUCED = Rule(
    "a bare name",
    rf"[{PLAIN_SURNAMES}](?<![主擴緊誇紙\d]張)(?<![自所供已具指]陳)(?<![雲士員樹森]林)(?<![閃紅雙]黃)(?<![額顳頂枕肺]葉)(?<![感代致]謝)(?<![仰信依]賴)"
    rf"(?![述明稱報詞情燈線色東舊疸]|綜合|代謝|口長|.[區鄉鎮路街橋]|.字第){GIVEN}{GIVEN}",
    ["由林遠岫支付"],
    ["原告主張精神痛苦", "自陳高職畢業"],
)
_SEPARATOR = re.compile("[、及與和]")
_TAGGED_NAME = re.compile("[🄐-🅩]_*")
_MOST_NAMES = 300
_LONGEST_QUOTE = 200


def name_spans(text: str) -> list[Mask]:
    """(start, end, replacement) in the original text, in order and apart, for each name, id number and address."""
    judgment = Judgment(text)
    spans = find_masks(judgment.tagged, Masker(judgment).finders)
    return [(*judgment.cleaned.to_original(start, end), replacement) for start, end, replacement in spans]


class Masker:
    """Hides names in any part of one judgment. Parties become 〔P1〕, 〔D1〕 or 〔V1〕, and anyone else ○○○."""

    def __init__(self, judgment: Judgment) -> None:
        self._judgment = judgment
        others = {entry.name for entry in judgment.caption if len(entry.name) > 1 and not is_organisation(entry.name)}
        self.finders: list[Finder] = [self._parties, Names(others | _introduced(judgment.tagged), HIDDEN), _addresses]
        self.finders += [Matches(NUMBER_PLATE_OR_CONTACT, HIDDEN), Matches(UNINTRODUCED, HIDDEN)]
        self._cited: dict[tuple[int, int, str], Row] = {}

    def cite(self, finding: Finding[object]) -> Row:
        """A finding's offsets in the original text, its rule and its masked quote, as columns of `evidence`."""
        judgment, start, end = self._judgment, finding.start, finding.end
        if not (cited := self._cited.get(key := (start, end, finding.rule))):  # values often share a passage
            first, last = judgment.cleaned.to_original(start, end)
            end = min(end, start + _LONGEST_QUOTE)
            quote = masked_quote(judgment.text, self.finders, start, end, found_in=judgment.tagged)
            cited = self._cited[key] = {"start_offset": first, "end_offset": last, "rule": finding.rule, "quote": quote}
        return cited

    def _parties(self, tagged: str, start: int, end: int) -> Iterator[Mask]:
        for match in _TAGGED_NAME.finditer(tagged, start, end):
            party = self._judgment.by_tag[match[0][0]]
            if party.is_person or "即" in party.name:
                yield *match.span(), f"〔{party.role[0].upper()}{party.number}〕"


def _addresses(tagged: str, start: int, end: int) -> Iterator[Mask]:
    for match in HOUSE_NUMBER.finditer(tagged, start, end):
        street = _BEFORE_HOUSE_NUMBER.search(tagged, max(match.start() - 20, 0), match.start())
        yield (street or match).start(), match.end(), HIDDEN


def _introduced(tagged: str) -> set[str]:
    """The names that some word marks as a person's."""
    listed = (name for match in INTRODUCED.finditer(tagged) for name in _SEPARATOR.split(match["names"]))
    signed = list(SIGNED.finditer(tagged))
    candidates = dict.fromkeys([*filter(may_open_a_name, listed), *(match["person"] or "" for match in signed)])
    names = {leading_name(candidate, tagged) for candidate in list(candidates)[:_MOST_NAMES]}
    return {name for name in names | {match["officer"] for match in signed} if name and not is_mask(name)}
