"""A judgment or complaint, parsed once for every later stage. All offsets are into the cleaned text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from extractors.taiwan.document.caption import CaptionEntry, read_caption
from extractors.taiwan.document.parties import DEFENDANT, PLAINTIFF, TAG, VICTIM, Party, Role, find_parties, tag
from extractors.taiwan.document.sections import Passage, Voice, split_sections, split_voices
from extractors.taiwan.document.spelling import modernise
from extractors.taiwan.document.stray_names import find_stray_names
from extractors.taiwan.document.victims import find_victims
from extractors.text.cleaning import Cleaned, clean
from extractors.text.numerals import parse_int
from extractors.text.rules import Rule

_COUNT = r"(?:等?[\d二三四五六七八九十兩]{1,2}[人位名]|等人?)?"
_AND = r"(?:[、及與和暨]|以及)"
MENTION = Rule(
    "mention",
    rf"(?P<named>(?:原告)?{PLAINTIFF}(?:{_AND}?(?:原告)?{PLAINTIFF})*+{_COUNT}"
    rf"|(?:反訴原告|被告)?{DEFENDANT}(?:{_AND}?(?:被告)?{DEFENDANT})*+{_COUNT}"
    rf"|(?:被害人|死者)?{VICTIM}(?:{_AND}{VICTIM})*+)"
    rf"|(?P<defendant>(?:反訴原告|被告){_COUNT})"
    rf"|(?P<plaintiff>(?:反訴被告|(?:其[餘他])?原告){_COUNT})"
    r"|(?P<victim>被害人|死者)",
    ["原告🄰__、🄱__等2人", "被告", "其餘原告"],
    opens_with="原被反其死🄐-🅩",
)
BROKEN_NUMBER = Rule(
    "number broken by a line's indent",
    r"(?<=\d)\s(?=\s++\d)",
    ["1,5    00,000元", "1  13年"],
    ["300,000 200,000", "1 300,000元"],
)
_LONGEST_SENTENCE = 1500
_HEADCOUNT = re.compile(r"([\d二三四五六七八九十兩]{1,2})[人位名]$")
_LIST = re.compile(f"{PLAINTIFF}(?:{_AND}(?:原告)?{PLAINTIFF})++")


class Mention(NamedTuple):
    """A name, a list of names, or a bare 原告, 被告 or 被害人, which stands for everyone in that role."""

    start: int
    end: int
    role: Role
    parties: tuple[Party, ...]
    """In the order written."""
    named: bool


class Judgment:
    def __init__(self, original: str, *, is_complaint: bool = False) -> None:
        self.is_complaint = is_complaint
        self.cleaned = _clean(original)
        self.text = self.cleaned.text
        self.sections = split_sections(self.cleaned, is_complaint=is_complaint)
        """The document's parts, by their headings."""
        self._section_ends = [section.end for section in self.sections[:-1]]
        self.caption_end = caption_end = next((end for _, end in self.section_spans("caption")), 0)
        self.caption: list[CaptionEntry] = read_caption(self.cleaned, caption_end)
        """Everyone in the caption, agents included."""
        parties = find_parties(self.caption, self.text[:caption_end], self.text[caption_end:])
        self.plaintiffs = [party for party in parties if party.role == "plaintiff"]
        self.human_plaintiffs = tuple(party for party in self.plaintiffs if party.is_person)
        """Only these can claim a solatium."""
        self.defendants = [party for party in parties if party.role == "defendant"]
        tagged = tag(TAG.sub("□", self.text), parties)  # a tag's character in the text must not pass for a name
        for name, party in find_stray_names(tagged, self.cleaned, self.plaintiffs).items():
            party.aliases.append(name)
            tagged = tag(tagged, [party])
        self.victims = find_victims(tagged) if self.speaks_of_death else []
        """The dead who are named, the most spoken of first."""
        self.tagged = tag(tagged, self.victims)
        """`text` with tags for the names of the parties and the dead, at the same offsets."""
        self.by_tag = {party.tag: party for party in parties + self.victims}
        self._meanings: dict[str, tuple[Role, tuple[Party, ...], bool]] = {}

    @cached_property
    def modern(self) -> str:
        """`tagged` in today's spelling, at the same offsets. For wordings only: its sums have lost their values."""
        return modernise(self.tagged)

    @cached_property
    def speaks_of_death(self) -> bool:
        return any(word in self.text for word in ("死亡", "致死", "不治", "身亡", "過世"))

    @cached_property
    def passages(self) -> list[Passage]:
        """The sections, with the court's own cut where it quotes the law or reports what a party says."""
        return split_voices(self.tagged, self.sections)

    def spans(self, *voices: Voice) -> list[tuple[int, int]]:
        """Where these voices speak, in order."""
        return [(passage.start, passage.end) for passage in self.passages if passage.voice in voices]

    def section_spans(self, *voices: Voice) -> list[tuple[int, int]]:
        """The sections under these voices' headings, whole, with whatever they quote."""
        return [(section.start, section.end) for section in self.sections if section.voice in voices]

    def first_section(self, voice: Voice) -> Passage | None:
        return next((section for section in self.sections if section.voice == voice), None)

    def voice_at(self, offset: int) -> Voice:
        return self.passages[bisect_right(self._passage_ends, offset)].voice

    def section_at(self, offset: int) -> Passage:
        return self.sections[bisect_right(self._section_ends, offset)]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        """The span between full stops, inside one section and of bounded length."""
        section = self.section_at(offset)
        first = section.start if offset - section.start < _LONGEST_SENTENCE else offset - _LONGEST_SENTENCE
        last = section.end if section.end - offset < _LONGEST_SENTENCE else offset + _LONGEST_SENTENCE
        return self.text.rfind("。", first, offset) + 1 or first, self.text.find("。", offset, last) + 1 or last

    def mentions(self, start: int, end: int) -> Iterator[Mention]:
        for match in MENTION.finditer(self.tagged, start, end):
            if not (meaning := self._meanings.get(match[0])):
                meaning = self._meanings[match[0]] = self._meaning(match)
            yield Mention(match.start(), match.end(), *meaning)

    def named_in(self, tagged: str) -> tuple[Party, ...]:
        """Those whose tags stand in a piece of the tagged text, in order and once each."""
        return tuple(self.by_tag[found] for found in dict.fromkeys(TAG.findall(tagged)))

    @cached_property
    def _passage_ends(self) -> list[int]:
        return [passage.end for passage in self.passages[:-1]]

    def _meaning(self, mention: re.Match[str]) -> tuple[Role, tuple[Party, ...], bool]:
        is_counted = mention[0][-1] in "人位名"
        if mention["named"]:
            parties = self.named_in(mention[0])
            role = parties[0].role
            return role, self._group(parties, mention[0]) if role == "plaintiff" and is_counted else parties, True
        if mention["plaintiff"]:
            group = self._group((), mention[0]) if is_counted else ()
            return "plaintiff", group or tuple(self.plaintiffs), bool(group)
        if mention["defendant"]:
            return "defendant", tuple(self.defendants), False
        return "victim", tuple(self.victims), False

    def _group(self, named: tuple[Party, ...], written: str) -> tuple[Party, ...]:
        """Whom `原告🄱__等3人` or `原告3人` stands for: a list of that length which the text gives somewhere."""
        count = _HEADCOUNT.search(written)
        size = parse_int(count[1]) if count else None
        everyone = tuple(self.plaintiffs)
        if size == len(named) or (size is None and len(named) != 1):
            return named
        if size == len(everyone):
            return everyone if named else ()
        fitting = (group for group in self._lists if size in (None, len(group)) and set(named) <= set(group))
        in_caption = everyone[named[0].number - 1 :][:size] if named else ()
        return next(fitting, in_caption if size in (None, len(in_caption)) else named)

    @cached_property
    def _lists(self) -> list[tuple[Party, ...]]:
        """The lists of plaintiffs in the reasons, then those in the ruling."""
        found = sorted(_LIST.finditer(self.tagged), key=lambda match: self.section_at(match.start()).voice == "ruling")
        lists = dict.fromkeys(self.named_in(match[0]) for match in found)
        return [group for group in lists if len(group) > 1]


@lru_cache(maxsize=1)  # an appeal is read once more, after it is found to be out of scope
def parse(original: str, *, is_complaint: bool) -> Judgment:
    return Judgment(original, is_complaint=is_complaint)


def _clean(original: str) -> Cleaned:
    """Where the line breaks have been stripped, their indents remain, and must not part a number."""
    if "\n" in original or "\r" in original:
        return clean(original)
    return replace(clean(BROKEN_NUMBER.pattern.sub("\n", original)), original=original)
