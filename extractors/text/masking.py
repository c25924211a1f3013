"""Hide personal details in a text. A jurisdiction supplies the finders, which say what is hidden and by what label."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from extractors.text.rules import Rule

Mask = tuple[int, int, str]
"""The start and end of what is hidden, and the label that replaces it."""
Finder = Callable[[str, int, int], Iterable[Mask]]
"""Given a text and the start and end of a span, the masks within the span: in any order, and free to overlap."""

EMAIL = r"(?a:(?<![\w.-])[\w.-]{1,40}@[\w.-]{3,40})"
"""A fragment without groups. The forms of ID numbers, telephones and plates are each jurisdiction's own."""
_CONTEXT = 30
"""How far beyond a quote to look for a detail that the quote cuts."""


class Names:
    """A finder of every occurrence of the names that it has been given."""

    def __init__(self, names: Iterable[str] = (), label: str = "") -> None:
        self.labels: dict[str, str] = {}
        self._lengths: dict[str, list[int]] = {}
        for name in names:
            self.add(name, label)

    def add(self, name: str, label: str) -> None:
        """A name keeps its first label."""
        self.labels.setdefault(name, label)
        self._lengths[name[0]] = sorted({len(name), *self._lengths.get(name[0], ())}, reverse=True)

    def __call__(self, text: str, start: int, end: int) -> Iterator[Mask]:
        span = text[start:end]
        for initial, lengths in self._lengths.items():
            if initial not in span:
                continue
            first = start - 1
            while (first := text.find(initial, first + 1, end)) >= 0:
                for length in lengths:
                    if (name := text[first : min(first + length, end)]) in self.labels:
                        yield first, first + len(name), self.labels[name]
                        break


@dataclass(frozen=True, slots=True)
class Matches:
    """A finder of a rule's matches. An opening group named `cue` stays visible."""

    rule: Rule
    label: str
    only_with: re.Pattern[str] | None = None
    """A quick test that spares a slow rule most texts."""

    def __call__(self, text: str, start: int, end: int) -> list[Mask]:
        if self.only_with and not self.only_with.search(text, start, end):
            return []
        matches = self.rule.finditer(text, start, end)
        return [(each.start() + len(each.groupdict().get("cue") or ""), each.end(), self.label) for each in matches]


def find_masks(text: str, finders: Iterable[Finder], start: int = 0, end: int | None = None) -> list[Mask]:
    """In order and apart. Of masks that overlap the earliest, then the longest, covers them all."""
    found: list[Mask] = []
    for finder in finders:
        found += finder(text, start, len(text) if end is None else end)
    if len(found) < 2:
        return found
    apart: list[Mask] = []
    for mask in sorted(found, key=lambda mask: (mask[0], -mask[1])):
        if not apart or mask[0] >= apart[-1][1]:
            apart.append(mask)
        elif mask[1] > apart[-1][1]:
            apart[-1] = (apart[-1][0], mask[1], apart[-1][2])
    return apart


def apply_masks(text: str, masks: Iterable[Mask], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with a label for each mask that reaches into it. The masks are in order and apart."""
    pieces, position = [], start
    for first, last, label in masks:
        if last > start and (end is None or first < end):
            pieces += [text[position:first], label]
            position = last
    return "".join([*pieces, text[position:end]])


def masked_quote(text: str, finders: Iterable[Finder], start: int, end: int, *, found_in: str | None = None) -> str:
    """A span of the text, masked, even where it cuts a name. `found_in` is a same-length copy for the finders."""
    return apply_masks(
        text, find_masks(found_in or text, finders, max(start - _CONTEXT, 0), end + _CONTEXT), start, end
    )
