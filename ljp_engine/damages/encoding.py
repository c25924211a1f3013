"""Factors as a matrix of inputs. Inputs are data, stored with each model, so a model outlives changes to the recipe."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, codes, numbers, price_levels

_LARGEST = 1e19


class Input(NamedTuple):
    factor: str
    kind: Literal["number", "log", "money", "since", "one_of"]
    """number: as it is. log: log(1 + x). money: the same, in today's prices.
    since: 1 from the year in `values` on, or with no year. one_of: 1 where the factor is among `values`."""
    values: tuple[str, ...] = ()
    fill: float | None = None
    """Stands for a number that is not stated."""


def encode(factors: pa.Table, inputs: Sequence[Input]) -> Array:
    """A row for each plaintiff and a column for each input, with NaN where a number is not stated."""

    @cache
    def categories(factor: str) -> tuple[list[str | None], Array]:
        return factors[factor].unique().to_pylist(), codes(factors, factor)

    prices = price_levels(factors) if any(item.kind == "money" for item in inputs) else 1
    matrix = np.zeros((len(inputs), factors.num_rows), np.float32)
    for column, (factor, kind, values, fill) in enumerate(inputs):
        if kind == "one_of":
            distinct, which = categories(factor)
            matrix[column] = np.array([value in values for value in distinct])[which]
        elif kind == "since":
            matrix[column] = ~(numbers(factors, factor) < int(values[0]))
        else:
            stated = numbers(factors, factor) / (prices if kind == "money" else 1)
            stated = np.clip(stated if fill is None else np.where(np.isnan(stated), fill, stated), 0, _LARGEST)
            matrix[column] = stated if kind == "number" else np.log1p(stated)
    return matrix.T


def common_values(factors: pa.Table, factor: str, min_cases: int) -> list[str]:
    """The values of a text column that enough cases share."""
    counts = factors.group_by(factor).aggregate([("case_id", "count_distinct")]).to_pylist()
    return sorted(row[factor] for row in counts if row[factor] and row["case_id_count_distinct"] >= min_cases)


def factors_of(inputs: Iterable[Input]) -> list[str]:
    return list(dict.fromkeys(item.factor for item in inputs))
