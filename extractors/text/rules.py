"""A named pattern with its examples, and a value with the place where it was read."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Generic, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Finding(Generic[T_co]):
    """A value, its span in the cleaned text, and the name of the rule that read it."""

    value: T_co
    start: int
    end: int
    rule: str


@dataclass(eq=False)
class Rule:
    """A pattern over cleaned text. A test finds every module-level rule and runs its examples.

    `opens_with` is the inside of a character class that holds the first letter of every match. `re` skips ahead
    only to a pattern that opens with a letter or a class; given the letters, any rule scans several times faster.
    Such a rule cannot refer back to its own groups.
    """

    name: str
    source: str
    examples: Sequence[str]
    """Invented wordings in which the pattern is found: one for each alternative."""
    counterexamples: Sequence[str] = ()
    """Near misses in which it is not."""
    opens_with: str | None = None

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiled at first use: classes of Chinese letters compile slowly, and the screen needs few of them."""
        return re.compile(self.source)

    @cached_property
    def _quick_scan(self) -> re.Pattern[str] | None:
        return re.compile(f"[{self.opens_with}](?<=(?={self.source}).)") if self.opens_with else None

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        if self._quick_scan is None:
            return self.pattern.search(text, start, end)
        opening = self._quick_scan.search(text, start, end)
        return opening and self.pattern.match(text, opening.start(), end)

    def match(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.pattern.match(text, start, end)

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        return self._scan_all(text, start, end) if self._quick_scan else self.pattern.finditer(text, start, end)

    def finding(self, value: T, match: re.Match[str]) -> Finding[T]:
        return Finding(value, match.start(), match.end(), self.name)

    def _scan_all(self, text: str, start: int, end: int) -> Iterator[re.Match[str]]:
        while match := self.search(text, start, end):
            yield match
            start = max(match.end(), match.start() + 1)


def any_word(words: Iterable[str]) -> str:
    """A pattern for the longest of the words. It branches letter by letter, so a long list scans like a short one."""
    ordered = sorted(set(words))
    groups = groupby(filter(None, ordered), key=lambda word: word[0])
    branches = [re.escape(letter) + any_word(word[1:] for word in group) for letter, group in groups]
    if "" in ordered:
        return f"(?:{'|'.join(branches)})?" if branches else ""
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
