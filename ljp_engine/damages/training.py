"""From a sample to a model that is ready to store, with its evaluation and its trial against the model in use."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine import metrics
from ljp_engine.damages import evaluation, storage
from ljp_engine.damages.arrays import awards, capped, claims, count_cases, numbers
from ljp_engine.damages.crossfit import CrossFit
from ljp_engine.damages.factor_sets import FactorSet
from ljp_engine.damages.importance import permutation_importance
from ljp_engine.damages.learners import LEARNERS
from ljp_engine.damages.model import Branch, Model, Parts
from ljp_engine.damages.plausibility import implausible, usual_mae
from ljp_engine.damages.sample import MIN_CASES, Sample
from ljp_engine.damages.scope import Scope
from ljp_engine.protocols import Progress
from ljp_engine.registry import Draft
from ljp_engine.trial import Trial
from warehouse.schema.records import InputError


class Training:
    """One method on one sample. Fits are made when first needed, and shared by evaluation, calibration and trial."""

    def __init__(self, factor_set: FactorSet, sample: Sample, method: str = "blend") -> None:
        if method not in LEARNERS:
            raise InputError(f"There is no method {method!r}. The methods are {', '.join(LEARNERS)}.")
        self.sample = sample.with_claims().capped()
        self._factor_set, self._method = factor_set, method
        self._fit = CrossFit(factor_set, LEARNERS[method], self.sample.rows)
        self._fits = evaluation.views(self._fit)

    def evaluate(self, progress: Progress = lambda _: None) -> evaluation.Report:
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
        mae = report["by_case"]["models"]["model"]["mae_twd"]["value"]
        return Draft(
            self._factor_set.name,
            lambda folder: storage.write(parts, folder),
            rows["case_id"].unique().to_pylist(),
            self.sample.fingerprint(),
            report,
            f"{self._method}: MAE {mae:,.0f} TWD by case",
            family=__package__,
        )

    def trial(self, in_use: Model, others: pa.Table) -> Trial:
        """Compare on every case that is new to `in_use`: in the sample, or among the eligible rows of `others`.

        A case of the sample is predicted by the fold that left it out. The others count too, because a model trained
        on one court would go on to score them all.
        """
        others = Sample.of(others).with_claims().rows
        others = others.filter(pc.invert(pc.is_in(others["case_id"], self.sample.rows["case_id"].unique())))
        rows = pa.concat_tables([self.sample.rows, others])
        fit, elsewhere = self._fit, self._fit.whole.predict(others)
        new = capped(np.concatenate([fit.uncapped, elsewhere]), rows)
        ends = fit.held_out_ranges(fit.rows, fit.uncapped), fit.ranges.around(self._factor_set, others, elsewhere)
        unseen = ~np.array(in_use.info.trained_on(rows["case_id"].to_pylist()), bool)
        rows = rows.filter(unseen)
        if not rows.num_rows:
            return Trial(in_use.info.version, 0, "MAE")
        old = numbers(in_use.predict(rows), "predicted_twd")
        new_loss, old_loss = (metrics.mae(awards(rows), sums) for sums in (np.rint(new[unseen]), old))
        usual = usual_mae(in_use.info, "median", metrics.mae(awards(rows), np.median(awards(rows))))
        expected = numbers(in_use.predict(fit.rows), "predicted_twd")
        objection = implausible(awards(fit.rows), claims(fit.rows), expected, self._factor_set.plausible_twd)
        covered = metrics.coverage(awards(rows), *np.rint(np.hstack(ends)[:, unseen]))
        losses = new_loss, old_loss, usual
        return Trial(in_use.info.version, count_cases(rows), "MAE", *losses, objection=objection, coverage=covered)


def branch_of(fit: CrossFit) -> Branch:
    return Branch(fit.whole, fit.ranges)
