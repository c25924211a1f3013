"""Cuts runs of Chinese characters into their likeliest words, as jieba does without its hidden Markov model.

The dictionary is a trie in arrays, and all runs are looked up and cut together.
"""

import math
import sys
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.msjudge.arrays import Floats, Ints

_CODES = sys.maxunicode + 1
_RUNS_AT_ONCE = 4096


class Dictionary:
    def __init__(self, words: pa.Array, counts: Ints) -> None:
        """Of a word that is listed twice, the later count holds."""
        distinct, inverse = np.unique(counts, return_inverse=True)
        self._unknown = -math.log(counts.sum())
        # Python's logarithm, as in jieba: the last bit decides between equal cuts.
        weights = np.array([math.log(count) + self._unknown for count in distinct.tolist()])[inverse]
        lengths = pc.utf8_length(words).to_numpy()
        codes = _codes(pc.binary_join(pa.ListArray.from_arrays([0, len(words)], words), "")[0].as_py())
        places, parents = lengths.cumsum() - lengths, np.zeros(len(words), np.int64)
        self._levels: list[tuple[Ints, Floats]] = []
        """By length: each prefix's key (its parent and last character) in order, and its log probability as a word."""
        while len(places):
            keys = parents * _CODES + codes[places]
            order = keys.argsort(kind="stable")
            keys, places, lengths, weights = keys[order], places[order], lengths[order], weights[order]
            is_new = np.diff(keys, prepend=-1) != 0
            nodes, ends = is_new.cumsum() - 1, lengths == len(self._levels) + 1
            as_word = np.full(nodes[-1] + 1, -np.inf)
            as_word[nodes[ends]] = weights[ends]
            self._levels.append((keys[is_new], as_word))
            parents, places, lengths, weights = nodes[~ends], places[~ends] + 1, lengths[~ends], weights[~ends]

    def cut(self, runs: Sequence[str]) -> list[tuple[str, ...]]:
        parts = (runs[start : start + _RUNS_AT_ONCE] for start in range(0, len(runs), _RUNS_AT_ONCE))
        return [words for part in parts for words in self._cut(part)]

    def _cut(self, runs: Sequence[str]) -> list[tuple[str, ...]]:
        codes, lengths = _codes(" ".join([*runs, ""])), np.array([*map(len, runs)])
        weights, ends = self._weights(codes), (lengths + 1).cumsum() - 1
        spans = np.arange(weights.shape[1], 0, -1)
        # From each run's end backwards: the best cut of the rest, and where its second word starts.
        best, following = np.zeros(len(codes) + len(spans)), np.arange(1, len(codes) + 1)
        for rest in range(1, lengths.max() + 1):
            places = ends[lengths >= rest] - rest
            scores = weights[places] + best[places[:, None] + spans]
            chosen = scores.argmax(axis=1)  # of equals, the longest
            best[places], following[places] = scores[np.arange(len(places)), chosen], places + spans[chosen]
        # Then from each run's start forwards, to put a mark before each word but the first.
        places, marks = ends - lengths, []
        while len(places):
            going_on = following[places] < ends
            places, ends = following[places[going_on]], ends[going_on]
            marks.append(places)
        marked = np.insert(codes, np.concatenate(marks), ord("/")).astype("<u4").tobytes().decode("utf-32-le")
        return [tuple(map(sys.intern, run.split("/"))) for run in marked.split()]

    def _weights(self, codes: Ints) -> Floats:
        """[characters, lengths, the longest first]: the log probability of each word that starts there."""
        places, parents, columns = np.arange(len(codes)), np.zeros(len(codes), np.int64), []
        for depth, (keys, as_word) in enumerate(self._levels):
            if not len(places):
                break
            sought = parents * _CODES + codes[places + depth]
            order = sought.argsort()  # a search in order stays in the cache
            places, sought = places[order], sought[order]
            nodes = keys.searchsorted(sought).clip(max=len(keys) - 1)
            found = keys[nodes] == sought
            places, parents = places[found], nodes[found]
            columns.append(np.full(len(codes), -np.inf))
            columns[-1][places] = as_word[parents]
        weights = np.stack(columns[::-1])
        weights[-1, np.isinf(weights).all(axis=0)] = self._unknown
        return np.ascontiguousarray(weights.T)


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.int64)
