"""The regressions of each head and of the fault, and the spreads and calibration from their errors on unseen cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.ensemble import HistGradientBoostingRegressor

from ljp_engine.damages import factor_sets
from ljp_engine.damages.arrays import Array, codes, count_cases, numbers
from ljp_engine.damages.blend import blend, booster, family_weights, fit_sum
from ljp_engine.damages.ranges import COVERAGE, Ranges, Split, correlation_within, level_error, standard_ranks, stratify
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.sample import FOLDS, case_folds, case_ranks
from ljp_engine.damages.trees import SMALL_TREE_LEAVES
from ljp_engine.order import outcomes as drawing
from ljp_engine.order.expectation import (
    FAULT,
    GRAVITY,
    OF_A_CLAIM,
    PARTS,
    SHARE,
    SOLATIUM,
    UNITEMISED,
    Expectation,
    Regressors,
    claim_rows,
    claims_of,
    costs,
    entitled,
    solatium,
)
from ljp_engine.order.outcomes import Calibration, Spreads
from ljp_engine.order.parts import Uncertainty
from ljp_engine.order.plaintiffs import (
    CLAIMS,
    DERIVED,
    FACTORS,
    RECEIVED,
    REST,
    SIGNS,
    as_typed,
    computed,
    stated,
    with_the_solatium_alone,
)
from warehouse.schema.accounts import HEADS_OF_DAMAGE
from warehouse.schema.table import names
from warehouse.schema.taiwan import PROCEEDINGS

_SETTING = ("court", "year", "harm", "defendant_absent", "fault_pleaded", "defendants", *names(PROCEEDINGS))
_SUMS = (*CLAIMS, REST, *RECEIVED, *DERIVED)
_HURT = (
    "injuries",
    "fractures",
    "severe_fracture",
    "brain_injury",
    "ligament_tear",
    "dental_injury",
    "catastrophic",
    "total_disability",
)
_OF_A_SHARE = (*_SETTING[1:], *_SUMS, *_HURT, *factor_sets.TREATMENT, "relation", "plaintiff_age", "victim_age")
_OF_FAULT = (*SIGNS, "year", "harm", "prayed_share", "drunk_driving", "all_claimed_twd", "insurance_share")
_MAIN = (
    *_SUMS,
    *names(PROCEEDINGS),
    *SIGNS,
    "relation",
    *factor_sets.DEATH.main_factors,
    *factor_sets.INJURY.main_factors,
)

_FEWEST_ROWS = 20
_UNSEEN_SHARE = 0.5  # where the sample claims next to nothing but solatia
_SMALL_TWD, _LARGE_TWD = 150_000, 5_000_000
_MOST_TREES = 250
_LEAST_RATIO = 0.01
_DRIFT = 0.03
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
    both = pa.concat_tables([rows, as_typed(rows)]).combine_chunks()
    some = (case_ranks(rows) % 2 == 0) | (numbers(rows, "catastrophic") > 0)
    decided, half = both.filter(reconciles(both)), rows.filter(reconciles(rows) & some)
    half = half.filter(claims_of(half)[:, SOLATIUM] > 0)
    gravest = half.filter(numbers(half, "catastrophic") > 0)
    solatia = pa.concat_tables([decided, with_the_solatium_alone(pa.concat_tables([half, gravest]))])
    regressors = {
        # A sample without deaths still has to answer for one.
        name: _fit_solatium(name, solatia.filter(among) if among.sum() >= _FEWEST_ROWS else solatia)
        for name, among in entitled(solatia, claims_of(solatia))
    }
    return regressors | {
        SHARE: _fit_share(decided, regressors),
        FAULT: _fit_fault(both.filter(~np.isnan(faults(both)))),
    }


def _fit_solatium(harm: str, rows: pa.Table) -> Regressor:
    own = names((factor_sets.DEATH if harm == "death" else factor_sets.INJURY).factors)
    read = [name for name in dict.fromkeys((*own, *_SETTING, *_SUMS)) if name not in factor_sets.PROFILES]
    factors = [FACTORS[name] for name in (*read, "education", "monthly_income_twd")]
    return fit_sum(factors, _MAIN, rows, stated(rows, "solatium_allowed_twd")[:, 0])


def _fit_share(rows: pa.Table, regressors: Regressors) -> Regressor:
    """An error in a large claim counts for more, though not so much more that a few wild ones decide.

    Small claims are many and weigh little, so they are sampled in proportion to their weight.
    """
    claims = claims_of(rows)
    row, part = costs(claims)
    weights = np.sqrt(np.minimum(claims[row, part], _LARGE_TWD) / _SMALL_TWD)
    kept = np.random.default_rng(0).random(len(row)) < weights
    row, part = row[kept], part[kept]
    if len(row) < _FEWEST_ROWS:
        return Regressor.constant(_UNSEEN_SHARE)
    listed = claim_rows(rows.select(["case_id", *_OF_A_SHARE]), claims, solatium(regressors, rows, claims), row, part)
    shares = np.minimum(allowed_parts(rows, claims)[row, part] / claims[row, part], 1)
    own = [computed(name, "VARCHAR" if name == "head" else "DOUBLE") for name in (*OF_A_CLAIM, GRAVITY)]
    factors = [*own, *(FACTORS[name] for name in _OF_A_SHARE)]
    weights = np.maximum(weights[kept], 1)
    trees = _booster(rows, 2.5).set_params(max_leaf_nodes=SMALL_TREE_LEAVES)
    return blend(factors, (*_MAIN, *OF_A_CLAIM), listed, shares, weights / weights.mean(), trees, robust=False)


def _fit_fault(rows: pa.Table) -> Regressor:
    factors = [FACTORS[name] for name in _OF_FAULT]
    return blend(factors, _MAIN, rows, faults(rows), family_weights(rows), _booster(rows, 1.5), robust=False)


def _booster(rows: pa.Table, trees_a_root: float) -> HistGradientBoostingRegressor:
    cases = count_cases(rows)
    trees = min(round(trees_a_root * cases**0.5), _MOST_TREES)
    return booster(cases).set_params(max_iter=trees, learning_rate=0.06, max_leaf_nodes=8, min_samples_leaf=40)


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
