"""Factors as a matrix of inputs. Inputs are data, stored with each model, so a model outlives changes to the recipe."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers

_LARGEST = 1e19


class Input(NamedTuple):
    factor: str
    kind: Literal["number", "log", "term"]
    """number: as it is. log: log(1 + x). term: 1 where the text has one of `terms`."""
    terms: tuple[str, ...] = ()
    fill: float | None = None
    """Stands for a number that is not stated."""


def encode(factors: pa.Table, inputs: Sequence[Input]) -> Array:
    """A row for each plaintiff and a column for each input, with NaN where a number is not stated."""
    matrix = np.zeros((len(inputs), factors.num_rows), np.float32)
    places: dict[str, dict[str, list[int]]] = {}
    for place, (factor, kind, terms, fill) in enumerate(inputs):
        if kind == "term":
            for term in terms:
                places.setdefault(factor, {}).setdefault(term, []).append(place)
        else:
            values = numbers(factors, factor)
            if fill is not None:
                values = np.where(np.isnan(values), fill, values)
            values = np.clip(values, 0, _LARGEST)
            matrix[place] = np.log1p(values) if kind == "log" else values
    for factor, by_term in places.items():
        rows, words = _words(factors, factor)
        found = np.asarray(pc.index_in(words, pa.array(list(by_term))).fill_null(-1))
        for number, term_places in enumerate(by_term.values()):
            matrix[np.ix_(term_places, rows[found == number])] = 1
    return matrix.T


def common_terms(factors: pa.Table, factor: str, min_cases: int) -> list[str]:
    """The values, or words, of a text column that enough cases share; the commonest first."""
    rows, words = _words(factors, factor)
    cases = Counter(
        word for word, _ in set(zip(words.to_pylist(), factors["case_id"].take(rows).to_pylist(), strict=True))
    )
    return sorted((word for word in cases if word and cases[word] >= min_cases), key=lambda word: (-cases[word], word))


def factors_of(inputs: Iterable[Input]) -> list[str]:
    return list(dict.fromkeys(item.factor for item in inputs))


def _words(factors: pa.Table, factor: str) -> tuple[Array, pa.Array]:
    lists = pc.ascii_split_whitespace(factors[factor].cast(pa.string()).combine_chunks())
    return np.asarray(pc.list_parent_indices(lists)), pc.list_flatten(lists)
