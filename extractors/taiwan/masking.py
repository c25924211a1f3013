"""Where a text names a person, or gives a number or address that could lead to one."""

import re
from collections.abc import Iterator

from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.names import SURNAMES, is_mask, is_organisation
from extractors.text.masking import EMAIL, Finder, Mask, Matches, Names, find_masks, masked_quote
from extractors.text.names.finder import find_names, is_ordinary, short_forms
from extractors.text.names.foreign import foreign_names
from extractors.text.rules import Finding, Rule
from warehouse.schema.table import Row

HIDDEN = "○○○"

SIGNED = Rule(
    "a signature",
    r"官(?:(?<=法官)|(?<=書記官))(?P<name>[一-鿿]{2,4}?)(?=以上|[上右][為列]|正本|法官|[如附]|$)",
    ["法官林遠岫以上正本", "書記官林遠岫", "法官林遠岫右為正本", "法官林遠岫正本", "法官林遠岫法官", "法官林遠岫附表"],
)
_DASH = "[-－–—─]"
_PLATE_PART = "[A-Z\\d○一二三四五六七八九]"
NUMBER_PLATE_OR_CONTACT = Rule(
    "id, account or telephone number, plate or e-mail",
    r"(?P<cue>(?:[帳卡證]號|帳戶|電話|手機|護照|病歷號|(?<![牌車])號碼|統一編號)(?:號?碼)?[為：（]{0,2})"
    rf"[A-Z]{{0,2}}\d(?:(?:{_DASH}|[ .）])?\d){{5,}}+(?![,元])"
    rf"|[A-Za-z]{_DASH}?[12A-D89](?:[ .-]?\d){{8}}(?![\d元])"
    rf"|(?<![\d,])(?<!\d\.)(?:0|886{_DASH}?)[2-9](?:(?:{_DASH}|[ .）])?\d){{7,8}}(?![\d,元])"
    rf"|(?<![\d,第])(?<!\d\.)(?:\d{{11,}}+|\d{{4}}(?:[ -]\d{{4}}){{3}})(?![,元=＝])"
    rf"|{EMAIL}",
    [
        *("帳號：012-3456789", "帳戶1234567", "電話23456789", "手機912345678", "護照AB1234567", "病歷號1234567"),
        *("保單號碼1234567", "統一編號12345678", "電話2345 6789", "A123456789", "0912-345-678", "02）2345 6789"),
        *("886-912345678", "001234567890123", "4000 0000 0000 0001", "yuanxiu@example.com"),
    ],
    ["1,000,000元", "15.03456789", "字第11200123456號", "醫療費500-1000"],
    opens_with="a-zA-Z0-9._\\-帳卡證電手護病號統",
)
PLATE = Rule(
    "plate",
    rf"(?P<cue>(?:車牌|車號|牌照|牌號)(?:號?碼|號)?[為：（]{{0,2}})(?:{_PLATE_PART}{{2,4}}{_DASH}{_PLATE_PART}{{2,4}}|[A-Z\d]{{5,7}})"
    rf"|(?<![A-Z\d])(?:(?:[A-Z]{{2,3}}|[A-Z]\d|\d[A-Z]){_DASH}\d{{3,4}}|\d{{3,4}}{_DASH}(?:[A-Z][A-Z\d]{{1,2}}|\d[A-Z]))(?![A-Za-z\d])",
    [
        "車牌號碼：Z四－一二三○",
        "車號ZZQ1234",
        "牌照號ZZ1234",
        "牌號ZZ1234",
        "ZZQ-1234",
        "Z9-1234",
        "9Z-1234",
        "1234-ZZ",
        "1234-9Z",
    ],
    ["（500-1000）機車", "COVID-19"],
    opens_with="A-Z0-9車牌",
)
HOUSE_NUMBER = Rule(
    "house number",
    r"[路街道村里鄰](?:[\d一二三四五六七八九]段)?(?:\d{1,4}[巷弄]){0,2}\d{1,4}(?:[之-]\d{1,3})?號(?:\d{1,2}樓)?(?:之\d{1,3})?",
    ["幸福路1段23號4樓"],
    ["國道號誌"],
)
_BEFORE_HOUSE_NUMBER = re.compile(r"(?:[^\W\d]{2}[市縣][^，。；：、（）_]{0,16}|[^\W\d_]{2})$")
_FIGURES = re.compile("[0-9@][0-9 .）A-Za-z－–—─-]{3}")
_PLATE_SIGN = re.compile("[A-Z牌號]")
_TAGGED_NAME = re.compile("[🄐-🅩]_*")
_LEAST_CHANCE = 0.5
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
        names = _names(judgment)
        self._hidden_tags = {
            tag: f"〔{party.role[0].upper()}{party.number}〕"
            for tag, party in judgment.by_tag.items()
            if (party.is_person or "即" in party.name)
            and (party.role != "victim" or party.name in names or is_mask(party.name) or not is_ordinary(party.name))
        }
        tagged = {judgment.by_tag[tag].name for tag in self._hidden_tags}
        self._others = Names(sorted(name for name in names - tagged if not is_mask(name)), HIDDEN)
        self.finders: list[Finder] = [self._parties, self._other_people, _addresses]
        self.finders += [Matches(NUMBER_PLATE_OR_CONTACT, HIDDEN, _FIGURES), Matches(PLATE, HIDDEN, _PLATE_SIGN)]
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
            if label := self._hidden_tags.get(match[0][0]):
                yield *match.span(), label

    def _other_people(self, _: str, start: int, end: int) -> Iterator[Mask]:
        """Looks in the text itself, where a tag may cover only a part of a name."""
        return self._others(self._judgment.text, start, end)


def _addresses(tagged: str, start: int, end: int) -> Iterator[Mask]:
    for match in HOUSE_NUMBER.finditer(tagged, start, end):
        street = _BEFORE_HOUSE_NUMBER.search(tagged, max(match.start() - 20, 0), match.start())
        yield (street or match).start(), match.end(), HIDDEN


def _names(judgment: Judgment) -> set[str]:
    """The people in the caption and outside it, and other spellings of the parties' names."""
    text = judgment.text
    listed = {
        entry.name
        for entry in judgment.caption
        if len(entry.name) > 1 and not is_organisation(entry.name) and not is_ordinary(entry.name)
    }
    names = {*listed, *find_names(text, listed, SURNAMES, _LEAST_CHANCE), *foreign_names(text, judgment.caption_end)}
    names.update(each["name"] for each in SIGNED.finditer(text) if not is_ordinary(each["name"][:2]))
    for party in judgment.by_tag.values():
        names.update(short_forms(text, party.name) if party.is_person else ())
    return names
