"""What each figure is for: by the words beside it, else by its item's heading, else by the last cost spoken of."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from extractors.taiwan.accounts.figures import AMOUNT, MIXED, Figure
from extractors.taiwan.accounts.labels import (
    DEDUCTIONS,
    INSURANCE,
    NO_TOPIC,
    PAID,
    PAYS,
    UNKNOWN_COST,
    Word,
    find_words,
)
from extractors.taiwan.accounts.needs import NEEDS, narrow_needs
from extractors.taiwan.document.sections import ITEM_SIGNS, Passage
from extractors.text.rules import Rule

ITEM = Rule(
    "accounts.item",
    rf"[{ITEM_SIGNS}]|（[\d一二三四五六七八九十]{{1,2}}）|(?<=[。：；）])[\d一二三四五六七八九十]{{1,2}}[.、](?!\d)",
    ["⒉", "（二）", "。3."],
    ["。3.5"],
    opens_with=ITEM_SIGNS + "（0-9一二三四五六七八九十",
)
ROW = Rule(
    "accounts.row",
    r"(?<![\d,.第])\d{1,2}(?=[^\W\d年月日時分個次天歲元萬千百號頁人週][一-鿿]{1,14}(?:\d|（))",
    ["。2交通費405", "3看護費（一個月）"],
    ["第2交通費405", "2個月共400"],
    opens_with="0-9",
)
TITLE = Rule(
    "accounts.title",
    r"[^，。；：]{0,22}?(?:費用?|損失|損害|支出)(?:部[分份]|新[臺台]幣|共?計?)(?:：|\d)",
    ["健身房會費部分：", "會費新臺幣5", "會費共計5", "旅遊損失5", "旅遊損害5", "旅遊支出5"],
)
TAKEN_OFF = Rule("accounts.taken_off", r"(?:扣除|扣抵|減去|受領|領取|領得|請領|獲賠)[^，。；]{0,20}$", ["扣除其已領之"])
IS_DUE = Rule(
    "accounts.is_due",
    r"(?:請求|應(?:連帶)?(?:負擔|賠償))(?:(?!扣|抵)[^，。；]){0,12}[金數]額[，即應合共計]{0,3}為(?:新[臺台]幣)?$",
    ["得請求之金額為", "應連帶賠償之數額應為新臺幣", "應負擔之賠償金額為"],
    ["請求扣除之金額為", "請求抵銷之金額為"],
)
_END_OF_NAME = re.compile("[，。；：、及（）+＋]")
_PAIRED = re.compile("[^，。；：]{0,4}?(?:[、及與暨和]|以及)[^，。；：、]{0,4}")
_CLAUSE_END = re.compile("[，。；：]")
_NEAR, _HEADING, _NAME, _REACH = 24, 24, 14, 900
_NEXT_TERM = ("）+", "）＋", "）、")
_SIGNS = "+＋-－—–"
_RUNS_OF_SIGNS = "①⑴⒈⓵❶➀➊㈠㊀\ue000"
_GENERAL = ("賠償", "請求", "原告", "被告", "合計", "以上")


class _Turn(NamedTuple):
    """A place where the topic may change."""

    start: int
    word: Word | None
    """None where an item with no title begins."""
    is_heading: bool


def label_figures(text: str, section: Passage, figures: list[Figure]) -> None:
    words = [word for span in _near(section, figures) for word in find_words(text, *span)]
    starts = [word.start for word in words]
    turns = [_Turn(word.start, word, False) for word in words if word.is_plain]
    turns += _headings(text, section, words, starts, figures[-1].start + 1)
    turns.sort(key=lambda turn: (turn.start, turn.is_heading), reverse=True)
    topic: Word | None = None
    in_item: dict[tuple[int, int], str] = {}
    is_headed, item, used = False, section.start, 0
    for previous, figure in zip([None, *figures], figures, strict=False):
        while turns and turns[-1].start < figure.start:
            start, word, is_heading = turns.pop()
            if word is None:
                is_headed = False
            elif topic and topic.is_broad and word.label in NEEDS and not is_heading:
                is_headed, item, topic = (is_headed, item, topic) if word.label == topic.label else (False, start, word)
            elif is_heading or not is_headed or word.label in (*DEDUCTIONS, "solatium", NO_TOPIC):
                if is_heading or not topic or word.label != topic.label:
                    is_headed, item = is_heading, start
                topic = word
        near = _lead(text, figure, used)
        before = words[bisect_left(starts, near) : bisect_left(starts, figure.start)]
        before = before and [word for word in before if word.label]
        if before and is_headed:
            before = [
                w for w in before if w.is_plain or w.label == PAID or (text[near] == "、" and w.end == figure.start)
            ]
        after = _named_after(text, figure.listed[-1], words, starts)
        if after and not (before and before[-1].is_plain and figure.start - before[-1].end < 8):
            figure.word, figure.basis = after, "label"
            used = after.end if figure is figure.listed[-1] else used
        elif before:
            _name(text, figure, before)
        elif previous and previous.word and section.voice == "annex" and not text[previous.end : figure.start].strip():
            figure.word, figure.basis = previous.word, "heading"  # the next cell of its row
        elif not figure.word:
            is_listed = (
                previous is not None
                and previous.word is not None
                and previous.word.start == item
                and previous.end == figure.lead_start
            )
            _inherit(text, figure, topic, is_headed=is_headed, is_listed=is_listed)
        _refine(text, figure, near)
        if is_headed and topic and figure.label not in DEDUCTIONS:
            figure.label = in_item.setdefault((item, figure.value), figure.label)
            figure.marks += ["off topic"] if figure.label != topic.label else []
        elif figure.basis == "label" and not is_headed and "bracket" not in figure.marks:
            item = item if topic and topic.label == figure.label else figure.start
            topic = figure.word
        figure.item = item
    narrow_needs(text, figures, words)
    _mark_places(figures)


def _near(section: Passage, figures: list[Figure]) -> list[tuple[int, int]]:
    """The stretches in which a word can bear on a figure. The rest is about liability, and much the longer."""
    spans: list[tuple[int, int]] = []
    for figure in figures:
        start = figure.start - _REACH
        spans.append((spans.pop()[0] if spans and start <= spans[-1][1] else start, figure.end + _NAME))
    return [(max(start, section.start), min(end, section.end)) for start, end in spans]


def _headings(text: str, section: Passage, words: list[Word], starts: list[int], end: int) -> Iterator[_Turn]:
    """Where items begin. One that is numbered in a new way lies inside the one before, and shares its heading."""
    items = {item.end(): _numbering(item[0]) for item in ITEM.finditer(text, section.start, end)}
    if section.voice == "annex" or text.find("編號", section.start, end) >= 0:
        items = dict.fromkeys((row.end() for row in ROW.finditer(text, section.start, end)), "row") | items
    outline: list[str] = []
    headed_at = 0
    for first, numbering in sorted(items.items()):
        outline[outline.index(numbering) if numbering in outline else len(outline) :] = [numbering]
        is_inside = 0 < headed_at < len(outline)
        stop = _CLAUSE_END.search(text, first, first + _HEADING)
        last = stop.start() if stop else first + _HEADING
        named = words[bisect_left(starts, first) : bisect_left(starts, last)]
        if named and (amount := AMOUNT.search(text, first, last)):
            named = [word for word in named if word.start < amount.start()]
        elif not text.startswith("：", last):
            named = [word for word in named if word.is_plain]
        word = _decisive(text, named) if named else None
        if is_inside and (word is None or word.label == "other"):
            continue
        if word:
            turn = _Turn(named[-1].start, word, bool(word.label) and not _is_mixed(text, named))
        elif title := TITLE.match(text, first):
            is_general = any(general in title[0] for general in _GENERAL)
            turn = _Turn(first, Word(first, title.end() - 1, NO_TOPIC if is_general else "other", True), not is_general)
        else:
            turn = _Turn(first, None, False)
        is_broad = word is not None and text.startswith(("生活", "增加", "其他", "財產"), word.start)
        headed_at = len(outline) if turn.is_heading and not is_broad else 0
        yield turn


@lru_cache(maxsize=256)
def _numbering(sign: str) -> str:
    """The same for the signs of one series, such as ⒈ and ⒉."""
    if len(sign) == 1:
        return _RUNS_OF_SIGNS[bisect_right(_RUNS_OF_SIGNS, sign) - 1]
    return sign[-1] + ("1" if sign[-2].isdecimal() else "一")


def _lead(text: str, figure: Figure, used: int) -> int:
    """Where the words that may name a figure start."""
    if text.startswith("（", figure.lead_start) and text.endswith(_NEXT_TERM, 0, figure.start):
        return figure.start  # 500元（醫療費）＋300元: the brackets name the sum before
    earliest = used if used > figure.lead_start else figure.lead_start
    near = earliest if figure.start - earliest < _NEAR else figure.start - _NEAR
    if text.endswith("）", near, figure.start):  # 財物（衣物、手機）
        near = max(earliest, text.rfind("（", earliest, figure.start) - _NEAR)
    return max(near, text.rfind("，", near, figure.start - 7) + 1, text.rfind("；", near, figure.start) + 1)


def _name(text: str, figure: Figure, before: list[Word]) -> None:
    figure.word, figure.basis = _decisive(text, before), "label"
    if len(before) > 1 and _is_mixed(text, before):
        in_turn = [word for word in before if word.is_plain]
        if len(figure.listed) == 1:
            figure.marks.append(MIXED)
        elif len(in_turn) == len(figure.listed):  # 醫療費、交通費各500元、300元
            for member, word in zip(figure.listed, in_turn, strict=True):
                member.word, member.basis = word, "label"


def _inherit(text: str, figure: Figure, topic: Word | None, *, is_headed: bool, is_listed: bool) -> None:
    """`is_listed`: it follows the sum that its item opens with, so that the item is a list and has no one heading."""
    is_a_fee = topic and topic.label in ("funeral", "property") and not text.endswith("損失", 0, figure.start)
    is_a_part = (is_headed and not is_listed) or "bracket" in figure.marks or is_a_fee
    if figure is not figure.listed[0]:
        figure.word, figure.basis = figure.listed[0].word, figure.listed[0].basis
    elif not is_a_part and (cost := UNKNOWN_COST.match(text, figure.lead_start, figure.start)):
        figure.word, figure.basis = Word(*cost.span(), "other", True), "topic"
    elif topic and topic.label:
        figure.word, figure.basis = topic, "heading" if is_headed else "topic"


def _refine(text: str, figure: Figure, near: int) -> None:
    figure.label = figure.word.label if figure.word else NO_TOPIC
    if figure.basis == "label":
        return
    if figure.label in DEDUCTIONS and IS_DUE.search(text, near, figure.start):
        figure.label = NO_TOPIC
    if figure.label == INSURANCE and PAYS.search(text, near, figure.start):
        figure.label = PAID
    if text[figure.start - 1] in _SIGNS or text[figure.end : figure.end + 1] in "+＋":
        figure.basis = "term"
    elif figure.label not in DEDUCTIONS and TAKEN_OFF.search(text, near, figure.start):
        figure.marks.append("taken off")


def _decisive(text: str, words: list[Word]) -> Word:
    """Of the words of one phrase: the last (就醫交通費), but the first of a pair (醫療及交通費)."""
    if len(words) == 1:
        return words[0]
    word = next((word for word in reversed(words) if word.is_plain), words[-1])
    if word.is_broad:
        narrower = (w for w in reversed(words) if w.label in NEEDS and (w.is_plain or w.start > word.start))
        word = next((w for w in narrower if not w.is_broad), word)
    if paid := next((w for w in words if w.label == PAID and 0 <= word.start - w.end <= 3), None):  # 已賠償殯葬費
        return word if word.label == INSURANCE else paid
    for earlier in reversed(words[: words.index(word)]):
        gap = text[earlier.end : word.start]
        if len(gap) > 8 or "，" in gap:
            break
        outranks = earlier.label in (INSURANCE, "solatium", "lost_capacity", "funeral") and word.label != "solatium"
        if (outranks and word.label != INSURANCE and "、" not in gap) or (word.label == "other" and "及" in gap):
            word = earlier
    return word


def _is_mixed(text: str, words: list[Word]) -> bool:
    """Whether one phrase names two heads: 醫療及交通費."""
    return any(
        first.label != second.label
        and second.is_plain
        and (first.is_plain or second.start - first.end == 1)
        and {first.label, second.label}.isdisjoint(("other", NO_TOPIC, *DEDUCTIONS))
        and _PAIRED.fullmatch(text, first.end, second.start)
        for first, second in pairwise(words)
    )


def _named_after(text: str, figure: Figure, words: list[Word], starts: list[int]) -> Word | None:
    """`5,000元之就醫交通費`, or `5,000元（交通費）`."""
    index, end = bisect_left(starts, figure.end), figure.end
    if index == len(starts) or starts[index] > end + _NAME or (starts[index] > end and text[end] not in "之的（精"):
        return None
    stop = _END_OF_NAME.search(text, end + 1, min(end + _NAME, figure.trail_end))
    if (text[end] == "（" and not (stop and stop[0] == "）")) or (not stop and end + _NAME >= figure.trail_end):
        return None
    named = [
        word for word in words[index : index + 4] if word.start < (stop.start() if stop else end + _NAME) and word.label
    ]
    if text[end] == "（":
        named = [word for word in named if word.is_plain]
    return _decisive(text, named) if named else None


def _mark_places(figures: list[Figure]) -> None:
    open_figures = [figure for figure in figures if "bracket" not in figure.marks]
    for earlier, later in pairwise([None, *open_figures, None]):
        if not (earlier and later and earlier.item == later.item):
            if earlier:
                earlier.marks.append("last")
            if later:
                later.marks.append("first")
