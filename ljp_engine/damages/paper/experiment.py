"""The paper's experiment from end to end. Its split is by plaintiff, so its scores are no measure of new cases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.inspection import permutation_importance
from sklearn.model_selection import PredefinedSplit, cross_val_predict, train_test_split

from ljp_engine import metrics
from ljp_engine.damages.arrays import Array, awards, count_cases, numbers
from ljp_engine.damages.importance import REPEATS
from ljp_engine.damages.paper.pipelines import pipeline
from ljp_engine.damages.paper.published import PUBLISHED
from ljp_engine.damages.paper.search import Search, Settings
from ljp_engine.damages.sample import FOLDS, Sample, case_folds, case_ranks
from ljp_engine.protocols import Progress
from warehouse.schema.taiwan import PAPER_FACTORS

UNIT_TWD = 10_000
MIN_PLAINTIFFS = 50
"""Leaves three plaintiffs in each fold of the training set."""
MAX_PLAINTIFFS = 800
"""Unless the search is exhaustive, whole cases are sampled down to this, to keep the run within minutes."""


def reproduce(
    sample: Sample, *, exhaustive: bool = False, workers: int = 1, progress: Progress = lambda _: None
) -> dict[str, Any]:
    if (size := sample.rows.num_rows) < MIN_PLAINTIFFS:
        raise sample.refusal(f"The paper's method needs at least {MIN_PLAINTIFFS} plaintiffs, and there are {size}.")
    if size > MAX_PLAINTIFFS and not exhaustive:
        ranks = case_ranks(sample.rows)
        sample = sample.keep(f"sampled down to {MAX_PLAINTIFFS:,}", ranks < max(np.sort(ranks)[MAX_PLAINTIFFS], 1))
    experiment = _Experiment(sample.rows, exhaustive, workers, progress)
    return {
        "split": "70/30 by plaintiff: relatives fall on both sides, so these scores overstate accuracy on new cases",
        "unit_twd": UNIT_TWD,
        "sample": [step._asdict() for step in sample.steps],
        "training_plaintiffs": len(experiment.train),
        "test_plaintiffs": len(experiment.test),
        "forest_search": "exhaustive" if exhaustive else "halving",
        "ours": {name: experiment.run(name) for name in PUBLISHED},
        "published": PUBLISHED,
    }


class _Experiment:
    def __init__(self, rows: pa.Table, exhaustive: bool, workers: int, progress: Progress) -> None:
        self._rows, self._exhaustive, self._workers, self._progress = rows, exhaustive, workers, progress
        self._matrix = np.column_stack([numbers(rows, name) for name in PAPER_FACTORS])
        self._target = awards(rows) / UNIT_TWD
        self.train, self.test = train_test_split(np.arange(rows.num_rows), test_size=0.3, random_state=0)

    def run(self, name: str) -> dict[str, Any]:
        search = Search(name, PAPER_FACTORS, self._matrix[self.train], self._target[self.train], self._workers)
        self._progress(f"{name}: selecting factors")
        if name == "RF":
            selected = {"RFECV": search.recursive()}
        else:
            selected = {"SFS": search.sequential(forward=True), "SBS": search.sequential(forward=False)}
        subsets = {"all": list(range(len(PAPER_FACTORS))), **selected}
        untuned = {
            how: self._errors(self._fit(name, columns, {}), columns, self.test) for how, columns in subsets.items()
        }
        # As in the paper, the test set chooses between SFS and SBS.
        chosen = max(selected, key=lambda how: untuned[how]["r2"])
        columns = subsets[chosen]
        self._progress(f"{name}: tuning")
        settings, tried = (
            search.halving(columns) if name == "RF" and not self._exhaustive else search.whole_grid(columns)
        )
        best = self._fit(name, columns, settings)
        return {
            "selection": {how: {"r2": untuned[how]["r2"], "count": len(subsets[how])} for how in subsets},
            "chosen": chosen,
            "factors": _names(columns),
            "settings": dict(sorted(settings.items())),
            "settings_tried": tried,
            "untuned": untuned[chosen],
            "training": self._errors(best, columns, self.train),
            "test": self._errors(best, columns, self.test),
            "by_case": self._by_case(best, columns),
            **self._importance(best, columns),
        }

    def _fit(self, name: str, columns: Sequence[int], settings: Settings) -> Any:
        return pipeline(name, _names(columns), **settings).fit(
            self._part(self.train, columns), self._target[self.train]
        )

    def _part(self, rows: Array, columns: Sequence[int]) -> Array:
        return self._matrix[rows][:, columns]

    def _errors(self, fitted: Any, columns: Sequence[int], rows: Array) -> dict[str, float]:
        return _errors(self._target[rows], fitted.predict(self._part(rows, columns)))

    def _by_case(self, fitted: Any, columns: Sequence[int]) -> dict[str, float] | None:
        """The same factors and settings, refitted with families kept apart; None for too few cases."""
        folds = case_folds(self._rows)
        smallest_training_set = len(folds) - np.bincount(folds).max()
        if count_cases(self._rows) < FOLDS or smallest_training_set < getattr(fitted[-1], "n_neighbors", 1):
            return None
        predicted = cross_val_predict(fitted, self._matrix[:, columns], self._target, cv=PredefinedSplit(folds))
        return _errors(self._target, predicted)

    def _importance(self, fitted: Any, columns: Sequence[int]) -> dict[str, dict[str, float]]:
        prepared = fitted[:-1].transform(self._part(self.test, columns))
        found = permutation_importance(
            fitted[-1], prepared, self._target[self.test], n_repeats=REPEATS, random_state=0, n_jobs=self._workers
        )
        order = np.argsort(-found.importances_mean, kind="stable")
        return {
            label: {_names(columns)[index]: round(float(values[index]), 4) for index in order}
            for label, values in (("importance", found.importances_mean), ("importance_std", found.importances_std))
        }


def _names(columns: Sequence[int]) -> list[str]:
    return [PAPER_FACTORS[column] for column in columns]


def _errors(actual: Array, predicted: Array) -> dict[str, float]:
    mse = metrics.mse(actual, predicted)
    return {
        "mse": round(mse, 4),
        "rmse": round(mse**0.5, 4),
        "r2": round(float(np.nan_to_num(metrics.r2(actual, predicted))), 4),
    }
