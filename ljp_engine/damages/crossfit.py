"""One regressor for each fold of cases, so that every training row has a prediction that never saw its case."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, capped, codes
from ljp_engine.damages.boosting import Result, side_by_side
from ljp_engine.damages.factor_sets import CLAIM_FACTORS, FactorSet
from ljp_engine.damages.hiding import hide, with_gaps
from ljp_engine.damages.learners import Learner
from ljp_engine.damages.ranges import Ranges, calibrate
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.sample import FOLDS, case_folds


@dataclass(frozen=True)
class CrossFit:
    factor_set: FactorSet
    learner: Learner
    rows: pa.Table
    hidden: tuple[str, ...] = ()
    """Factors that the learner must not read."""

    def without_claims(self) -> "CrossFit":
        return CrossFit(self.factor_set, self.learner, hide_claims(self.rows), (*self.hidden, *CLAIM_FACTORS))

    def sparse(self) -> "CrossFit":
        """For rows that state no costs."""
        costs = self.factor_set.costs
        rows = with_gaps(hide(self.rows, costs), self.factor_set.sparse_gaps)
        return CrossFit(self.factor_set, self.learner, rows, (*self.hidden, *costs))

    @cached_property
    def folds(self) -> Array:
        return case_folds(self.rows)

    @property
    def whole(self) -> Regressor:
        """Fitted on all the rows."""
        return self._regressors[FOLDS]

    @cached_property
    def uncapped(self) -> Array:
        """Each row's out-of-fold prediction, before the cap at the claim."""
        return self.predict(self.rows, self.folds)

    @cached_property
    def ranges(self) -> Ranges:
        return calibrate(self.factor_set, *self._errors)

    def predict(self, rows: pa.Table, folds: Array) -> Array:
        """Each row by the regressor that left out its fold."""
        uncapped = np.zeros(rows.num_rows)
        for fold, regressor in enumerate(self._regressors[:FOLDS]):
            uncapped[folds == fold] = regressor.predict(rows.filter(folds == fold))
        return uncapped

    def forecast(self, rows: pa.Table) -> Array:
        """Predicted, low and high, for other cases than the fit's."""
        uncapped = self.whole.predict(rows)
        return np.array([capped(uncapped, rows), *self.ranges.around(self.factor_set, rows, uncapped)])

    def held_out_forecast(self, rows: pa.Table) -> Array:
        """The same for the fit's rows, or another view of them: each fitted and calibrated on the other folds."""
        ends, uncapped = np.zeros((2, rows.num_rows)), self.predict(rows, self.folds)
        seen, predicted = self._errors
        for fold in range(FOLDS):
            test = self.folds == fold
            ranges = calibrate(self.factor_set, seen.filter(~test), predicted[~test])
            ends[:, test] = ranges.around(self.factor_set, rows.filter(test), uncapped[test])
        return np.vstack([capped(uncapped, rows), ends])

    @cached_property
    def _errors(self) -> tuple[pa.Table, Array]:
        """What ranges are calibrated on: rows, of which every other case has a sheet's gaps, and predictions."""
        gappy = with_gaps(self.rows, {} if set(self.hidden) & set(self.factor_set.costs) else self.factor_set.gaps)
        size = self.rows.num_rows
        rows = pa.concat_tables([self.rows, gappy]).take(np.arange(size) + size * (codes(self.rows, "case_id") % 2))
        return rows, self.predict(rows, self.folds)

    @cached_property
    def _regressors(self) -> list[Regressor]:
        return fit_folds(lambda rows: self.learner(self.factor_set, rows, self.hidden), self.rows, self.folds)


def fit_folds(fit: Callable[[pa.Table], Result], rows: pa.Table, folds: Array) -> list[Result]:
    """Without each fold in turn, and last on all the rows."""
    return side_by_side(lambda fold: fit(rows.filter(folds != fold)), range(FOLDS + 1))


def hide_claims(rows: pa.Table) -> pa.Table:
    return hide(rows, CLAIM_FACTORS)
