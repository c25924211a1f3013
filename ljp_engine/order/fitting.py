"""The regressions of each head and of the fault, and the spreads and calibration from their errors on unseen cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages import factor_sets
from ljp_engine.damages.arrays import Array, codes, count_cases, numbers
from ljp_engine.damages.blend import blend, booster, family_weights, fit_sum
from ljp_engine.damages.ranges import COVERAGE, Ranges, Split, correlation_within, level_error, standard_ranks, stratify
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.sample import FOLDS, case_folds
from ljp_engine.order import outcomes as drawing
from ljp_engine.order.expectation import FAULT, PARTS, SOLATIUM_OF, UNITEMISED, Expectation, claims_of, served
from ljp_engine.order.outcomes import Calibration, Spreads
from ljp_engine.order.parts import Uncertainty
from ljp_engine.order.plaintiffs import CLAIMS, DERIVED, FACTORS, RECEIVED, REST, SIGNS, as_typed, stated
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.table import names
from warehouse.schema.taiwan import GRAVITY

_SETTING = ("court", "year", "harm", "defendant_absent", "fault_pleaded", "defendants")
_SUMS = (*CLAIMS, REST, *RECEIVED, *DERIVED)
_HURT = ("injuries", "fractures", "severe_fracture", "brain_injury", "ligament_tear", "dental_injury", *names(GRAVITY))
_OF_A_SHARE = (*_SETTING, *_SUMS, *_HURT, *factor_sets.TREATMENT, "relation", "plaintiff_age", "victim_age")
_OF_FAULT = (*SIGNS, "year", "harm", "prayed_share", "drunk_driving", "all_claimed_twd", "insurance_share")
_MAIN = (*_SUMS, *SIGNS, "relation", *factor_sets.DEATH.main_factors, *factor_sets.INJURY.main_factors)

_FEWEST_ROWS = 20
_UNSEEN_SHARE = 0.5  # of a head that next to nobody in the sample claims
_LEAST_RATIO = 0.01
_DRIFT = 0.02
"""Allows for the change in courts' practice after training, which the training cases cannot show."""

_GROSS_SPLITS: tuple[Split, ...] = ((0, 0.5), (1, 0.3), *((axis, None) for axis in (2, 3, 2, 3)))
_DEDUCTION_SPLITS: tuple[Split, ...] = ((0, 0.5), (1, 0.5), (2, 0.5), (3, None), (3, None))
_HALVINGS: tuple[Split, ...] = ((0, None),) * 4
_HEAD_SPLITS: tuple[Split, ...] = ((0, None), (1, None))


def orders(rows: pa.Table) -> Array:
    return numbers(rows, "ordered_twd")


def reconciles(rows: pa.Table) -> Array:
    return numbers(rows, "reconciles") > 0


def faults(rows: pa.Table) -> Array:
    """The share that the court found, 1 for a dismissal, and NaN where the account does not bear it out."""
    dismissed = np.asarray(pc.equal(rows["status"], "no_account"))
    return np.where(dismissed, 1, np.where(reconciles(rows), numbers(rows, "victim_fault_percent") / 100, np.nan))


def allowed_parts(rows: pa.Table, claims: Array) -> Array:
    """Rows × PARTS. What is allowed under a head with no claim falls to the part that is not itemised."""
    heads = stated(rows, *(head.allowed for head in HEADS_OF_DAMAGE))
    return np.column_stack([heads, (heads * (claims[:, :UNITEMISED] == 0)).sum(axis=1)])


def fit_regressors(rows: pa.Table) -> dict[str, Regressor]:
    """Each plaintiff is learnt twice: as the judgment tells it, and with the gaps of a sheet or a complaint."""
    rows = pa.concat_tables([rows, as_typed(rows)]).combine_chunks()
    found = ~np.isnan(faults(rows))
    regressors = {FAULT: _fit_share(_OF_FAULT, rows.filter(found), faults(rows)[found], 1)}
    rows = rows.filter(reconciles(rows))
    claims = claims_of(rows)
    allowed = allowed_parts(rows, claims)
    for name, part, among in served(rows, claims):
        if name in SOLATIUM_OF:
            # A sample without deaths still has to answer for one.
            among = among if among.sum() >= _FEWEST_ROWS else np.ones(len(among), bool)
            regressors[name] = _fit_solatium(name, rows.filter(among), allowed[among, part])
        else:
            claim = claims[among, part]
            # An error in a large head counts for more, though not so much more that a few wild claims decide.
            weights = np.minimum(claim, np.quantile(claim, 0.95)) ** 0.5 if among.any() else claim
            shares = np.minimum(allowed[among, part] / claim, 1)
            regressors[name] = _fit_share(_OF_A_SHARE, rows.filter(among), shares, weights)
    return regressors


def _fit_solatium(harm: str, rows: pa.Table, allowed: Array) -> Regressor:
    own = names((factor_sets.DEATH if harm == "death" else factor_sets.INJURY).factors)
    read = [name for name in dict.fromkeys((*own, *_SETTING, *_SUMS)) if name not in factor_sets.PROFILES]
    return fit_sum([FACTORS[name] for name in (*read, "education", "monthly_income_twd")], _MAIN, rows, allowed)


