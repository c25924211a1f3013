"""The paper's feature selection and grid searches, scored by R² in 10-fold cross-validation."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from sklearn import config_context
from sklearn.feature_selection import RFECV
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, ParameterGrid, ParameterSampler

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.paper.pipelines import SEED, learner, pipeline

Settings = dict[str, Any]
Candidate = tuple[Sequence[int], Settings]
"""Columns, and the learner's settings."""
Fold = tuple[Array, Array, Array, Array]

FOLDS = 10
HALVING = ((64, 2), (16, 4), (6, FOLDS))
"""In each round: how many settings are still in the race, and on how many folds they have then been scored."""

_TREE = {"criterion": ["squared_error", "absolute_error"], "max_depth": range(2, 18), "min_samples_split": range(2, 34)}
GRIDS: dict[str, Settings] = {
    "KNN": {"metric": ["euclidean", "manhattan"], "n_neighbors": range(1, 339), "weights": ["uniform", "distance"]},
    "CART": _TREE,
    "RF": {"n_estimators": [100, 200, 300], "max_features": [None, "sqrt", "log2"], **_TREE},
}


class Search:
    """For one learner on the training set.

    Imputation and scaling treat each column alone, so they are fitted once for each fold and then serve every subset.
    """

    def __init__(self, name: str, factors: Sequence[str], matrix: Array, target: Array, workers: int) -> None:
        self._name, self._workers = name, workers
        self._columns = list(range(len(factors)))
        self._training = pipeline(name, factors)[:-1].fit_transform(matrix), target
        self._folds: list[Fold] = []
        for fit, check in KFold(FOLDS).split(matrix):
            prepare = pipeline(name, factors)[:-1].fit(matrix[fit])
            self._folds.append(
                (prepare.transform(matrix[fit]), target[fit], prepare.transform(matrix[check]), target[check])
            )

    def sequential(self, *, forward: bool) -> list[int]:
        """SFS or SBS with no stopping rule: the best subset met on the whole way."""
        current = set() if forward else set(self._columns)
        met = [] if forward else [self._best([(self._columns, {})])]
        while len(current) != (len(self._columns) if forward else 1):
            moves = [column for column in self._columns if (column in current) != forward]
            met.append(self._best([(sorted(current ^ {column}), {}) for column in moves]))
            current = set(met[-1][1][0])
        return list(max(met, key=lambda found: (found[0], -len(found[1][0])))[1][0])

    def recursive(self) -> list[int]:
        """RFECV, ranking factors by the forest's impurity importance."""
        selector = RFECV(learner(self._name), cv=FOLDS, scoring="r2", n_jobs=self._workers).fit(*self._training)
        return list(selector.get_support(indices=True).tolist())

    def whole_grid(self, columns: Sequence[int]) -> tuple[Settings, int]:
        """The best settings, and how many were tried."""
        most = min(len(fold[1]) for fold in self._folds)
        grid = [settings for settings in ParameterGrid(GRIDS[self._name]) if settings.get("n_neighbors", 0) <= most]
        return self._best([(columns, settings) for settings in grid])[1][1], len(grid)

    def halving(self, columns: Sequence[int]) -> tuple[Settings, int]:
        """Race a sample of the grid. A forest's cost hardly falls with its rows, so the resource is folds."""
        racing = list(ParameterSampler(GRIDS[self._name], HALVING[0][0], random_state=SEED))
        totals, scored = np.zeros(len(racing)), 0
        for survivors, folds in HALVING:
            kept = np.argsort(-totals, kind="stable")[:survivors]
            racing = [racing[index] for index in kept]
            totals = totals[kept] + self._scores(
                [(columns, settings) for settings in racing], self._folds[scored:folds]
            )
            scored = folds
        return racing[int(totals.argmax())], HALVING[0][0]

    def _best(self, candidates: list[Candidate]) -> tuple[float, Candidate]:
        scores = self._scores(candidates, self._folds)
        return float(scores.max()), candidates[int(scores.argmax())]

    def _scores(self, candidates: list[Candidate], folds: list[Fold]) -> Array:
        size = -(-len(candidates) // (4 * effective_n_jobs(self._workers)))
        batches = (candidates[start : start + size] for start in range(0, len(candidates), size))
        scored = Parallel(self._workers)(delayed(_summed_r2)(self._name, batch, folds) for batch in batches)
        return np.array(list(chain.from_iterable(scored)))


def _summed_r2(name: str, candidates: list[Candidate], folds: list[Fold]) -> list[float]:
    totals = np.zeros(len(candidates))
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for fit, target, check, actual in folds:
            predicted = np.column_stack(
                [
                    learner(name, **settings).fit(fit[:, columns], target).predict(check[:, columns])
                    for columns, settings in candidates
                ]
            )
            totals += r2_score(np.broadcast_to(actual[:, None], predicted.shape), predicted, multioutput="raw_values")
    return list(totals.tolist())
