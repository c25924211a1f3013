"""One regressor for each fold of cases, so that every training row has a prediction that never saw its case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.factor_sets import CLAIM_FACTORS, FactorSet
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
        return CrossFit(self.factor_set, self.learner, hide_claims(self.rows), CLAIM_FACTORS)

    @cached_property
    def folds(self) -> Array:
        return case_folds(self.rows)

    @cached_property
    def whole(self) -> Regressor:
        """Fitted on all the rows."""
        return self.learner(self.factor_set, self.rows, self.hidden)

    @cached_property
    def uncapped(self) -> Array:
        """Each row's out-of-fold prediction, before the cap at the claim."""
        return self.predict(self.rows, self.folds)

    @cached_property
    def ranges(self) -> Ranges:
        return calibrate(self.factor_set, self.rows, self.uncapped)

    def predict(self, rows: pa.Table, folds: Array) -> Array:
        """Each row by the regressor that left out its fold."""
        uncapped = np.zeros(rows.num_rows)
        for fold, regressor in enumerate(self._regressors):
            uncapped[folds == fold] = regressor.predict(rows.filter(folds == fold))
        return uncapped

    def held_out_ranges(self) -> Array:
        """Low and high for each row, calibrated on the other folds' errors."""
        ends = np.zeros((2, self.rows.num_rows))
        for fold in range(FOLDS):
            test = self.folds == fold
            ranges = calibrate(self.factor_set, self.rows.filter(~test), self.uncapped[~test])
            ends[:, test] = ranges.around(self.factor_set, self.rows.filter(test), self.uncapped[test])
        return ends

    @cached_property
    def _regressors(self) -> list[Regressor]:
        return [self.learner(self.factor_set, self.rows.filter(self.folds != k), self.hidden) for k in range(FOLDS)]


def hide_claims(rows: pa.Table) -> pa.Table:
    for name in set(CLAIM_FACTORS).intersection(rows.column_names):
        rows = rows.set_column(rows.column_names.index(name), name, pa.nulls(rows.num_rows, pa.int64()))
    return rows
