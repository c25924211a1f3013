"""An order split among the factors, in whole TWD."""

from collections import defaultdict

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.encoding import factors_of
from ljp_engine.order.expectation import FAULT, SOLATIUM_OF, Regressors, read_by, served
from ljp_engine.order.forecast import Forecast
from ljp_engine.order.plaintiffs import CLAIMS, RECEIVED, REST, stated
from warehouse.schema.suits.order import LIMITS, SMALL_FACTORS, UNSTATED_DEDUCTIONS, USUAL_FAULT

_SMALL_SHARE = 0.005  # of all heads allowed


def contributions(regressors: Regressors, rows: pa.Table, forecast: Forecast) -> tuple[list[str], Array]:
    """The factors, and rows × factors that add up to the median order.

    A claim brings what is usually allowed of it. SHAP values say what moves a head or the fault from the usual.
    """
    own, working = forecast.expectation, forecast.working
    gross = working.heads.sum(axis=1)
    parts: defaultdict[str, Array] = defaultdict(lambda: np.zeros(rows.num_rows))

    def explain(name: str, among: Array, twd_a_unit: Array, whole: Array, usual: str) -> None:
        regressor = regressors[name]
        parts[usual][among] += whole
        if regressor.inputs and among.any():
            effects = regressor.contributions(read_by(regressor, rows).filter(among)) * twd_a_unit[:, None]
            parts[usual][among] -= effects.sum(axis=1)
            for factor, effect in zip(factors_of(regressor.inputs), effects.T, strict=True):
                parts[factor][among] += effect

    scale = gross / np.maximum(own.gross, 1e-9)
    for name, part, among in served(rows, own.claims):
        unit = scale[among] * (1 if name in SOLATIUM_OF else own.claims[among, part])
        explain(name, among, unit, scale[among] * own.allowed[among, part], (*CLAIMS, REST)[part])
    everyone = np.ones(rows.num_rows, bool)
    explain(FAULT, everyone, -gross * ~own.fault_given, -gross * working.fault_percent / 100, USUAL_FAULT)
    for name, received in zip(RECEIVED, stated(rows, *RECEIVED).T, strict=True):
        parts[name] -= received
    parts[UNSTATED_DEDUCTIONS] = own.received - working.deducted
    parts[LIMITS] = working.ordered - sum(parts.values())
    matrix = np.rint(np.column_stack(list(parts.values())))
    matrix[np.abs(matrix) < _SMALL_SHARE * gross[:, None]] = 0
    return [*parts, SMALL_FACTORS], np.column_stack([matrix, working.ordered - matrix.sum(axis=1)]).astype(np.int64)
