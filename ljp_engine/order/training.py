"""From the decided accounts to a model that is ready to store, with its evaluation and its trial."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine import metrics
from ljp_engine.damages.arrays import Array, count_cases, numbers
from ljp_engine.damages.reports import Report
from ljp_engine.damages.sample import MIN_CASES, Sample
from ljp_engine.damages.sample import ORDER as BY_CASE
from ljp_engine.damages.scope import Scope
from ljp_engine.damages.training import draft_of
from ljp_engine.damages.trial import METRIC, counts_in_trial, first_recent_year, implausible, trial_of_sums, usual_mae
from ljp_engine.order import LARGEST_PRAYER_TWD, evaluation
from ljp_engine.order.crossfit import CrossFit
from ljp_engine.order.importance import permutation_importance
from ljp_engine.order.model import Model
from ljp_engine.order.parts import Parts
from ljp_engine.order.plaintiffs import CLAIMS, FACTORS, joined
from ljp_engine.order.rulings import orders, reconciles
from ljp_engine.protocols import Progress, Tables
from ljp_engine.registry import Draft
from ljp_engine.trial import Trial
from warehouse.schema.accounts import ACCOUNTS
from warehouse.schema.suits.order import ORDER

MAX_CASES = 40_000
"""The error still falls with more cases, so this is as many as two cores fit in minutes."""
_PLAUSIBLE_TWD = (15_000, 10_000_000)

_CONDITIONS: dict[str, Callable[[pa.Table], Array]] = {
    "decided or dismissed": lambda rows: np.asarray(pc.is_in(rows["status"], pa.array(["decided", "no_account"]))),
    "not flagged for review": lambda rows: np.asarray(rows["review"].is_null()),
    "an order within the prayer": lambda rows: (orders(rows) <= numbers(rows, "prayed_twd")) & (orders(rows) >= 0),
    f"a prayer of up to {LARGEST_PRAYER_TWD:,}": lambda rows: (
        (numbers(rows, "prayed_twd") > 0) & (numbers(rows, "prayed_twd") <= LARGEST_PRAYER_TWD)
    ),
}


def sample_of(tables: Tables) -> Sample:
    """The plaintiffs that may train, joined with their factors and sorted."""
    sample = Sample.of(tables[ACCOUNTS.name], _CONDITIONS).at_most(MAX_CASES)
    return Sample(joined({**tables, ACCOUNTS.name: sample.rows.sort_by(BY_CASE)}), sample.steps)


class Training:
    """Fits are made when first needed, and shared by evaluation, calibration and trial."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self._fit = sample, CrossFit(sample.rows)
        self.usable_cases = count_cases(sample.rows.filter(reconciles(sample.rows)))

    def evaluate(self, progress: Progress = lambda _: None) -> Report:
        report = {"model": ORDER.model, "sample": [step._asdict() for step in self.sample.steps]}
        if self.usable_cases < MIN_CASES:
            lack = {"unavailable": f"it needs {MIN_CASES} cases whose accounts reconcile, and has {self.usable_cases}"}
            return report | {"by_case": lack, "by_time": lack}
        progress(
            f"Cross-validating on {self.sample.rows.num_rows:,} plaintiffs in {self.sample.steps[-1].cases:,} cases"
        )
        return report | {"by_case": evaluation.by_case(self._fit), "by_time": evaluation.by_time(self._fit)}

    def draft(self, progress: Progress = lambda _: None) -> Draft:
        rows, fit = self.sample.rows, self._fit
        if self.usable_cases < MIN_CASES:
            raise self.sample.refusal(
                f"Training needs at least {MIN_CASES} cases whose accounts reconcile, and has {self.usable_cases}."
            )
        report = self.evaluate(progress)
        progress("Fitting on all cases and measuring each factor's importance")
        scope = Scope.of([FACTORS[name] for name in ("year", "prayed_twd", *CLAIMS)], rows)
        # A claim smaller than any seen is no risk.
        scope.limits.update({name: [0, ends[1]] for name, ends in scope.limits.items() if name != "year"})
        importance = permutation_importance(fit.by_fold[0], rows.filter(fit.folds == 0))
        return draft_of(Parts(fit.whole, fit.uncertainty(), scope, importance), self.sample, report, __package__)

    def trial(self, in_use: Model) -> Trial:
        """On the sample's recent cases that are new to `in_use`, each predicted by the fold that left it out."""
        sample, info = self.sample.rows, in_use.info
        since = first_recent_year(sample, in_use.parts.scope)
        counts = counts_in_trial(sample, info, since)
        if not (rows := sample.filter(counts)).num_rows:
            return Trial(info.version, 0, METRIC, since=since)
        actual, prayed, old = orders(rows), numbers(rows, "prayed_twd"), in_use.forecast_of(rows).sums[0]
        new = evaluation.held_out_sums(self._fit, sample)[[0, 2, 3]][:, counts]
        return replace(
            trial_of_sums(info, rows, since, actual, new, old),
            usual_loss=usual_mae(info, evaluation.SHARE, metrics.mae(actual, evaluation.best_share(rows) * prayed)),
            objection=implausible(actual, prayed, old, _PLAUSIBLE_TWD),
        )
