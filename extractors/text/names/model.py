"""The learned finder of Chinese names, in either script. `benchmarks/names_training.py` trains it.

A linear sieve passes the few places where a name could start. A small network reads the letters around each, and
gives the chances that a name of two, three or four letters starts there. Its weights belong to single letters and to
hashed pairs of letters that many documents use outside names, so they hold nobody's name.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Ids = NDArray[np.intp]
Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.safetensors")
LENGTHS = (2, 3, 4)
WINDOW = np.arange(-4, 7)
"""What the network reads, counted from a name's first letter."""
SIEVE_LETTERS = (-1, 0, 1, 2)
SIEVE_PAIRS = (-2, -1, 0, 1)
MARGIN = 8
BUCKETS = 2**21 - 9
CODES = 0x10000
PADDING = "。" * MARGIN
_LEANING = np.array([1, 3, 3], np.float32)
"""Towards the longer name: better to hide a letter too many than to show one."""
_BATCH = 4096
_FIRST, _SECOND = 104_729, 7919


def codes_of(text: str) -> Ids:
    """The code points, between margins. Those beyond the basic plane count as one rare letter."""
    codes = np.frombuffer(f"{PADDING}{text}{PADDING}".encode("utf-32-le", "surrogatepass"), np.uint32)
    return np.minimum(codes, CODES - 1).astype(np.intp)


def buckets_of(letters: Ids) -> Ids:
    """The hash of each letter with the next."""
    hashes: Ids = letters[:-1] * _FIRST + letters[1:] * _SECOND
    hashes -= hashes // BUCKETS * BUCKETS  # NumPy divides several times faster than it takes a remainder
    return hashes


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The rows of weights for letters and for pairs of them. Row 0 is for the rare."""

    letter_rows: NDArray[np.uint16]
    pair_rows: NDArray[np.uint16]

    @classmethod
    def of(cls, codes: NDArray[np.int32], buckets: NDArray[np.int32]) -> "Vocabulary":
        letter_rows, pair_rows = np.zeros(CODES, np.uint16), np.zeros(BUCKETS, np.uint16)
        letter_rows[codes] = np.arange(1, len(codes) + 1)
        for first, last in ("09", "AZ", "az"):
            letter_rows[ord(first) : ord(last) + 1] = letter_rows[ord(first)]
        pair_rows[buckets] = np.arange(1, len(buckets) + 1)
        return cls(letter_rows, pair_rows)

    def rows(self, text: str) -> tuple[Ids, Ids]:
        letters = self.letter_rows.take(codes_of(text)).astype(np.intp)
        return letters, self.pair_rows.take(buckets_of(letters)).astype(np.intp)


def sift(letters: Ids, pairs: Ids, letter_weights: Floats, pair_weights: Floats) -> Floats:
    """The sieve's score for each letter of the text; a name may start where it is positive."""
    size = len(letters) - 2 * MARGIN
    score = np.zeros(size, np.float32)
    for rows, offsets, table in ((letters, SIEVE_LETTERS, letter_weights), (pairs, SIEVE_PAIRS, pair_weights)):
        for offset, weights in zip(offsets, table.T.take(rows, axis=0).T, strict=True):
            score += weights[MARGIN + offset : MARGIN + offset + size]
    return score


@cache
def load() -> tuple[Vocabulary, dict[str, Floats]]:
    stored = load_file(WEIGHTS)
    vocabulary = Vocabulary.of(stored.pop("codes"), stored.pop("buckets"))
    scales = {name: stored.pop(f"{name}.scale") for name in list(stored) if f"{name}.scale" in stored}
    weights = {name: (stored[name] * scale).astype(np.float32) for name, scale in scales.items()}
    # The sieve then finds all of a letter's weights side by side in memory.
    return vocabulary, weights | {name: np.asfortranarray(weights[name]) for name in ("sieve_letters", "sieve_pairs")}


@lru_cache(maxsize=4096)
def is_common_pair(pair: str) -> bool:
    """Whether many documents have these two letters side by side outside a name."""
    vocabulary = load()[0]
    first, second = (int(vocabulary.letter_rows[min(ord(letter), CODES - 1)]) for letter in pair)
    return bool(vocabulary.pair_rows[(first * _FIRST + second * _SECOND) % BUCKETS])


def candidates(text: str, least: float) -> list[tuple[int, int, float]]:
    """In order, the start and likeliest end of each name whose chance is at least `least`, and that chance."""
    vocabulary, weights = load()
    letters, pairs = vocabulary.rows(text)
    sifted = np.flatnonzero(sift(letters, pairs, weights["sieve_letters"], weights["sieve_pairs"]) > 0)
    found: list[tuple[int, int, float]] = []
    for first in range(0, len(sifted), _BATCH):
        starts = sifted[first : first + _BATCH]
        around = starts[:, None] + (WINDOW + MARGIN)
        read = weights["letters"].take(letters.take(around), axis=0)
        read += weights["pairs"].take(pairs.take(around), axis=0)
        hidden = np.maximum(read.reshape(len(starts), -1) @ weights["hidden"] + weights["hidden_bias"], 0)
        scores = hidden @ weights["output"] + weights["output_bias"]
        odds = np.exp(np.minimum(scores[:, 1:] - scores[:, :1], 50))
        chances = 1 - 1 / (1 + odds.sum(axis=1))
        kept = np.flatnonzero(chances >= least)
        ends = np.minimum(starts[kept] + LENGTHS[0] + (odds[kept] * _LEANING).argmax(axis=1), len(text))
        found += zip(starts[kept].tolist(), ends.tolist(), chances[kept].tolist(), strict=True)
    return found
