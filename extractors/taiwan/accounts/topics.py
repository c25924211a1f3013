"""What each figure is for: by the words beside it, else by its item's heading, else by the last cost spoken of."""

import re
from bisect import bisect_left
from itertools import pairwise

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
    ["健身房會費部分：", "會費新臺幣5", "會費共計5"],
)
TAKEN_OFF = Rule("accounts.taken_off", r"(?:扣除|扣抵|減去|受領|領取|領得|請領|獲賠)[^，。；]{0,20}$", ["扣除其已領之"])
_END_OF_NAME = re.compile("[，。；：、及（]")
_PAIRED = re.compile("[^，。；：]{0,4}?(?:[、及與暨和]|以及)[^，。；：、]{0,4}")
_CLAUSE_END = re.compile("[，。；：]")
_NEAR = _HEADING = 24
_SIGNS = "+＋-－—–"


def _topics(text: str, section: Passage, words: list[Word], end: int) -> list[tuple[Word, bool]]:
    """The words that may change the topic, and whether each heads an item. An item with no title is an empty word."""
    starts = [word.start for word in words]
    topics = [(word, False) for word in words if word.is_plain]
    items = {item.end() for item in ITEM.finditer(text, section.start, end + 1)}
    if section.voice == "annex" or text.find("編號", section.start, end + 1) >= 0:
        items.update(row.end() for row in ROW.finditer(text, section.start, end + 1))
    for first in items:
        stop = _CLAUSE_END.search(text, first, first + _HEADING)
        last = stop.start() if stop else first + _HEADING
        if amount := AMOUNT.search(text, first, last):
            last = amount.start()
        is_title = amount is not None or text.startswith("：", last)
        named = [w for w in words[bisect_left(starts, first) : bisect_left(starts, last)] if w.is_plain or is_title]
        if named:
            word = _decisive(text, named)
            topics.append((word._replace(start=named[-1].start), not _is_mixed(text, named)))
        elif title := TITLE.match(text, first):
            is_general = any(general in title[0] for general in ("賠償", "請求", "原告", "被告", "合計", "以上"))
            topics.append((Word(first, title.end() - 1, NO_TOPIC if is_general else "other", True), not is_general))
        else:
            topics.append((Word(first, first, NO_TOPIC, False), False))
    return sorted(topics, key=lambda topic: (topic[0].start, topic[1]))


def _decisive(text: str, words: list[Word]) -> Word:
    """Of the words of one phrase: the last (就醫交通費), but the first of a pair (醫療及交通費)."""
    word = next((word for word in reversed(words) if word.is_plain), words[-1])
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


def label_figures(text: str, section: Passage, figures: list[Figure]) -> None:
    words = find_words(text, section.start, figures[-1].trail_end)
    starts = [word.start for word in words]
    topics = _topics(text, section, words, figures[-1].start)
    topic: Word | None = None
    in_item: dict[tuple[int, int], str] = {}
    is_headed, item, position, used = False, section.start, 0, -1
    for figure in figures:
        while position < len(topics) and topics[position][0].start < figure.start:
            word, heads = topics[position]
            position += 1
            if word.start == word.end:
                is_headed = False
            elif heads or not is_headed or word.label in (*DEDUCTIONS, "solatium", NO_TOPIC):
                if heads or not topic or word.label != topic.label:
                    is_headed, item = heads, word.start
                topic = word
        near = max(figure.lead_start, figure.start - _NEAR, used + 1)
        if text.endswith("）", near, figure.start):  # 財物（衣物、手機）
            near = max(figure.lead_start, used + 1, text.rfind("（", figure.lead_start, figure.start) - _NEAR)
        near = max(near, text.rfind("，", near, figure.start - 7) + 1, text.rfind("；", near, figure.start) + 1)
        before = [word for word in words[bisect_left(starts, near) : bisect_left(starts, figure.start)] if word.label]
        if is_headed:
            before = [word for word in before if word.is_plain or word.label == PAID]
        last = figure.listed[-1]
        after = _named_after(text, last, words, bisect_left(starts, last.end))
        if after and not (before and before[-1].is_plain and figure.start - before[-1].end < 8):
            figure.word, figure.basis = after, "label"
            used = after.start if figure is last else used
        elif before:
            figure.word, figure.basis = _decisive(text, before), "label"
            if len(before) > 1 and len(figure.listed) == 1 and _is_mixed(text, before):
                figure.marks.append(MIXED)
            elif len(before) >= len(figure.listed) > 1 and _is_mixed(text, before):
                in_turn = [word for word in before if word.is_plain]
                if len(in_turn) == len(figure.listed):  # 醫療費、交通費各500元、300元
                    for member, word in zip(figure.listed, in_turn, strict=True):
                        member.word, member.basis = word, "label"
        elif figure.word:
            pass
        elif figure is not figure.listed[0]:
            figure.word, figure.basis = figure.listed[0].word, figure.listed[0].basis
        elif (
            not is_headed
            and "bracket" not in figure.marks
            and not (topic and topic.label in ("funeral", "property"))
            and (cost := UNKNOWN_COST.match(text, figure.lead_start, figure.start))
        ):
            figure.word, figure.basis = Word(*cost.span(), "other", True), "topic"
        elif topic and topic.label:
            figure.word, figure.basis = topic, "heading" if is_headed else "topic"
        figure.label = figure.word.label if figure.word else NO_TOPIC
        if figure.basis != "label" and figure.label in (INSURANCE, NO_TOPIC) and PAYS.search(text, near, figure.start):
            figure.label = PAID if figure.label else NO_TOPIC
        if is_headed and figure.label not in DEDUCTIONS:
            figure.label = in_item.setdefault((item, figure.value), figure.label)
        if figure.basis != "label" and (text[figure.start - 1] in _SIGNS or text[figure.end : figure.end + 1] in "+＋"):
            figure.basis = "term"
        if figure.basis != "label" and figure.label not in DEDUCTIONS and TAKEN_OFF.search(text, near, figure.start):
            figure.marks.append("taken off")
            figure.label = figure.label or PAID
        if figure.basis == "label" and figure.word and not is_headed and "bracket" not in figure.marks:
            item = item if topic and topic.label == figure.label else figure.start
            topic = figure.word
        if is_headed and topic and figure.label != topic.label:
            figure.marks.append("off topic")
        figure.item = item
    _mark_places(figures)


def _named_after(text: str, figure: Figure, words: list[Word], index: int) -> Word | None:
    """`5,000元之就醫交通費`."""
    if not text.startswith(("之", "的"), figure.end) and not (index < len(words) and words[index].start == figure.end):
        return None
    stop = _END_OF_NAME.search(text, figure.end, figure.end + 14)
    end = min(stop.start() if stop else figure.end + 14, figure.trail_end)
    named = [word for word in words[index : index + 4] if word.start < end and word.label]
    if not named or (end == figure.trail_end and not stop):
        return None
    return _decisive(text, named)


def _mark_places(figures: list[Figure]) -> None:
    open_figures = [figure for figure in figures if "bracket" not in figure.marks]
    for earlier, later in pairwise([None, *open_figures, None]):
        if not (earlier and later and earlier.item == later.item):
            if earlier:
                earlier.marks.append("last")
            if later:
                later.marks.append("first")
