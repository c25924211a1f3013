"""80% ranges, for a plaintiff and for a total, from the errors that the model made on cases it had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, awards, capped, claims, codes, numbers
from ljp_engine.damages.factor_sets import FactorSet

COVERAGE = 0.8
TAILS = ((1 - COVERAGE) / 2, (1 + COVERAGE) / 2)
NORMAL_SCORES = np.linspace(-3, 3, 49)

_MIN_STRATUM_CASES = 80
_MAX_STRATA = 12
_FEWEST_TO_WIDEN = 10
_GRAVE, _HEADROOM, _LEVEL = range(3)
_UNCLEAR_STRETCH = 1.5  # a judgement, not a measurement: no decided case has a diagnosis that was typed

Split = tuple[int, float | None]
"""A coordinate, and where to cut it; None for its median."""
_SPLITS: tuple[Split, ...] = ((_GRAVE, -0.5), (_GRAVE, 0.5), *((axis, None) for axis in (_HEADROOM, _LEVEL) * 2))


@dataclass(frozen=True)
class Ranges:
    """Plaintiffs fall into strata, each with its own errors. An error is the logarithm of award ÷ prediction."""

    above: Array
    up_to: Array
    """Strata × coordinates: the box that each stratum fills."""
    bounds: Array
    """Strata × 2: the errors between which 80% lay."""
    errors: Array
    """Strata × NORMAL_SCORES: the errors' quantiles."""
    correlation: float
    """Between the errors of two plaintiffs in one case."""
    shared_error: float
    """The standard error of the model's overall level, which no number of cases averages away."""

    def strata(self, coordinates: Array) -> Array:
        by_axis = np.ascontiguousarray(coordinates.T)
        inside = (by_axis > self.above[..., None]) & (by_axis <= self.up_to[..., None])
        found: Array = inside.all(axis=1).argmax(axis=0)
        return found

    def around(self, factor_set: FactorSet, factors: pa.Table, uncapped: Array) -> tuple[Array, Array]:
        """The low and the high end of each row's range."""
        bounds = self.bounds[self.strata(stratum_coordinates(factor_set, factors, uncapped))]
        ends = capped(uncapped, factors) * np.exp(bounds.T * stretch(factors))
        return ends[0], capped(ends[1], factors)

    def errors_at(self, scores: Array) -> Array:
        """Strata × these normal scores."""
        return np.array([np.interp(scores, NORMAL_SCORES, errors) for errors in self.errors])


def stretch(factors: pa.Table) -> Array:
    """By how much each row's errors are widened, where its diagnosis is not understood."""
    if "diagnosis_unclear" not in factors.column_names:
        return np.ones(factors.num_rows)
    return np.where(numbers(factors, "diagnosis_unclear") > 0, _UNCLEAR_STRETCH, 1)


def stratum_coordinates(factor_set: FactorSet, factors: pa.Table, uncapped: Array) -> Array:
    """What the size of an error depends on: gravity, the room left under the claim, and the prediction itself."""
    level = np.log1p(uncapped)
    gravity = np.where(factor_set.is_grave(factors), 1, -1 * factor_set.lacks_diagnosis(factors))
    return np.column_stack([gravity, np.nan_to_num(np.log1p(claims(factors)) - level), level])


def calibrate(factor_set: FactorSet, rows: pa.Table, uncapped: Array) -> Ranges:
    """`uncapped` must come from models that had not seen the rows' cases."""
    predicted, cases = capped(uncapped, rows), codes(rows, "case_id")
    coordinates, errors = stratum_coordinates(factor_set, rows, uncapped), np.log(awards(rows) / predicted)
    return stratify(coordinates, _SPLITS, errors, cases, level_error(awards(rows), predicted, cases))


def level_error(actual: Array, predicted: Array, cases: Array) -> float:
    """The relative standard error of the predictions' sum."""
    residuals = np.bincount(cases, actual - predicted)
    return float(residuals.std() * np.sqrt(len(residuals)) / (predicted.sum() or 1))


def stratify(coordinates: Array, splits: Sequence[Split], errors: Array, cases: Array, shared: float = 0) -> Ranges:
    """The spread of any kind of error, in strata that follow from cutting the coordinates in this order."""
    strata = _divide(coordinates, splits, cases)
    scores, bounds, quantiles = np.zeros(len(errors)), [], []
    for members, _, _ in strata:
        # A sample's quantiles cover a little less of a new sample than of their own.
        size = len(np.unique(cases[members]))
        coverage = COVERAGE * (size + 1) / (size - 1) if size > _FEWEST_TO_WIDEN else COVERAGE
        bounds.append(_bounds(errors[members], coverage))
        quantiles.append(_quantiles(errors[members], coverage))
        scores[members] = standard_ranks(errors[members])
    return Ranges(
        np.array([above for _, above, _ in strata]),
        np.array([up_to for _, _, up_to in strata]),
        np.array(bounds),
        np.array(quantiles),
        correlation_within(scores, cases),
        shared,
    )


def _divide(coordinates: Array, splits: Sequence[Split], cases: Array) -> list[tuple[Array, Array, Array]]:
    """Halve the rows along each coordinate in turn, while both halves keep enough cases."""
    enough = max(_MIN_STRATUM_CASES, len(np.unique(cases)) // _MAX_STRATA)
    everywhere = np.full(coordinates.shape[1], np.inf)
    strata: list[tuple[Any, Array, Array]] = [(np.arange(len(cases)), -everywhere, everywhere)]
    for axis, fixed in splits:
        divided = []
        for members, above, up_to in strata:
            cut = np.median(coordinates[members, axis]) if fixed is None else fixed
            lower = coordinates[members, axis] <= cut
            smaller = min(len(np.unique(cases[members[side]])) for side in (lower, ~lower))
            if smaller < (enough if fixed is None else _MIN_STRATUM_CASES):
                divided.append((members, above, up_to))
                continue
            on_axis = np.arange(len(above)) == axis
            divided.append((members[lower], above, np.where(on_axis, cut, up_to)))
            divided.append((members[~lower], np.where(on_axis, cut, above), up_to))
        strata = divided
    return strata


def _bounds(errors: Array, coverage: float) -> tuple[float, float]:
    """Awards of the full claim tie at the top. What the upper tail therefore cannot miss, the lower tail may."""
    missed = 1 - coverage
    high = max(float(np.quantile(errors, 1 - missed / 2)), 0.0)
    low = float(np.quantile(errors, max(missed - (errors > high).mean(), 0)))
    return min(low, 0.0), high


def _quantiles(errors: Array, coverage: float) -> Array:
    """At NORMAL_SCORES, stretched so that the middle 80% of the scores span `coverage` of the errors."""
    normal = NormalDist()
    widening = normal.inv_cdf((1 + coverage) / 2) / normal.inv_cdf(TAILS[1])
    return np.quantile(errors, [normal.cdf(score * widening) for score in NORMAL_SCORES])


def standard_ranks(values: Array) -> Array:
    """The normal score of each value's rank; equal values get equal scores."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares = (np.cumsum(counts) - counts / 2) / len(values)
    scores: Array = np.array([NormalDist().inv_cdf(share) for share in shares])[which]
    return scores


def correlation_within(scores: Array, cases: Array) -> float:
    """Over the pairs within a case. Without such pairs, 1 errs on the side of wide ranges."""
    others = (np.bincount(cases) - 1)[cases]
    spread = (scores**2 * others).sum()
    together = (np.bincount(cases, scores) ** 2).sum() - (scores**2).sum()
    return float(np.clip(together / spread, 0, 1)) if spread else 1.0
