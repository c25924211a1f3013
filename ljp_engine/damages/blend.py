"""The model that we ship: a weighted mean of a robust ridge regression and shallow boosted trees.

Both fit the award's cube root. On the logarithm, errors in small awards count for too much, and in TWD those in large.
A few hundred cases support little more than straight lines, so the trees' weight and number grow with the cases.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from ljp_engine.damages.arrays import Array, awards, codes, count_cases, numbers
from ljp_engine.damages.conversion import boosted_trees, join
from ljp_engine.damages.encoding import Input, common_values, encode
from ljp_engine.damages.factor_sets import FactorSet
from ljp_engine.damages.regressor import LinearTerms, Regressor
from ljp_engine.damages.trees import SMALL_TREE_LEAVES
from warehouse.schema.courts import BENCHES
from warehouse.schema.records import InputError

_POWER = 3
_CASES_FOR_EQUAL_WEIGHT = 500
_MIN_VALUE_CASES = 10

# Prior standard deviations of the lines' effects, as shares of the residuals'. Small ones pool a court's or a year's
# effect towards the whole country's.
_CLAIM_PRIOR, _MAIN_PRIOR, _OTHER_PRIOR = 1.5, 0.15, 0.06
_HUBER_MEDIANS = 1.35
_HUBER_ROUNDS = 5


def fit_blend(factor_set: FactorSet, rows: pa.Table, hidden: Sequence[str]) -> Regressor:
    candidates = [item for item in _inputs(factor_set, rows) if item.factor not in hidden]
    matrix = encode(rows, candidates)
    varies = np.fmax.reduce(matrix) > np.fmin.reduce(matrix)
    if not varies.any():
        raise InputError("No factor besides the claim varies between the cases, so there is nothing to learn from.")
    inputs, matrix = tuple(item for item, kept in zip(candidates, varies, strict=True) if kept), matrix[:, varies]
    target = awards(rows) ** (1 / _POWER)
    # A family tells more than one plaintiff, but less than as many strangers.
    weights = np.bincount(codes(rows, "case_id"))[codes(rows, "case_id")] ** -0.5
    cases = count_cases(rows)
    tree_share = cases / (cases + _CASES_FOR_EQUAL_WEIGHT)

    priors = np.array([_prior(factor_set, item) for item in inputs])
    with threadpool_limits(1):  # threads gain nothing at this size, and stall each other while a run uses the cores
        level, lines = _fit_lines(matrix.astype(float), target, weights, priors)
        boosted = booster(cases).fit(matrix, target, sample_weight=weights)
        start, trees = float(np.average(target, weights=weights)), join(boosted_trees(boosted, tree_share))
        if not np.allclose(start + trees.predict(matrix[:20]) / tree_share, boosted.predict(matrix[:20])):
            raise RuntimeError("This version of scikit-learn stores its trees in a way that ljp-engine cannot read.")
    return Regressor(
        inputs,
        _POWER,
        float(awards(rows).min()),
        tree_share * start + (1 - tree_share) * level,
        replace(lines, slope=(1 - tree_share) * lines.slope),
        trees,
    )


def _inputs(factor_set: FactorSet, rows: pa.Table) -> Iterator[Input]:
    for factor in factor_set.factors:
        name = factor.name
        if name == "court":
            yield from (Input(name, "one_of", district) for district in BENCHES)
        if factor.type == "VARCHAR":
            yield from (Input(name, "one_of", (value,)) for value in common_values(rows, name, _MIN_VALUE_CASES))
        elif name == "year":  # an open case has none, and is nearest to the latest
            yield Input(name, "number", fill=float(np.fmax.reduce(numbers(rows, name), initial=0)))
        else:
            as_it_is = factor.type == "BOOLEAN" or name.endswith("_age")
            yield Input(name, "number" if as_it_is else "log", fill=None if factor.missing == "unknown" else 0)


def _prior(factor_set: FactorSet, item: Input) -> float:
    if item.factor == "claimed_twd":
        return _CLAIM_PRIOR
    return _MAIN_PRIOR if item.factor in factor_set.main_factors else _OTHER_PRIOR


def _fit_lines(matrix: Array, target: Array, weights: Array, priors: Array) -> tuple[float, LinearTerms]:
    """Ridge with Huber's loss. A number that is not stated has no effect."""
    centre, lowest, highest = np.nanmean(matrix, axis=0), np.nanmin(matrix, axis=0), np.nanmax(matrix, axis=0)
    # Standardising a rare flag would free its effect from the prior.
    is_flag = (np.isin(matrix, (0, 1)) | np.isnan(matrix)).all(axis=0)
    scale = priors / np.where(is_flag, 0.5, np.nanstd(matrix, axis=0))
    design = np.nan_to_num(matrix - centre) * scale
    ridge = Ridge(alpha=1).fit(design, target, sample_weight=weights)
    for _ in range(_HUBER_ROUNDS):
        residuals = np.abs(target - ridge.predict(design)) + 1e-9
        ridge.fit(
            design, target, sample_weight=weights * np.minimum(1, _HUBER_MEDIANS * np.median(residuals) / residuals)
        )
    return float(ridge.intercept_), LinearTerms(ridge.coef_ * scale, centre, lowest, highest)


def booster(cases: int) -> HistGradientBoostingRegressor:
    return HistGradientBoostingRegressor(
        max_iter=min(round(5 * cases**0.5), 400),
        learning_rate=0.04,
        max_leaf_nodes=SMALL_TREE_LEAVES,
        max_depth=5,
        min_samples_leaf=15,
        max_features=0.25,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )
