"""Word's automatic list numbers, which a file keeps apart from its text. They are all that divides numbered claims."""

import re
import string
from collections import defaultdict
from typing import Any, NamedTuple

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PLAIN_DIGITS = "一二三四五六七八九十"
_COUNTING = {
    "chineseCounting": _PLAIN_DIGITS,
    "japaneseCounting": _PLAIN_DIGITS,
    "taiwaneseCounting": _PLAIN_DIGITS,
    "ideographDigital": _PLAIN_DIGITS,
    "chineseLegalSimplified": "壹贰叁肆伍陆柒捌玖拾",
    "ideographLegalTraditional": "壹貳參肆伍陸柒捌玖拾",
}
_SIGNS = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "lowerLetter": string.ascii_lowercase,
    "upperLetter": string.ascii_uppercase,
}
_LONGEST_PATTERN = 40


class _Level(NamedTuple):
    start: int
    form: str
    pattern: str
    """As in `%1.%2`, where each number is a level, from 1."""


class Numbering:
    """Give it the body's paragraphs in their order."""

    def __init__(self, numbering: Any, styles: Any) -> None:
        self._levels = {
            definition.get(f"{W}abstractNumId"): _levels_in(definition)
            for definition in numbering.iter(f"{W}abstractNum")
        }
        self._lists = {each.get(f"{W}numId"): each for each in numbering.iter(f"{W}num")}
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._begun: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def label(self, paragraph: Any) -> str:
        """What Word shows before the paragraph; nothing for a bullet."""
        style = self._styles.get(_value(paragraph, "pPr/pStyle"), paragraph)
        list_id = _value(paragraph, "pPr/numPr/numId") or _value(style, "pPr/numPr/numId")
        if list_id not in self._lists:
            return ""
        depth = int(_value(paragraph, "pPr/numPr/ilvl") or _value(style, "pPr/numPr/ilvl") or 0)
        definition, levels = self._begun.get(list_id) or self._begin(list_id)
        if depth not in levels:
            return ""
        counts = {above: count for above, count in self._counts[definition].items() if above <= depth}
        counts[depth] = counts.get(depth, levels[depth].start - 1) + 1
        self._counts[definition] = counts
        if levels[depth].form in ("bullet", "none"):
            return ""
        shown = {f"%{at + 1}": _spelled(counts.get(at, level.start), level.form) for at, level in levels.items()}
        return re.sub(r"%\d", lambda mark: shown.get(mark[0], ""), levels[depth].pattern) + " "

    def _begin(self, list_id: str) -> tuple[str, dict[int, _Level]]:
        """Lists of one definition count on from each other, unless the new one says where it starts."""
        entry = self._lists[list_id]
        definition = _value(entry, "abstractNumId")
        for override in entry.iter(f"{W}lvlOverride"):
            if start := _value(override, "startOverride"):
                self._counts[definition][int(override.get(f"{W}ilvl", 0))] = int(start) - 1
        self._begun[list_id] = definition, self._levels.get(definition, {}) | _levels_in(entry)
        return self._begun[list_id]


def _levels_in(element: Any) -> dict[int, _Level]:
    return {
        depth: _Level(
            int(_value(level, "start") or 0), _value(level, "numFmt"), _value(level, "lvlText")[:_LONGEST_PATTERN]
        )
        for level in element.iter(f"{W}lvl")
        if 0 <= (depth := int(level.get(f"{W}ilvl", 0))) < 9
    }


def _value(element: Any, path: str) -> str:
    found = element.find("/".join(W + name for name in path.split("/")))
    return "" if found is None else str(found.get(f"{W}val", ""))


def _spelled(number: int, form: str) -> str:
    if (digits := _COUNTING.get(form.removesuffix("Thousand"))) and 0 < number < 100:
        tens, units = divmod(number, 10)
        return (
            (digits[tens - 1] if tens > 1 else "") + (digits[9] if tens else "") + (digits[units - 1] if units else "")
        )
    signs = _SIGNS.get(form.removesuffix("Chinese"), "")
    return signs[number - 1] if 0 < number <= len(signs) else str(number)
