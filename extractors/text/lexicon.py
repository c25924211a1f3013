"""Finding any of hundreds of words in a long text.

So many words open with common letters that `re` stops at every fourth one. NumPy tests all pairs of letters at once.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

_BUCKETS, _SPREAD = 0x10000, 40_503


class Lexicon:
    def __init__(self, words: Iterable[str]) -> None:
        """Each word has two letters or more."""
        self._by_opening: dict[str, list[str]] = {}
        for word in sorted(words, key=len, reverse=True):
            self._by_opening.setdefault(word[:2], []).append(word)
        self._may_open = np.zeros(_BUCKETS, np.bool_)
        self._may_open[_pairs("".join(self._by_opening))[::2]] = True

    def find(self, text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
        """The words in a span, each with its offset: in order, apart, and the longest of those that open at a place."""
        position = start
        for offset in (self._may_open.take(_pairs(text[start:end])).nonzero()[0] + start).tolist():
            for word in self._by_opening.get(text[offset : offset + 2], ()) if offset >= position else ():
                if text.startswith(word, offset, end):
                    yield offset, word
                    position = offset + len(word)
                    break


def _pairs(text: str) -> NDArray[np.uint16]:
    """A hash of each letter with the next."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return (codes[:-1] * _SPREAD + codes[1:]).astype(np.uint16)
