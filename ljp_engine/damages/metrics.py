"""Scores with 95% intervals from a bootstrap over cases, since a family's errors are not independent."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, awards, codes

Figure = dict[str, float | None]
"""value, low, high. None where the figure is undefined, as R² is for awards that are all equal."""

_RESAMPLES = 1000


class Scorer:
    """Scores predictions for one set of rows. Every figure uses the same resamples, so comparisons are paired."""

    def __init__(self, rows: pa.Table) -> None:
        self._actual, self._cases = awards(rows), codes(rows, "case_id")

    def accuracy(self, predicted: Array) -> dict[str, Figure]:
        errors = predicted - self._actual
        deviations = self._actual - self._actual.mean()
        return {
            "mae_twd": self._figure(lambda mean: mean, np.abs(errors)),
            "rmse_twd": self._figure(np.sqrt, errors**2),
            "r2": self._figure(
                lambda mse, first, second: 1 - mse / (second - first**2), errors**2, deviations, deviations**2
            ),
        }

    def mae_reduction(self, predicted: Array, baseline: Array) -> Figure:
        return self._figure(lambda new, old: 1 - new / old, *np.abs(np.array([predicted, baseline]) - self._actual))

    def coverage(self, low: Array, high: Array, among: Array) -> Figure:
        inside = (np.rint(low) <= self._actual) & (self._actual <= np.rint(high))
        return self._figure(np.divide, inside & among, among)

    def _figure(self, of_means: Callable[..., Array], *columns: Array) -> Figure:
        """`of_means` computes the figure from the columns' means over the plaintiffs."""
        by_case = np.array([np.bincount(self._cases, column) for column in (np.ones(len(self._cases)), *columns)])
        random, cases = np.random.default_rng(0), by_case.shape[1]
        weights = (np.bincount(random.integers(cases, size=cases), minlength=cases) for _ in range(_RESAMPLES))
        sums = np.array([by_case.sum(axis=1), *(by_case @ weight for weight in weights)]).T
        with np.errstate(divide="ignore", invalid="ignore"):
            values = of_means(*sums[1:] / sums[0])
        defined = values[np.isfinite(values)]
        if not np.isfinite(values[0]):
            return {"value": None, "low": None, "high": None}
        low, high = np.quantile(defined, [0.025, 0.975])
        return {name: round(float(value), 4) for name, value in (("value", values[0]), ("low", low), ("high", high))}
