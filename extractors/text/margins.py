"""What a copy of a court's PDF carries from the margins: a number on every line, and one on every page.

A number counts as a line's only where the count runs from the top of the document, so lists and tables keep theirs.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

Span = tuple[int, int]

_OPENING = 4000
"""Characters enough for the first page."""
_HEADING_LINES = 6
"""May stand above the first numbered line."""
_RUN = 8
# A first look that few other texts pass: 5, 6 and 7 at the starts of lines, or at their ends.
_LINE = r"[^\n]{0,200}+\n\s*+"
_MAY_COUNT = re.compile(
    rf"5(?:(?:(?<=\s5)|(?<=\s\d5))(?:{_LINE}){{1,2}}\d?6(?:{_LINE}){{1,2}}\d?7"
    r"|[^\S\n]*+\n\s*+[^\n]{0,200}6[^\S\n]*+\n\s*+[^\n]{0,200}7\s)"
)
_PAGE_LABEL = re.compile(
    r"\d\d?(?: ?/ ?\d\d?)?|[-–—－] ?\d\d? ?[-–—－]|[（(]續上頁[）)]"
    r"|第 ?[\d一二三四五六七八九十]{1,3} ?[頁页](?:[ /，,（(]{0,3}共 ?\d+ ?[頁页][）)]?)?"
)
_LIST_MARKS = tuple(".．、)）")


class _Line(NamedTuple):
    words: str
    """Without the white space around them."""
    start: int
    """Of the words."""
    whole: Span


class _Style(NamedTuple):
    at_end: bool
    width: int

    def numbers(self, words: str) -> list[int]:
        """All that the line's number may be: it can touch the digits of the text."""
        edges = (words[-size:] if self.at_end else words[:size] for size in (3, 2, 1))
        return [int(edge) for edge in edges if edge.isdecimal() and edge == self.spelled(int(edge))]

    def spelled(self, number: int) -> str:
        return f"{number:0{self.width}}"

    def span(self, line: _Line, number: int) -> Span:
        size = len(self.spelled(number))
        if self.at_end:
            return line.start + len(line.words) - size, line.start + len(line.words)
        return line.whole[0], line.start + size + line.words.startswith((" ", "\t"), size)


_STYLES = [_Style(at_end, width) for width in (2, 1) for at_end in (False, True)]


def margins(text: str) -> list[Span]:
    """Where the line and page numbers stand, in order."""
    if _MAY_COUNT.search(text, 0, _OPENING):
        opening = _lines(text[:_OPENING])
        style = max(_STYLES, key=lambda style: _counted(opening, style))
        if _counted(opening, style):
            return list(_numbered_margins(_lines(text), style))
        if _count_stands_apart(opening):
            return list(_margins_apart(_lines(text)))
    return list(_page_labels(text)) if "\f" in text else []


def _lines(text: str) -> list[_Line]:
    """Those that are not blank."""
    lines = text.splitlines(keepends=True)
    return [
        _Line(words, end - len(line.lstrip()), (end - len(line), end))
        for line, end in zip(lines, accumulate(map(len, lines)), strict=True)
        if (words := line.strip())
    ]


def _counted(lines: list[_Line], style: _Style) -> int:
    """How many digits this style accounts for; none unless the count starts at the top."""
    numbers = [style.numbers(line.words) for line in lines]
    for first in range(_HEADING_LINES):
        if _opens_run(numbers, first, _RUN):
            run = lines[first : first + _RUN]
            items = sum(line.words.lstrip("0123456789").startswith(_LIST_MARKS) for line in run)
            return 0 if 2 * items > _RUN else sum(len(style.spelled(number)) for number in _follow(numbers) if number)
    return 0


def _opens_run(numbers: list[list[int]], first: int, length: int) -> int | None:
    """The number of the first of `length` lines that count up."""
    run = numbers[first : first + length]
    starts = run[0] if len(run) == length else []
    return next((start for start in starts if all(start + step in own for step, own in enumerate(run))), None)


def _follow(numbers: list[list[int]]) -> Iterator[int | None]:
    """Each line's number. The count goes on, starts again with a page, or is picked up after a gap."""
    last = -1
    for index, own in enumerate(numbers):
        number: int | None
        if last + 1 in own:
            number = last + 1
        elif 1 in own and (last >= _RUN or _opens_run(numbers, index, 2) == 1):
            following = numbers[index + 1 : index + 2]
            number = None if following and 2 not in following[0] and {1, last + 1} & {*following[0]} else 1
        else:
            number = _opens_run(numbers, index, 3)
        last = number or last
        yield number


def _numbered_margins(lines: list[_Line], style: _Style) -> Iterator[Span]:
    for line, number in zip(lines, _follow([style.numbers(line.words) for line in lines]), strict=True):
        if _PAGE_LABEL.fullmatch(line.words) or line.words == style.spelled(number or 0):
            yield line.whole
        elif number:
            yield style.span(line, number)


def _count_stands_apart(lines: list[_Line]) -> bool:
    """Whether the numbers have lines of their own: in a block beside the page's text, or each above its line."""
    numbers = [_number_alone(line) for line in lines]
    in_block = any(_opens_run(numbers, first, 2 * _RUN) == 1 for first in range(len(lines)))
    return in_block or any(_opens_run(numbers[first::2], 0, _RUN) for first in range(_HEADING_LINES))


def _number_alone(line: _Line) -> list[int]:
    return [int(line.words)] if len(line.words) < 3 and line.words.isdecimal() else []


def _margins_apart(lines: list[_Line]) -> Iterator[Span]:
    """A number alone on its line may also be a table's cell, or the wrapped end of a sum."""
    alone = {index: number for index, line in enumerate(lines) if (number := _number_alone(line))}
    width = 2 if any(line.words == "01" for line in lines) else 1
    wide = {index: number for index, (number,) in alone.items() if len(lines[index].words) >= width}
    counted = {
        index: number
        for index, number in wide.items()
        if any(wide.get(index + way * step) == number + way for way in (-1, 1) for step in (1, 2))
        or (number == 1 and index + 3 >= len(lines))  # a last page of one line
    }
    page = 0
    for index, line in enumerate(lines):
        page += counted.get(index) == 2
        if index in counted:
            yield line.whole
        elif index in alone:
            ends_page = counted.get(index + 1, 1) == 1 and bool({index - 2, index - 1, index + 1} & counted.keys())
            if ends_page and alone[index][0] in (page, page + 1):
                yield line.whole
        elif _PAGE_LABEL.fullmatch(line.words):
            yield line.whole


def _page_labels(text: str) -> Iterator[Span]:
    """In the first or last line of each page, which a form feed ends."""
    start = 0
    for page in text.split("\f"):
        lines = _lines(page)
        for line in dict.fromkeys(lines[:1] + lines[-1:]):
            if _PAGE_LABEL.fullmatch(line.words):
                yield start + line.whole[0], start + line.whole[1]
        start += len(page) + 1
