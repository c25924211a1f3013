"""Permutation importance: how far the error on held-out cases rises when one factor is shuffled."""

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.encoding import factors_of
from ljp_engine.order.expectation import Expectation, Regressors
from ljp_engine.order.outcomes import ordered
from ljp_engine.order.rulings import orders

REPEATS = 3
_MAX_ROWS = 400


def permutation_importance(regressors: Regressors, unseen: pa.Table) -> dict[str, list[float]]:
    """By factor: the mean and the standard deviation of the rise in MAE, as a share of it."""
    random = np.random.default_rng(0)
    chosen = random.permutation(unseen.num_rows)[:_MAX_ROWS]
    rows = unseen.take(np.tile(chosen, REPEATS))
    donors = np.concatenate([random.permutation(chosen) for _ in range(REPEATS)])

    def mae(asked: pa.Table) -> Array:
        own = Expectation.of(regressors, asked)
        errors: Array = np.abs(ordered(own.gross, own.fault, own.received, own.prayed) - orders(rows))
        by_repeat: Array = errors.reshape(REPEATS, -1).mean(axis=1)
        return by_repeat

    unshuffled, importance = np.maximum(mae(rows), 1), {}
    for name in factors_of(item for regressor in regressors.values() for item in regressor.inputs):
        if name not in rows.column_names:  # computed from a claim
            continue
        rises = mae(rows.set_column(rows.column_names.index(name), name, unseen[name].take(donors))) / unshuffled - 1
        importance[name] = [round(float(rises.mean()), 6), round(float(rises.std()), 6)]
    return importance
