"""Fitting shallow boosted trees with scikit-learn, and running several fits side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

import numpy as np
from joblib import cpu_count
from sklearn.ensemble import HistGradientBoostingRegressor
from threadpoolctl import ThreadpoolController

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.conversion import boosted_trees, join
from ljp_engine.damages.trees import SMALL_TREE_LEAVES, Trees

Item = TypeVar("Item")
Result = TypeVar("Result")

_BINS = 63
_MOST_FITS_AT_ONCE = 3  # each holds its own matrices
_THREAD_POOLS = ThreadpoolController()


def booster(cases: int) -> HistGradientBoostingRegressor:
    return HistGradientBoostingRegressor(
        max_iter=min(round(5 * cases**0.5), 400),
        learning_rate=0.04,
        max_leaf_nodes=SMALL_TREE_LEAVES,
        max_depth=5,
        min_samples_leaf=15,
        max_features=0.25,
        max_bins=_BINS,
        early_stopping=False,
        random_state=0,
    )


def side_by_side(fit: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """A thread for each fit. Threads within one fit would stall each other while a run uses the cores."""
    with _THREAD_POOLS.limit(limits=1), ThreadPoolExecutor(min(cpu_count(), _MOST_FITS_AT_ONCE)) as pool:
        return list(pool.map(fit, items))


def fit_trees(
    estimator: HistGradientBoostingRegressor, matrix: Array, target: Array, weights: Array, share: float
) -> Trees:
    """They add up to `share` of the prediction's distance from the target's mean."""
    binned, edges = matrix.astype(float, order="F"), {}
    for column, values in enumerate(binned.T):
        stated = ~np.isnan(values)
        if len(np.unique(values[stated])) > _BINS:
            edges[column] = _bin_edges(values[stated], weights[stated])
            values[stated] = edges[column].searchsorted(values[stated])
    with _THREAD_POOLS.limit(limits=1, user_api="openmp"):  # which is set for each thread
        expected = estimator.fit(binned, target, sample_weight=weights).predict(binned[:20])
    trees = join([_unbinned(tree, edges) for tree in boosted_trees(estimator, share)])
    if not np.allclose(np.average(target, weights=weights) + trees.predict(matrix[:20]) / share, expected, atol=1e-5):
        raise RuntimeError("This version of scikit-learn stores its trees in a way that ljp-engine cannot read.")
    return trees


def _bin_edges(values: Array, weights: Array) -> Array:
    """Weighted quantiles. scikit-learn sorts the column again for each one, which took up to half of a fit."""
    shares = np.arange(1, _BINS) / _BINS
    edges: Array = np.unique(np.quantile(values, shares, weights=weights, method="inverted_cdf"))
    return edges


def _unbinned(tree: Trees, edges: dict[int, Array]) -> Trees:
    threshold = tree.threshold.copy()
    for node, column in enumerate(tree.input.tolist()):
        if column in edges and np.isfinite(threshold[node]):  # an infinite one parts the stated from the missing
            threshold[node] = edges[column][int(threshold[node])]
    return replace(tree, threshold=threshold)
