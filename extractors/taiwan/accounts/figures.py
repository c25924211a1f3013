"""Every sum of money in a document, with what it seems to be for and the words around it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from extractors.taiwan.accounts.labels import NO_TOPIC, Word
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.taiwan.document.sections import Passage, Voice
from extractors.text.numerals import NUMBER_OPENERS, SUM, parse_int
from extractors.text.rules import Finding, Rule

AMOUNT = Rule(
    "accounts.amount",
    rf"{SUM.source}|(?<![\d,.第])(?P<bare>\d{{1,3}}(?:,\d{{3}})+|(?:(?<=[+＋=＝費用失金損資害修|│$])|(?<=[費用失金損資計]：))[1-9]\d{{2,7}}|[1-9]\d{{2,7}}(?=[+＋]|、[\d,]{{3,9}}元))"
    r"(?![\d年月日號頁]|[,.]\d)",
    ["30萬元", "1,000,000過高", "＝1200", "看護費：1200", "1200+", "1200、3400元"],
    ["第1,000號", "1,000.5", "費1000年"],
    opens_with=NUMBER_OPENERS,
)
CELL = Rule(
    "accounts.cell",
    rf"{AMOUNT.source}|(?<=[^\W\d第字國卷自至於年月_])(?P<cell>[1-9]\d{{2,7}})(?![\d年月日號頁條公分]|[,./-]\d)",
    ["30萬元", "助行器2300因傷"],
    ["國113年", "器112.5", "舊1000分之5"],
    opens_with=NUMBER_OPENERS,
)
BROKEN = Rule(
    "accounts.broken",
    "(?:[萬仟佰拾零]|新[臺台]幣)[\ue000-\uf8ff]$|/>$|(?:人民幣|美金|日[幣圓]|港幣|點)$",
    ["萬\ue001", "新台幣\ue001", '.GIF"/>', "人民幣", "日圓", "點"],
)
TOTAL = Rule(
    "accounts.total", r"(?:總額|以上|共|計)[^，。；\d]{0,14}$|[=＝]$", ["總額為", "以上為", "共", "合計", "＝"]
)
VERDICT = Rule(
    "accounts.verdict",
    r"(?P<rest>逾此|逾上|逾該|逾越|超過|其餘)"
    r"|(?P<no>不應准|不能准|不予准|無從准|無理由|無據|非有據|難認|難謂|尚難|礙難|駁回|不得請求|剔除|不可採|不足採|無可採|非可採|過高)"
    r"|(?P<yes>准許|有理由|有據|可採|適當|相當[，。]|為當|允當|正當|不爭執|照准|核屬必要)"
    r"|(?P<said>等語|云云|等情)",
    ["逾此部分", "為無理由", "應予准許", "尚屬相當。", "等語"],
    opens_with="逾超其不無非難尚礙駁剔過准有可適相為允正照核等云",
)
_BRACKET = re.compile("[（【〔｛「\\[）】〕｝」\\]。]")
_SUITS = re.compile("[反本]訴(?<!即反訴)")
_OPENING = "（【〔｛「["
_LINK = re.compile("整?[、及與和暨]、?|以及")
_GOES_ON = re.compile("[\ue000-\uf8ff][仟佰拾]|.{0,4}<img")
"""The rest of a sum, with a digit that an old font or a picture stands for."""
_MOST_TWD = 10**10
_MOST_PARTS = 16
_TO_LAST_PAUSE = re.compile(".*[，；：]")
_NO_OPENING = "，、；：）】」 "
_SHORTEST_LEAD, _LONGEST_LEAD = 5, 60

COURTS_SECTIONS = frozenset(("court", "agreed", "annex"))
COUNTERCLAIM = "counterclaim"
MIXED = "one sum for two heads"

Basis = Literal["label", "heading", "topic", "term", "none"]


@dataclass(eq=False, slots=True)
class Figure:
    text: str = field(repr=False)
    """The whole document's, tagged."""
    value: int
    start: int
    end: int
    section: Voice
    voice: Voice
    lead_start: int
    """Where the words that lead up to it start: after the sum before it, else at the start of the sentence."""
    trail_end: int = 0
    """Where the words after it end: at the next sum, else with the sentence."""
    label: str = NO_TOPIC
    basis: Basis = "none"
    """What gives it its label: words beside it, its item's heading, or the last cost spoken of. A term of
    a calculation has only the last of these, and seldom rightly."""
    word: Word | None = None
    item: int = 0
    """Figures under one heading share this number."""
    marks: list[str] = field(default_factory=list)
    """What its place says of it, such as that it is in brackets or is the total of its neighbours."""
    parts: "list[Figure]" = field(default_factory=list)
    """The neighbours that add up to it."""
    listed: "list[Figure]" = field(default_factory=list)
    """The list that it is in, itself included: `200萬元、150萬元`."""
    owners: tuple[Party, ...] = ()
    owned_by: str = ""
    """How the owners are known: see `find_owners`."""
    wording: list[str] | None = None
    """Its features for the scores, kept once made."""

    @property
    def is_named(self) -> bool:
        """Whether the words beside it plainly say what it is for."""
        return self.basis == "label" and self.word is not None and self.word.is_plain

    @property
    def is_broad(self) -> bool:
        return self.word is not None and self.word.is_broad and self.label == self.word.label

    @property
    def is_called_a_total(self) -> bool:
        return TOTAL.search(self.text, max(self.lead_start, self.start - 18), self.start) is not None

    def may_be_of(self, party: Party) -> bool:
        return not self.owners or party in self.owners

    def finding(self, value: int, rule: str) -> Finding[int]:
        """Its passage is the clause that holds the sum, from the one that names it."""
        first, end = (self.word.start, self.word.end) if self.word and self.basis == "label" else (self.start, self.end)
        earliest, first = max(self.lead_start, self.start - _LONGEST_LEAD), min(first, self.start)
        if pause := _TO_LAST_PAUSE.match(self.text, earliest, min(first, self.start - _SHORTEST_LEAD)):
            start = pause.end()
        else:
            start = earliest if earliest == self.lead_start else max(first, earliest)
        start = self.start - len(self.text[start : self.start].lstrip(_NO_OPENING))
        return Finding(value, start, max(end, self.end), rule)


