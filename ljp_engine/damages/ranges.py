"""80% ranges, for a plaintiff and for a total, from the errors that the model made on cases it had not seen."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, awards, capped, claims, codes
from ljp_engine.damages.factor_sets import FactorSet

COVERAGE = 0.8
TAILS = ((1 - COVERAGE) / 2, (1 + COVERAGE) / 2)
NORMAL_SCORES = np.linspace(-3, 3, 49)

_MIN_STRATUM_CASES = 80
_MAX_STRATA = 12
_GRAVE, _HEADROOM, _LEVEL = range(3)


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
        inside = (coordinates[:, None] > self.above) & (coordinates[:, None] <= self.up_to)
        found: Array = inside.all(axis=2).argmax(axis=1)
        return found

    def around(self, factor_set: FactorSet, factors: pa.Table, uncapped: Array) -> tuple[Array, Array]:
        """The low and the high end of each row's range."""
        ends = capped(uncapped, factors) * np.exp(
            self.bounds[self.strata(stratum_coordinates(factor_set, factors, uncapped))].T
        )
        return ends[0], capped(ends[1], factors)


def stratum_coordinates(factor_set: FactorSet, factors: pa.Table, uncapped: Array) -> Array:
    """What the size of an error depends on: gravity, the room left under the claim, and the prediction itself."""
    level = np.log1p(uncapped)
    return np.column_stack([factor_set.is_grave(factors), np.nan_to_num(np.log1p(claims(factors)) - level), level])


def calibrate(factor_set: FactorSet, rows: pa.Table, uncapped: Array) -> Ranges:
    """`uncapped` must come from models that had not seen the rows' cases."""
    predicted, cases = capped(uncapped, rows), codes(rows, "case_id")
    errors = np.log(awards(rows) / predicted)
    strata = _divide(stratum_coordinates(factor_set, rows, uncapped), cases)
    scores, bounds, quantiles = np.zeros(len(errors)), [], []
    for members, _, _ in strata:
        # A sample's quantiles cover a little less of a new sample than of their own.
        size = len(np.unique(cases[members]))
        coverage = COVERAGE * (size + 1) / (size - 1)
        bounds.append(_bounds(errors[members], coverage))
        quantiles.append(_quantiles(errors[members], coverage))
        scores[members] = _standard_ranks(errors[members])
    residuals = np.bincount(cases, awards(rows) - predicted)
    return Ranges(
        np.array([above for _, above, _ in strata]),
        np.array([up_to for _, _, up_to in strata]),
        np.array(bounds),
        np.array(quantiles),
        _correlation(scores, cases),
        float(residuals.std() * np.sqrt(len(residuals)) / predicted.sum()),
    )


def _divide(coordinates: Array, cases: Array) -> list[tuple[Array, Array, Array]]:
    """Halve the rows along each coordinate in turn, while both halves keep enough cases."""
    enough = max(_MIN_STRATUM_CASES, len(np.unique(cases)) // _MAX_STRATA)
    strata: list[tuple[Any, Array, Array]] = [(np.arange(len(cases)), np.full(3, -np.inf), np.full(3, np.inf))]
    for axis in (_GRAVE, _HEADROOM, _LEVEL, _HEADROOM, _LEVEL):
        divided = []
        for members, above, up_to in strata:
            cut = 0.5 if axis == _GRAVE else np.median(coordinates[members, axis])
            lower = coordinates[members, axis] <= cut
            if min(len(np.unique(cases[members[side]])) for side in (lower, ~lower)) < enough:
                divided.append((members, above, up_to))
                continue
            on_axis = np.arange(3) == axis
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
    stretch = normal.inv_cdf((1 + coverage) / 2) / normal.inv_cdf(TAILS[1])
    return np.quantile(errors, [normal.cdf(score * stretch) for score in NORMAL_SCORES])


def _standard_ranks(values: Array) -> Array:
    """The normal score of each value's rank; equal values get equal scores."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares = (np.cumsum(counts) - counts / 2) / len(values)
    scores: Array = np.array([NormalDist().inv_cdf(share) for share in shares])[which]
    return scores


def _correlation(scores: Array, cases: Array) -> float:
    """Over the pairs within a case. Without such pairs, 1 errs on the side of wide ranges."""
    others = (np.bincount(cases) - 1)[cases]
    spread = (scores**2 * others).sum()
    together = (np.bincount(cases, scores) ** 2).sum() - (scores**2).sum()
    return float(np.clip(together / spread, 0, 1)) if spread else 1.0
