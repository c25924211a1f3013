"""Text without its layout, and the way back to the original's offsets.

Courts wrap lines inside words and numbers, so rules read text with the white space taken out. Every other change
swaps one character for one. NFKC is not used: it would turn `①50萬元` into `150萬元`.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

from extractors.text.legible import NOTHING, blanked, restored
from extractors.text.spellings import redundant_spans, with_arabic_groups

_FOLDED = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F) if chr(code).isalnum()} | dict(
    zip("()﹙﹚:;％．／〇◯﹪﹐﹑﹔﹕︰", "（）（）：；%./○○%，、；：：", strict=True)
)
_FOLDABLE = re.compile(f"[{re.escape(''.join(_FOLDED))}]")
_PROSE_COMMA = re.compile(r",(?:(?<!\d,)|(?!\d))")
_THOUSANDS_COMMA = re.compile(r"，(?<=\d，)(?<!\d{4}，)(?=\d{3}(?:,|(?:，\d{3}){0,3}(?:\.\d{1,2})?元))")
_PRIVATE_THREE = re.compile("[\ue372\ue373](?=[拾佰仟萬元])")  # as the courts' old fonts had it
_SPLIT_GROUP = re.compile(r",(?:\d \d\d|\d\d \d)[,元]|(?<![\d,])(?:\d \d\d?|\d\d \d),\d\d?$")
"""A blank inside a number, where the digits make groups of three only when joined: `2,51 2,498`, `81 8,57 0`."""
_ITEM_NUMBER = re.compile(r"\d{1,2}[.．、](?!\d)")


@dataclass(frozen=True, slots=True)
class Cleaned:
    """`text` has ASCII digits, letters, `%`, `.` and `/`, full-width `（）：；，`, and `○` for every round zero."""

    original: str
    text: str
    line_starts: list[int]
    """Where in `text` each line of the original starts, the first line aside."""
    _starts: list[int]
    _original_starts: list[int]

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        """The span of the original that `text[start:end]` came from."""
        first = self._original_offset(start)
        return first, self._original_offset(end - 1) + 1 if end > start else first

    def starts_line(self, offset: int) -> bool:
        index = bisect_right(self.line_starts, offset)
        return index > 0 and self.line_starts[index - 1] == offset

    def follows_gap(self, offset: int) -> bool:
        """Whether the original has white space, or nothing, just before this character."""
        return self._starts[bisect_right(self._starts, offset) - 1] == offset

    def _original_offset(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._original_starts[piece] + offset - self._starts[piece]


def clean(original: str, *, keep_lines: bool = False) -> Cleaned:
    """Drop white space, but for one space between separate numbers and, if asked, one `\\n` between lines.

    What `legible` drops is dropped too, as is a sum's repetition in brackets.
    """
    text = restored(original)
    cleaned = _without_layout(original, text, keep_lines)
    if spans := [cleaned.to_original(*span) for span in redundant_spans(cleaned.text)]:
        return _without_layout(original, blanked(text, spans), keep_lines)
    return cleaned


def _without_layout(original: str, text: str, keep_lines: bool) -> Cleaned:
    """`text` stands for the original, character for character."""
    pieces = text.replace(NOTHING, " ").split()
    starts, original_starts, line_starts = [0], [0], []
    before, length, end = "", 0, 0
    for index, piece in enumerate(pieces):
        start = text.find(piece, end)
        if before:
            gap = text[end:start]
            wraps = "\n" in gap or "\r" in gap
            if wraps and keep_lines:
                pieces[index - 1] += "\n"
                length += 1
            elif before[-1].isdecimal() and piece[0].isdecimal() and _are_apart(before, gap, piece):
                pieces[index - 1] += " "
                length += 1
            if wraps:
                line_starts.append(length)
        starts.append(length)
        original_starts.append(start)
        before, length, end = piece, length + len(piece), start + len(piece)
    if end < len(text):
        starts.append(length)
        original_starts.append(len(text))
    text = _FOLDABLE.sub(lambda match: _FOLDED[match[0]], "".join(pieces))
    text = _PRIVATE_THREE.sub("參", text) if "\ue372" in text or "\ue373" in text else text
    text = with_arabic_groups(_THOUSANDS_COMMA.sub(",", _PROSE_COMMA.sub("，", text)))
    return Cleaned(original, text, line_starts, starts, original_starts)


def _are_apart(before: str, gap: str, after: str) -> bool:
    """Whether the digits on the two sides of a gap belong to different numbers."""
    if "\n" not in gap and "\r" not in gap:
        return bool(gap.strip(NOTHING)) and not _SPLIT_GROUP.search(f"{before[-3:]} {after[:6]}")
    return (before[-4:-3] == "," and before[-3:].isdecimal()) or _ITEM_NUMBER.match(after) is not None
