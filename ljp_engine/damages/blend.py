"""The model that we ship: a weighted mean of a robust ridge regression and shallow boosted trees.

Both fit the award's cube root. On the logarithm, errors in small awards count for too much, and in TWD those in large.
A few hundred cases support little more than straight lines, so the trees' weight and number grow with the cases.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge

from ljp_engine.damages.arrays import Array, awards, capped, codes, count_cases, numbers, price_levels
from ljp_engine.damages.boosting import booster, fit_trees
from ljp_engine.damages.encoding import Input, common_values, encode
from ljp_engine.damages.factor_sets import DIAGNOSIS, INJURY, TREATMENT, FactorSet
from ljp_engine.damages.hiding import hide, in_brief, with_gaps
from ljp_engine.damages.regressor import LinearTerms, Regressor
from warehouse.schema.courts import BENCHES
from warehouse.schema.factor import Factor
from warehouse.schema.records import InputError

ERAS = (2012, 2021)
"""The years from which practice may differ. From 2021 all road-accident suits go to the summary courts."""

_LATER_KNOWN = (*INJURY.costs[1:], *TREATMENT, "insurance_received_twd")
"""Judgments on catastrophic injuries nearly always state these, and an early sheet seldom does."""
_POWER = 3
_CASES_FOR_EQUAL_WEIGHT = 500
_MIN_VALUE_CASES = 10

# Prior standard deviations of the lines' effects, as shares of the residuals'. Small ones pool a court's or a year's
# effect towards the whole country's.
_WIDE_PRIOR, _MAIN_PRIOR, _OTHER_PRIOR = 1.5, 0.15, 0.06
_DECISIVE = ("claimed_twd", "solatium_claimed_twd", "catastrophic", "total_disability", "blamed_share")
_HUBER_MEDIANS = 1.35
_HUBER_ROUNDS = 5


def fit_blend(factor_set: FactorSet, rows: pa.Table, hidden: Sequence[str]) -> Regressor:
    """Learns each plaintiff twice: as the judgment tells it, and with a sheet's gaps.

    Without any costs the errors are so skewed that typical awards would add up to far too little. That model's rows
    have their gaps already, and it is raised until its predictions add up to the awards.
    """
    sparse = bool(factor_set.costs) and set(factor_set.costs) <= set(hidden)
    seen = rows if sparse else pa.concat_tables([rows, with_gaps(rows, factor_set.gaps)])
    if factor_set.grave_signs:
        brief = in_brief(seen.filter(numbers(seen, "catastrophic") > 0))
        seen = pa.concat_tables([seen, brief, hide(brief, _LATER_KNOWN)])
    factors = [factor for factor in factor_set.factors if factor.name not in hidden]
    regressor = fit_sum(factors, factor_set.main_factors, seen, awards(seen))
    if not regressor.inputs:
        raise InputError("No factor besides the claim varies between the cases, so there is nothing to learn from.")
    if not sparse:
        return regressor
    barest = hide(rows, (name for gap in factor_set.sparse_gaps for name in gap if name not in DIAGNOSIS))
    predicted, scale = regressor.predict(barest), 1.0
    for _ in range(5):  # the claim caps some of each rise
        scale *= awards(rows).sum() / capped(scale * predicted, rows).sum()
    return regressor.times(scale)


def fit_sum(factors: Iterable[Factor], main: Sequence[str], rows: pa.Table, twd: Array) -> Regressor:
    """The typical sum, learnt in today's prices."""
    real = twd / price_levels(rows)
    trees = booster(count_cases(rows))
    fitted = blend(factors, main, rows, real ** (1 / _POWER), family_weights(rows), trees)
    dated = any(item.factor == "year" for item in fitted.inputs)
    fitted = replace(fitted, power=_POWER, least_twd=float(real.min()), in_todays_prices=dated)
    return fitted if dated else fitted.times(float(price_levels(rows).mean()))


def family_weights(rows: pa.Table) -> Array:
    """A family tells more than one plaintiff, but less than as many strangers."""
    cases = codes(rows, "case_id")
    weights: Array = np.bincount(cases)[cases] ** -0.5
    return weights


def blend(
    factors: Iterable[Factor],
    main: Sequence[str],
    rows: pa.Table,
    target: Array,
    weights: Array,
    trees: HistGradientBoostingRegressor,
    *,
    robust: bool = True,
) -> Regressor:
    """`main` factors are shrunk less. Unless `robust`, the lines too estimate a mean."""
    candidates = list(_inputs(factors, rows))
    matrix = encode(rows, candidates)
    varies = np.fmax.reduce(matrix) > np.fmin.reduce(matrix)
    start = float(np.average(target, weights=weights))
    if not varies.any():
        return Regressor.constant(start)
    inputs, matrix = tuple(item for item, kept in zip(candidates, varies, strict=True) if kept), matrix[:, varies]
    cases = count_cases(rows)
    tree_share = cases / (cases + _CASES_FOR_EQUAL_WEIGHT)

    priors = np.array([_prior(main, item) for item in inputs])
    level, lines = _fit_lines(matrix.astype(float), target, weights, priors, _HUBER_ROUNDS * robust)
    stored = fit_trees(trees, matrix, target, weights, tree_share)
    intercept = tree_share * start + (1 - tree_share) * level
    return Regressor(inputs, 1, 0.0, intercept, replace(lines, slope=(1 - tree_share) * lines.slope), stored)


def _inputs(factors: Iterable[Factor], rows: pa.Table) -> Iterator[Input]:
    for factor in factors:
        name, fill = factor.name, None if factor.missing == "unknown" else 0
        if name == "court":
            yield from (Input(name, "one_of", district) for district in BENCHES)
        if factor.type == "VARCHAR":
            yield from (Input(name, "one_of", (value,)) for value in common_values(rows, name, _MIN_VALUE_CASES))
        elif name == "year":  # an open case has none, and is nearest to the latest
            yield Input(name, "number", fill=float(np.fmax.reduce(numbers(rows, name), initial=0)))
            yield from (Input(name, "since", (str(year),)) for year in ERAS)
        elif factor.type == "BOOLEAN" or name.endswith(("_age", "_share")):
            yield Input(name, "number", fill=fill)
        else:
            yield Input(name, "money" if name.endswith("_twd") else "log", fill=fill)


def _prior(main: Sequence[str], item: Input) -> float:
    if item.factor in _DECISIVE:
        return _WIDE_PRIOR
    return _MAIN_PRIOR if item.factor in main or item.kind == "since" else _OTHER_PRIOR


def _fit_lines(matrix: Array, target: Array, weights: Array, priors: Array, rounds: int) -> tuple[float, LinearTerms]:
    """Ridge with Huber's loss. A number that is not stated has no effect."""
    centre, lowest, highest = np.nanmean(matrix, axis=0), np.nanmin(matrix, axis=0), np.nanmax(matrix, axis=0)
    # Standardising a rare flag would free its effect from the prior.
    is_flag = (np.isin(matrix, (0, 1)) | np.isnan(matrix)).all(axis=0)
    scale = priors / np.where(is_flag, 0.5, np.nanstd(matrix, axis=0))
    design = np.nan_to_num(matrix - centre) * scale
    ridge = Ridge(alpha=1).fit(design, target, sample_weight=weights)
    for _ in range(rounds):
        residuals = np.abs(target - ridge.predict(design)) + 1e-9
        ridge.fit(
            design, target, sample_weight=weights * np.minimum(1, _HUBER_MEDIANS * np.median(residuals) / residuals)
        )
    return float(ridge.intercept_), LinearTerms(ridge.coef_ * scale, centre, lowest, highest)
