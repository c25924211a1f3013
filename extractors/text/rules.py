"""A named pattern with its examples, and a value with the place where it was read."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Finding(Generic[T_co]):
    """A value, its span in the cleaned text, and the name of the rule that read it."""

    value: T_co
    start: int
    end: int
    rule: str


class Scan(Protocol[T_co]):
    def __call__(self, text: str, start: int = 0, end: int = sys.maxsize, /) -> T_co: ...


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

    # These three are the pattern's own methods where they can be: a judgment makes a thousand calls to them.
    @cached_property
    def match(self) -> Scan[re.Match[str] | None]:
        return self.pattern.match

    @cached_property
    def search(self) -> Scan[re.Match[str] | None]:
        return self._search_by_opening if self.opens_with else self.pattern.search

    @cached_property
    def finditer(self) -> Scan[Iterator[re.Match[str]]]:
        return self._finditer_by_opening if self.opens_with else self.pattern.finditer

    def finding(self, value: T, match: re.Match[str]) -> Finding[T]:
        return Finding(value, match.start(), match.end(), self.name)

    @cached_property
    def _next_opening(self) -> Scan[re.Match[str] | None]:
        return re.compile(f"[{self.opens_with}](?<=(?={self.source}).)").search

    def _search_by_opening(self, text: str, start: int = 0, end: int = sys.maxsize, /) -> re.Match[str] | None:
        opening = self._next_opening(text, start, end)
        return opening and self.match(text, opening.start(), end)

    def _finditer_by_opening(self, text: str, start: int = 0, end: int = sys.maxsize, /) -> Iterator[re.Match[str]]:
        next_opening = self._next_opening
        while (opening := next_opening(text, start, end)) and (match := self.match(text, opening.start(), end)):
            yield match
            start = match.end() if match[0] else opening.end()


def spaced(*words: str) -> str:
    """A pattern for any of the words in an original text, where white space may stand between their letters."""
    return "|".join(r"\s*".join(word) for word in words)


def any_word(words: Iterable[str]) -> str:
    """A pattern for the longest of the words. It branches letter by letter, so a long list scans like a short one."""
    ordered = sorted(set(words))
    groups = groupby(filter(None, ordered), key=lambda word: word[0])
    branches = [re.escape(letter) + any_word(word[1:] for word in group) for letter, group in groups]
    if "" in ordered:
        return f"(?:{'|'.join(branches)})?" if branches else ""
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
