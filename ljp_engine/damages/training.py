"""From a sample to a model that is ready to store, with its evaluation and its trial against the model in use."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine import metrics
from ljp_engine.damages import evaluation, storage
from ljp_engine.damages.arrays import awards, claims, count_cases, numbers
from ljp_engine.damages.crossfit import CrossFit
from ljp_engine.damages.factor_sets import FactorSet
from ljp_engine.damages.importance import permutation_importance
from ljp_engine.damages.learners import LEARNERS
from ljp_engine.damages.model import Branch, Model, Parts
from ljp_engine.damages.reports import Report
from ljp_engine.damages.sample import MIN_CASES, Sample, is_eligible
from ljp_engine.damages.scope import Scope
from ljp_engine.damages.trial import METRIC, counts_in_trial, first_recent_year, implausible, trial_of_sums, usual_mae
from ljp_engine.protocols import Progress
from ljp_engine.registry import Draft
from ljp_engine.trial import Trial
from warehouse.schema.records import InputError

MAX_CASES = 20_000
"""More are sampled, so that two cores make the 48 fits of an injury model in minutes."""


class Training:
    """One method on one sample. Fits are made when first needed, and shared by evaluation, calibration and trial."""

    def __init__(self, factor_set: FactorSet, sample: Sample, method: str = "blend") -> None:
        if method not in LEARNERS:
            raise InputError(f"There is no method {method!r}. The methods are {', '.join(LEARNERS)}.")
        self.sample = sample.with_claims().at_most(MAX_CASES)
        self._factor_set, self._method = factor_set, method
        self._fit = CrossFit(factor_set, LEARNERS[method], self.sample.rows)
        self._fits = evaluation.views(self._fit)

    def evaluate(self, progress: Progress = lambda _: None) -> Report:
        if (cases := count_cases(self.sample.rows)) >= MIN_CASES:
            progress(f"Cross-validating on {self.sample.rows.num_rows:,} plaintiffs in {cases:,} cases")
        return {
            "model": self._factor_set.name,
            "method": self._method,
            "sample": [step._asdict() for step in self.sample.steps],
            "by_case": evaluation.by_case(self._fits),
            "by_time": evaluation.by_time(self._fit),
        }

    def draft(self, progress: Progress = lambda _: None) -> Draft:
        rows = self.sample.rows
        if (cases := count_cases(rows)) < MIN_CASES:
            raise self.sample.refusal(f"Training needs at least {MIN_CASES} cases, and there are {cases}.")
        report = self.evaluate(progress)
        progress("Fitting on all cases and measuring each factor's importance")
        with_claim, no_claim, *sparse = map(branch_of, self._fits.values())
        scope, importance = Scope.of(self._factor_set.factors, rows), permutation_importance(self._fit)
        parts = Parts(
            with_claim, no_claim, scope, importance, dict(zip(("with_claim", "no_claim"), sparse, strict=False))
        )
        return draft_of(parts, self.sample, report, __package__, f"{self._method}: ")

    def trial(self, in_use: Model, others: pa.Table) -> Trial:
        """On every recent case that is new to `in_use`: in the sample, or among the eligible rows of `others`.

        A case of the sample is predicted by the fold that left it out. The others count too, because a model trained
        on one court would go on to score them all.
        """
        fit, info = self._fit, in_use.info
        since = first_recent_year(pa.concat_tables([fit.rows, others.filter(is_eligible(others))]), in_use.parts.scope)
        outside = ~np.asarray(pc.is_in(others["case_id"], fit.rows["case_id"].unique()))
        others = Sample.of(others.filter(outside & counts_in_trial(others, info, since))).with_claims().rows
        sampled = counts_in_trial(fit.rows, info, since)
        rows = pa.concat_tables([fit.rows.filter(sampled), others])
        if not rows.num_rows:
            return Trial(info.version, 0, METRIC, since=since)
        new = np.hstack([fit.held_out_forecast(fit.rows)[:, sampled], fit.forecast(others)])
        old, expected = (numbers(in_use.predict(each), "predicted_twd") for each in (rows, fit.rows))
        actual = awards(rows)
        return replace(
            trial_of_sums(info, rows, since, actual, new, old),
            usual_loss=usual_mae(info, "median", metrics.mae(actual, np.median(actual))),
            objection=implausible(awards(fit.rows), claims(fit.rows), expected, self._factor_set.plausible_twd),
        )


def draft_of(parts: object, sample: Sample, report: Report, family: str | None, label: str = "") -> Draft:
    mae = report["by_case"]["models"]["model"]["mae_twd"]["value"]
    save, cases = partial(storage.write, parts), sample.rows["case_id"].unique().to_pylist()
    summary = f"{label}MAE {mae:,.0f} TWD by case"
    return Draft(report["model"], save, cases, sample.fingerprint(), report, summary, family=family)


def branch_of(fit: CrossFit) -> Branch:
    return Branch(fit.whole, fit.ranges)