def figures_in(judgment: Judgment, section: Passage) -> list[Figure]:
    """Not yet labelled."""
    figures = list(_written(judgment, section))
    _place(judgment.tagged, section, figures)
    if judgment.tagged.find("反訴", section.start, section.end) >= 0:
        turns = [match.start() for match in _SUITS.finditer(judgment.tagged, section.start, section.end)]
        for figure in figures:
            if (place := bisect_left(turns, figure.start)) and judgment.tagged[turns[place - 1]] == "反":
                figure.marks.append(COUNTERCLAIM)
    return figures


def _written(judgment: Judgment, section: Passage) -> Iterator[Figure]:
    text, previous = judgment.tagged, section.start
    is_one_voice = section.voice != "court"
    for match in (CELL if section.voice == "annex" else AMOUNT).finditer(text, section.start, section.end):
        start, end = match.span()
        value = parse_int(match["number"] or match[0])
        is_broken = (text[end - 1] == "萬" and _GOES_ON.match(text, end)) or BROKEN.search(text, start - 4, start)
        if value and value < _MOST_TWD and not is_broken:
            voice = section.voice if is_one_voice else judgment.voice_at(start)
            yield Figure(
                text, value, start, end, section.voice, voice, text.rfind("。", previous, start) + 1 or previous
            )
        previous = end


def _place(text: str, section: Passage, figures: list[Figure]) -> None:
    """Note each figure's list, its brackets and the verdict that follows it."""
    depth, position = 0, section.start
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        if figure.lead_start > position:
            depth = 0
        for bracket in _BRACKET.findall(text, figure.lead_start, figure.start):
            depth = depth + 1 if bracket in _OPENING else max(depth - 1, 0)
        position = figure.end
        limit = following.start if following else section.end
        stop = text.find("。", figure.end, limit)
        figure.trail_end = limit if stop < 0 else stop + 1
        figure.listed = figure.listed or [figure]
        if following and limit - figure.end < 4 and _LINK.fullmatch(text, figure.end, limit):
            following.listed = figure.listed
            figure.listed.append(following)
        if depth:
            figure.marks.append("bracket")
    verdict = "none"
    for figure in reversed(figures):
        if found := VERDICT.search(text, figure.end, figure.trail_end):
            verdict = found.lastgroup or "none"
        elif text[figure.trail_end - 1] == "。":
            verdict = "none"
        figure.marks.append(f"verdict {verdict}" if found else f"later {verdict}")


def _is_added_up(text: str, total: Figure, parts: list[Figure]) -> bool:
    if text[parts[0].end : parts[0].end + 1] in "+＋" or all("bracket" in part.marks for part in parts):
        return "×" not in text[parts[0].start : parts[-1].end + 1]
    if parts[0].start > total.start:
        return text.startswith(("：", "部分", "，", "。"), total.end) and all(
            part.label == total.label for part in parts
        )
    return total.is_called_a_total


def mark_totals(text: str, figures: list[Figure]) -> None:
    """Find the figures that are the sum of those just before or just after them."""
    sums = [0, *accumulate(figure.value for figure in figures)]
    places = {total: place for place, total in enumerate(sums)}
    for index, figure in enumerate(figures):
        first, last = places.get(sums[index] - figure.value, index), places.get(sums[index + 1] + figure.value, index)
        for low, high in ((first, index), (index + 1, last)) if first != last else ():
            if 2 <= high - low <= _MOST_PARTS and not figure.parts:
                parts = figures[low:high]
                if figure.value % 1000 == 0 and not _is_added_up(text, figure, parts):
                    continue  # round sums fit by chance
                figure.parts = parts
                kind = "one head" if {part.label for part in parts} == {figure.label} else "several heads"
                figure.marks.append(f"total of {kind}")
                for part in parts:
                    part.marks.append(f"part of {kind}")
