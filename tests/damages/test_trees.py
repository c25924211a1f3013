"""Stored trees against scikit-learn's predictions, and against the definition of a Shapley value."""

from itertools import combinations
from math import comb

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor

from ljp_engine.damages.conversion import boosted_trees, forest_trees, join
from ljp_engine.damages.trees import LEAF

INPUTS = 4


def data(rows, seed):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(rows, INPUTS)).round(1).astype(np.float32)
    target = matrix[:, 0] * matrix[:, 1] + np.abs(matrix[:, 2]) + random.normal(size=rows)
    matrix[random.random(matrix.shape) < 0.15] = np.nan
    return matrix, target


@pytest.fixture(scope="module", params=["boosted", "deep forest", "no splits"])
def fitted(request):
    """The estimator, its starting value, its trees apart, and its trees joined."""
    if request.param == "deep forest":
        estimator = RandomForestRegressor(2, random_state=0).fit(*data(120, 0))
        start, trees = 0, forest_trees(estimator)
    else:
        leaf = 5 if request.param == "boosted" else 200
        estimator = HistGradientBoostingRegressor(
            max_iter=6, max_depth=5, max_leaf_nodes=16, min_samples_leaf=leaf
        ).fit(*data(200, 0))
        start, trees = data(200, 0)[1].mean(dtype=float), boosted_trees(estimator)
    return estimator, start, trees, join(trees)


def test_predictions_are_scikit_learns(fitted):
    estimator, start, _, joined = fitted
    matrix, _ = data(500, 1)
    assert start + joined.predict(matrix) == pytest.approx(estimator.predict(matrix), abs=1e-5)


def expected(tree, row, known, node=0):
    """The tree's mean value, given only the known inputs."""
    column, left, right = tree.input[node], tree.left[node], tree.right[node]
    if column == LEAF:
        return tree.value[node]
    if column in known:
        goes_left = tree.missing_left[node] if np.isnan(row[column]) else row[column] <= tree.threshold[node]
        return expected(tree, row, known, left if goes_left else right)
    return sum(tree.rows[child] * expected(tree, row, known, child) for child in (left, right)) / tree.rows[node]


def shapley(trees, row, column):
    others = [other for other in range(INPUTS) if other != column]
    return sum(
        (expected(tree, row, {*known, column}) - expected(tree, row, set(known))) / (INPUTS * comb(INPUTS - 1, size))
        for size in range(INPUTS)
        for known in combinations(others, size)
        for tree in trees
    )


def test_shap_values_are_the_shapley_values(fitted):
    _, _, trees, joined = fitted
    matrix, _ = data(100, 2)
    values = joined.shap(matrix)
    wanted = np.array([[shapley(trees, row, column) for column in range(INPUTS)] for row in matrix[:4]])
    assert values[:4] == pytest.approx(wanted, abs=1e-5)
    assert joined.shap(matrix[:50]) == pytest.approx(values[:50])  # too few rows for the tables
    assert joined.mean + values.sum(axis=1) == pytest.approx(joined.predict(matrix))
