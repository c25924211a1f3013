"""Accuracy, defined once for training, evaluation, the report and the benchmarks.

Arguments are sequences or arrays of equal length, and none is empty. NumPy is imported on the first call.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Key = TypeVar("Key")
Figure = dict[str, float | None]
"""value, low, high. None where the figure is undefined, as R² is for awards that are all equal."""

_RESAMPLES = 1000


def mae(actual: ArrayLike, predicted: ArrayLike, weights: ArrayLike | None = None) -> float:
    return _mean(abs(_array(predicted) - _array(actual)), weights)


def mse(actual: ArrayLike, predicted: ArrayLike, weights: ArrayLike | None = None) -> float:
    return _mean((_array(predicted) - _array(actual)) ** 2, weights)


def r2(actual: ArrayLike, predicted: ArrayLike, weights: ArrayLike | None = None) -> float:
    """NaN where the actual values are all equal."""
    variance = mse(actual, _mean(_array(actual), weights), weights)
    return 1 - mse(actual, predicted, weights) / variance if variance else float("nan")


def bias(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Positive where the predictions run high."""
    return _mean(_array(predicted) - _array(actual))


def sum_ratio(actual: ArrayLike, predicted: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The predictions' sum ÷ the actual one; NaN where that is 0."""
    return _mean(_array(predicted), weights) / (_mean(_array(actual), weights) or float("nan"))


def coverage(actual: ArrayLike, low: ArrayLike, high: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The share that lies within its range, ends included."""
    return _mean((_array(low) <= _array(actual)) & (_array(actual) <= _array(high)), weights)


def accuracy(actual: ArrayLike, predicted: ArrayLike) -> float:
    """With one answer an item, this is also micro F1."""
    return _mean(_array(actual) == _array(predicted))


def f1_by_class(actual: ArrayLike, predicted: ArrayLike, classes: Iterable[Hashable]) -> list[float]:
    """0 for a class that neither occurs nor is predicted. Macro F1 is their mean."""
    pairs = ((_array(actual) == each, _array(predicted) == each) for each in classes)
    return [float(2 * (truth & answer).sum() / max(truth.sum() + answer.sum(), 1)) for truth, answer in pairs]


def with_intervals(measure: Callable[[NDArray[Any]], dict[Key, float]], cases: NDArray[Any]) -> dict[Key, Figure]:
    """The figures that `measure` gives for the rows' weights, with 95% intervals from one bootstrap.

    It resamples the rows' `cases`, numbered from 0, since a family's errors are not independent.
    """
    import numpy as np

    random, count = np.random.default_rng(0), cases.max() + 1
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES))
    resampled = [measure(times.astype(float)[cases]) for times in draws]
    figures: dict[Key, Figure] = {}
    for key, value in measure(np.ones(len(cases))).items():
        figures[key] = dict.fromkeys(("value", "low", "high"))
        if np.isfinite(value):
            low, high = np.nanquantile([value, *(each[key] for each in resampled)], [0.025, 0.975]).tolist()
            figures[key] = {"value": round(value, 4), "low": round(low, 4), "high": round(high, 4)}
    return figures


def _array(values: ArrayLike) -> NDArray[Any]:
    import numpy as np

    return np.asarray(values)


def _mean(values: NDArray[Any], weights: ArrayLike | None = None) -> float:
    """NaN where the weights are all 0."""
    if weights is None:
        return float(values.mean())
    total = _array(weights).sum()
    return float(values @ _array(weights).astype(float, copy=False) / total) if total else float("nan")
