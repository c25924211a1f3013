"""An order split among the factors, in whole TWD."""

from collections import defaultdict

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.encoding import factors_of
from ljp_engine.order.expectation import (
    FAULT,
    OF_A_CLAIM,
    SHARE,
    SOLATIUM,
    Regressors,
    claim_rows,
    costs,
    entitled,
    read_by,
)
from ljp_engine.order.forecast import Forecast
from ljp_engine.order.plaintiffs import CLAIMS, RECEIVED, REST, stated
from warehouse.schema.suits.order import LIMITS, SMALL_FACTORS, UNSTATED_DEDUCTIONS, USUAL_FAULT

_SMALL_SHARE = 0.005  # of all heads allowed


def contributions(regressors: Regressors, rows: pa.Table, forecast: Forecast) -> tuple[list[str], Array]:
    """The factors, and rows × factors that add up to the median order.

    A claim brings what is usually allowed of one of its kind and size. SHAP values say what moves a head, or the
    fault, from the usual.
    """
    own, working = forecast.expectation, forecast.working
    gross = working.heads.sum(axis=1)
    parts: defaultdict[str, Array] = defaultdict(lambda: np.zeros(rows.num_rows))

    def explain(name: str, read: pa.Table, row: Array, twd_a_unit: Array, whole: Array) -> Array:
        """Credits the plaintiffs' own factors, and returns what is left of `whole`."""
        regressor = regressors[name]
        if not (regressor.inputs and len(row)):
            return whole
        effects = regressor.contributions(read) * twd_a_unit[:, None]
        for factor, effect in zip(factors_of(regressor.inputs), effects.T, strict=True):
            if factor not in OF_A_CLAIM:
                parts[factor] += np.bincount(row, effect, rows.num_rows)
                whole = whole - effect
        return whole

    scale = (gross - own.settled.sum(axis=1)) / np.maximum(own.gross, 1e-9)
    shown = own.allowed * scale[:, None] + own.settled
    for name, among in entitled(rows, own.claims):
        row = np.flatnonzero(among)
        shown[row, SOLATIUM] = explain(
            name, read_by(regressors[name], rows).take(row), row, scale[row], shown[row, SOLATIUM]
        )
    row, part = costs(own.claims)
    listed = claim_rows(read_by(regressors[SHARE], rows), own.claims, own.allowed[:, SOLATIUM], row, part)
    shown[row, part] = explain(SHARE, listed, row, scale[row] * own.claims[row, part], shown[row, part])
    for name, usual in zip((*CLAIMS, REST), shown.T, strict=True):
        parts[name] += usual
    everyone, cut = np.arange(rows.num_rows), -gross * working.fault_percent / 100
    parts[USUAL_FAULT] = explain(FAULT, rows, everyone, -gross * ~own.fault_given, cut)
    for name, received in zip(RECEIVED, stated(rows, *RECEIVED).T, strict=True):
        parts[name] -= received
    parts[UNSTATED_DEDUCTIONS] = own.received - working.deducted
    parts[LIMITS] = working.ordered - sum(parts.values())
    matrix = np.rint(np.column_stack(list(parts.values())))
    matrix[np.abs(matrix) < _SMALL_SHARE * gross[:, None]] = 0
    return [*parts, SMALL_FACTORS], np.column_stack([matrix, working.ordered - matrix.sum(axis=1)]).astype(np.int64)