def _fit_share(read: tuple[str, ...], rows: pa.Table, shares: Array, weights: Array | float) -> Regressor:
    if rows.num_rows < _FEWEST_ROWS:
        return Regressor.constant(float(shares.mean()) if len(shares) else _UNSEEN_SHARE)
    weights = family_weights(rows) * weights / np.mean(weights)
    cases = count_cases(rows)
    trees = booster(cases).set_params(
        max_iter=min(round(1.5 * cases**0.5), 200), learning_rate=0.06, max_leaf_nodes=8, min_samples_leaf=40
    )
    return blend([FACTORS[name] for name in read], _MAIN, rows, shares, weights, trees, robust=False)


def fit_uncertainty(rows: pa.Table, expected: Expectation) -> Uncertainty:
    """`expected` must come from regressions that had not seen the rows' cases."""
    cases, spreads = codes(rows, "case_id"), _fit_spreads(rows, expected)
    actual, found = orders(rows), faults(rows)
    outcomes = spreads.outcomes(expected)
    decided = reconciles(rows)
    told = expected.with_fault(100 * found).take(decided)
    fitted = _calibrate(expected, outcomes, actual), _calibrate(told, spreads.outcomes(told), actual[decided])
    calibration = Calibration(*map(np.array, zip(*fitted, strict=True)))
    places = (outcomes < actual[:, None]).mean(axis=1) + (outcomes <= actual[:, None]).mean(axis=1)
    # Each case is there twice, and the two copies are no relatives.
    families = 2 * cases + (np.arange(len(cases)) >= len(cases) // 2)
    shared = level_error(actual, calibration.summary(expected, outcomes)[1], cases)
    return Uncertainty(
        spreads,
        calibration,
        _fit_heads(rows.filter(decided), expected.take(decided)),
        correlation_within(standard_ranks(places), families),
        float(np.hypot(shared, _DRIFT)),
    )


def _fit_spreads(rows: pa.Table, expected: Expectation) -> Spreads:
    cases, found = codes(rows, "case_id"), faults(rows)
    known = ~np.isnan(found)
    fault = stratify(drawing.fault_coordinates(expected)[known], _HALVINGS, found[known], cases[known])
    among = reconciles(rows) & (expected.gross > 0)
    rows, expected, cases = rows.filter(among), expected.take(among), cases[among]
    allowed = stated(rows, *(head.allowed for head in HEADS_OF_DAMAGE)).sum(axis=1)
    unstated = np.maximum(stated(rows, "insurance_twd", "paid_twd").sum(axis=1) - expected.received, 0)
    return Spreads(
        stratify(drawing.gross_coordinates(expected), _GROSS_SPLITS, _log_ratio(allowed, expected.gross), cases),
        fault,
        stratify(drawing.deduction_coordinates(expected), _DEDUCTION_SPLITS, unstated / expected.gross, cases),
    )


def _fit_heads(rows: pa.Table, expected: Expectation) -> dict[str, Ranges]:
    cases, allowed, ranges = codes(rows, "case_id"), allowed_parts(rows, expected.claims), {}
    for part, name in enumerate(PARTS):
        if (among := expected.allowed[:, part] > 0).sum() >= _FEWEST_ROWS:
            errors = _log_ratio(allowed[among, part], expected.allowed[among, part])
            ranges[name] = stratify(drawing.head_coordinates(expected, part)[among], _HEAD_SPLITS, errors, cases[among])
    return ranges


def _log_ratio(actual: Array, expected: Array) -> Array:
    ratio: Array = np.log(np.maximum(actual / expected, _LEAST_RATIO))
    return ratio


def _calibrate(expected: Expectation, outcomes: Array, actual: Array) -> tuple[float, Array, Array]:
    """The fields of `Calibration`, for one of its rows."""

    def coverage(tail: float) -> float:
        low, high = drawing.ends(outcomes, tail)
        return float(((low <= actual + 1) & (actual <= high + 1)).mean())

    tail = min(np.arange(0.02, 0.25, 1 / drawing.OUTCOMES).tolist(), key=lambda each: abs(coverage(each) - COVERAGE))
    size, means = drawing.log_size(expected), outcomes.mean(axis=1)
    thirds = np.array_split(np.argsort(size, kind="stable"), 3)
    sizes = [np.average(size[third], weights=means[third] + 1) for third in thirds]
    return tail, np.array(sizes), np.array([actual[third].sum() / (means[third].sum() or 1) for third in thirds])


@dataclass(frozen=True)
class CrossFit:
    """Regressions for each fold of cases, so that every row has an expectation that never saw its case."""

    rows: pa.Table

    @cached_property
    def folds(self) -> Array:
        return case_folds(self.rows)

    @cached_property
    def whole(self) -> dict[str, Regressor]:
        return fit_regressors(self.rows)

    @cached_property
    def by_fold(self) -> list[dict[str, Regressor]]:
        return [fit_regressors(self.rows.filter(self.folds != fold)) for fold in range(FOLDS)]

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
    def _uncertainties(self) -> dict[int | None, Uncertainty]:
        return {}

    @cached_property
    def _both_views(self) -> tuple[pa.Table, Expectation]:
        views = [self.rows, as_typed(self.rows)]
        return pa.concat_tables(views), Expectation.concatenate([self.expect(view) for view in views])
