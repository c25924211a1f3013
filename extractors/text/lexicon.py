"""Finding any of hundreds of words in a long text.

So many words open with common letters that `re` stops at every fourth one. NumPy tests all pairs of letters at once.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from extractors.text.rules import any_word

_BUCKETS, _SPREAD = 0x10000, 251


class Lexicon:
    def __init__(self, words: Collection[str], following: str = "") -> None:
        """Each word has two letters or more. `following` is a pattern for what must come after it."""
        self._words, self._following = words, following

    def finditer(self, text: str, start: int, end: int) -> Iterator[re.Match[str]]:
        """As `re` would find them, the longest first. Group 1 is the word."""
        match, position = self._pattern.match, start
        for offset in (self._openings.take(_pairs(text[start:end])).nonzero()[0] + start).tolist():
            if offset >= position and (found := match(text, offset, end)):
                yield found
                position = found.end()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"({any_word(self._words)}){self._following}")

    @cached_property
    def _openings(self) -> NDArray[np.bool_]:
        openings = np.zeros(_BUCKETS, np.bool_)
        openings[_pairs("".join(word[:2] for word in self._words))[::2]] = True
        return openings


def _pairs(text: str) -> NDArray[np.uint16]:
    """A hash of each letter with the next."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return (codes[:-1] * _SPREAD + codes[1:]).astype(np.uint16)
