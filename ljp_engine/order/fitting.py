"""Fitting the regressions of each head and of the fault."""

import numpy as np
import pyarrow as pa
from sklearn.ensemble import HistGradientBoostingRegressor

from ljp_engine.damages import factor_sets
from ljp_engine.damages.arrays import count_cases, numbers
from ljp_engine.damages.blend import blend, family_weights, fit_sum
from ljp_engine.damages.boosting import booster
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.sample import case_ranks
from ljp_engine.damages.trees import SMALL_TREE_LEAVES
from ljp_engine.order.expectation import (
    FAULT,
    GRAVITY,
    OF_A_CLAIM,
    SHARE,
    SOLATIUM,
    Regressors,
    claim_rows,
    claims_of,
    costs,
    entitled,
    solatium,
)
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
from ljp_engine.order.rulings import allowed_parts, faults, reconciles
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

FEWEST_ROWS = 20
_UNSEEN_SHARE = 0.5  # where the sample claims next to nothing but solatia
_SMALL_TWD, _LARGE_TWD = 150_000, 5_000_000
_MOST_TREES = 250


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
        name: _fit_solatium(name, solatia.filter(among) if among.sum() >= FEWEST_ROWS else solatia)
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
    if len(row) < FEWEST_ROWS:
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
