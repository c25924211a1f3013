"""The model that we ship: a ridge regression of the award's logarithm, and boosted trees on what it leaves."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge

from ljp_engine.damages.arrays import Array, awards, count_cases, numbers
from ljp_engine.damages.conversion import boosted_trees, join
from ljp_engine.damages.courts import DISTRICTS
from ljp_engine.damages.encoding import Input, common_terms, encode
from ljp_engine.damages.factor_sets import FactorSet
from ljp_engine.damages.regressor import Lines, Regressor
from warehouse.schema.taiwan import TRUE_OR_NULL

_MIN_TERM_CASES = 10
_MAX_TERMS = 150


def fit_blend(factor_set: FactorSet, rows: pa.Table, hidden: Sequence[str]) -> Regressor:
    candidates = [item for item in _inputs(factor_set, rows) if item.factor not in hidden]
    matrix = encode(rows, candidates)
    varies = np.fmax.reduce(matrix) > np.fmin.reduce(matrix)
    inputs, matrix = tuple(item for item, kept in zip(candidates, varies, strict=True) if kept), matrix[:, varies]
    target = np.log(awards(rows))
    lines = _fit_lines(matrix, target)
    booster = HistGradientBoostingRegressor(
        max_iter=min(max(count_cases(rows) // 10, 20), 300),
        learning_rate=0.03,
        max_leaf_nodes=16,
        max_depth=4,
        min_samples_leaf=30,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    ).fit(matrix, target - lines.effects(matrix).sum(axis=1))
    intercept, trees = boosted_trees(booster)
    return Regressor(inputs, "log", intercept, lines, join(trees))


def _inputs(factor_set: FactorSet, rows: pa.Table) -> Iterator[Input]:
    for column in factor_set.table.columns:
        name = column.name
        if name not in factor_set.factors:
            continue
        if name == "court":
            yield from (Input(name, "term", district) for district in DISTRICTS)
        if column.type == "VARCHAR":
            yield from (Input(name, "term", (term,)) for term in common_terms(rows, name, _MIN_TERM_CASES)[:_MAX_TERMS])
        elif name == "year":
            yield Input(name, "number", fill=float(np.fmax.reduce(numbers(rows, name), initial=0)))
        elif name in TRUE_OR_NULL:
            yield Input(name, "number", fill=0)
        else:
            yield Input(name, "number" if column.type == "BOOLEAN" or name.endswith("_age") else "log")


def _fit_lines(matrix: Array, target: Array) -> Lines:
    matrix = matrix.astype(float)
    centre, spread = np.nanmean(matrix, axis=0), np.nanstd(matrix, axis=0)
    ridge = Ridge(300).fit(np.nan_to_num((matrix - centre) / spread), target)
    return Lines(ridge.coef_ / spread, centre, np.nanmin(matrix, axis=0), np.nanmax(matrix, axis=0), centre * 0)
