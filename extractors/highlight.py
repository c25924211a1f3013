"""A document's text in pieces for a page: names masked, wrapped lines joined, and each piece with its evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from extractors.text.masking import Mask
from warehouse.schema.table import Row

_LINE = re.compile(r"(?P<words>[^\r\n]*+)(?P<gap>\r?\n[ \t　]*+|\r|\Z)")
_STANDS_ALONE = re.compile(r"[。：│┐┘┤]$|\S\s\s")  # the end of a paragraph, a table's row, a spaced-out signature
_OPENS_AN_ITEM = re.compile(r"[一二三四五六七八九十壹貳參肆伍]{1,3}、|[㈠-㈩⒈-⒛⑴-⒇①-⑳│┌├└]|\s")
_LONG_LINE = 20
_SLACK = 4
"""A full line may be this many characters shorter than most."""


class Piece(NamedTuple):
    text: str
    is_mask: bool
    within: list[Row]
    """The evidence that covers it, the shortest first."""
    opens: list[Row]
    closes: list[Row]


def pieces(text: str, masks: Sequence[Mask], evidence: Sequence[Row]) -> Iterator[Piece]:
    """`masks` are sorted and disjoint. A passage that cuts a name is widened to hold it, so no part of one shows."""
    edits = {start: (end, shown) for start, end, shown in _merged(masks, list(_wrapped_line_breaks(text)))}
    around = {offset: (start, end) for start, (end, _) in edits.items() for offset in range(start + 1, end)}
    opening, closing = defaultdict(list), defaultdict(list)
    for row in evidence:
        start, end = (min(row[name], len(text)) for name in ("start_offset", "end_offset"))
        if start < end:
            opening[around.get(start, (start,))[0]].append(row)
            closing[around.get(end, (end,))[-1]].append(row)
    within: list[Row] = []
    for start, end in pairwise(sorted({0, len(text), *opening, *closing, *edits, *(end for end, _ in edits.values())})):
        within = sorted([*within, *opening[start]], key=lambda row: row["end_offset"] - row["start_offset"])
        shown = edits[start][1] if start in edits else text[start:end]
        yield Piece(shown, bool(shown) and start in edits, within, opening[start], closing[end])
        within = [row for row in within if row not in closing[end]]


def _wrapped_line_breaks(text: str) -> Iterator[Mask]:
    """The breaks that a court's fixed line width put inside paragraphs, each to be replaced by nothing."""
    lines = list(_LINE.finditer(text))
    starts = [0, *(line.start("gap") + len(line["gap"].rstrip(" \t　")) for line in lines)]
    lengths = [line.end("words") - start for start, line in zip(starts, lines, strict=False)]
    usual = Counter(length for length in lengths if length >= _LONG_LINE).most_common(1)
    for line, length in zip(lines, lengths, strict=True):
        is_full = usual and length >= usual[0][0] - _SLACK and line["gap"]
        if is_full and not _STANDS_ALONE.search(line["words"]) and not _OPENS_AN_ITEM.match(text, line.end()):
            yield *line.span("gap"), ""


def _merged(masks: Sequence[Mask], joins: Sequence[Mask]) -> list[Mask]:
    """The masks, and the joins that touch none of them."""
    masked = {offset for start, end, _ in masks for offset in range(start, end)}
    return [*masks, *(join for join in joins if masked.isdisjoint(range(join[0], join[1])))]
