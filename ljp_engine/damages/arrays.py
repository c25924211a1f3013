"""Arrow columns as the NumPy arrays that the models compute on."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ljp_engine.registry import ModelInfo
from warehouse.schema.prices import price_level

Array = NDArray[Any]


def numbers(factors: pa.Table, column: str) -> Array:
    """A numeric or Boolean column as floats, with NaN for null."""
    values: Array = factors[column].cast(pa.float64(), safe=False).to_numpy()
    return values


def codes(factors: pa.Table, column: str) -> Array:
    """Numbers from 0 that are equal where the column's values are. Null is a value like any other."""
    encoded = factors[column].combine_chunks().dictionary_encode(null_encoding="encode")
    return np.asarray(encoded.indices, dtype=np.intp)


def count_cases(factors: pa.Table) -> int:
    return len(factors["case_id"].unique())


def unseen_by(model: ModelInfo, factors: pa.Table) -> Array:
    return ~np.array(model.trained_on(factors["case_id"].to_pylist()), bool)


def price_levels(factors: pa.Table) -> Array:
    """The prices of each row's year, as a share of today's. An open case has today's."""
    return np.array([price_level(year) for year in factors["year"].unique().to_pylist()])[codes(factors, "year")]


def claims(factors: pa.Table) -> Array:
    return np.maximum(numbers(factors, "claimed_twd"), 0)


def awards(factors: pa.Table) -> Array:
    return numbers(factors, "awarded_twd")


def capped(sums: Array, factors: pa.Table) -> Array:
    """A court may not award more than is claimed. Where nothing is claimed yet there is no cap."""
    limited: Array = np.fmin(sums, claims(factors))
    return limited
