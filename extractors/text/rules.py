"""A named pattern with its examples, and a value with the place where it was read."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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


class Rule:
    """A pattern over cleaned text. A test finds every module-level rule and runs its examples."""

    def __init__(self, name: str, pattern: str, examples: Sequence[str], counterexamples: Sequence[str] = ()) -> None:
        self.name = name
        self.pattern = re.compile(pattern)
        self.examples = examples
        """Invented wordings in which the pattern is found."""
        self.counterexamples = counterexamples
        """Near misses in which it is not."""

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.pattern.search(text, start, end)

    def match(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.pattern.match(text, start, end)

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        return self.pattern.finditer(text, start, end)

    def finding(self, value: T, match: re.Match[str]) -> Finding[T]:
        return Finding(value, match.start(), match.end(), self.name)
