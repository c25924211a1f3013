"""Regressions for each fold of cases, so that every row has an expectation that never saw its case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.crossfit import fit_folds
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.sample import FOLDS, case_folds
from ljp_engine.order.expectation import (
    Expectation,
)
from ljp_engine.order.fitting import fit_regressors
from ljp_engine.order.parts import Uncertainty
from ljp_engine.order.plaintiffs import (
    as_typed,
)
from ljp_engine.order.uncertainty import fit_uncertainty


@dataclass(frozen=True)
class CrossFit:
    rows: pa.Table

    @cached_property
    def folds(self) -> Array:
        return case_folds(self.rows)

    @property
    def whole(self) -> dict[str, Regressor]:
        return self._regressors[FOLDS]

    @property
    def by_fold(self) -> list[dict[str, Regressor]]:
        return self._regressors[:FOLDS]

    def expect(self, rows: pa.Table) -> Expectation:
        """For the rows, or another view of them: each by the regressions that left out its fold."""
        parts = [Expectation.of(each, rows.filter(self.folds == fold)) for fold, each in enumerate(self.by_fold)]
        return Expectation.concatenate(parts).take(np.argsort(np.argsort(self.folds, kind="stable")))

    def uncertainty(self, without_fold: int | None = None) -> Uncertainty:
        if without_fold not in self._uncertainties:
            rows, expected = self._both_views
            kept = np.tile(self.folds != without_fold, 2)
            self._uncertainties[without_fold] = fit_uncertainty(rows.filter(kept), expected.take(kept))
        return self._uncertainties[without_fold]

    @cached_property
    def _regressors(self) -> list[dict[str, Regressor]]:
        return fit_folds(fit_regressors, self.rows, self.folds)

    @cached_property
    def _uncertainties(self) -> dict[int | None, Uncertainty]:
        return {}

    @cached_property
    def _both_views(self) -> tuple[pa.Table, Expectation]:
        views = [self.rows, as_typed(self.rows)]
        return pa.concat_tables(views), Expectation.concatenate([self.expect(view) for view in views])
