"""Fitting the spreads and the calibration to the regressions' errors on cases that they had not seen."""

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, codes
from ljp_engine.damages.ranges import COVERAGE, Ranges, Split, correlation_within, level_error, standard_ranks, stratify
from ljp_engine.order import outcomes as drawing
from ljp_engine.order.expectation import (
    PARTS,
    Expectation,
)
from ljp_engine.order.fitting import FEWEST_ROWS
from ljp_engine.order.outcomes import Calibration, Spreads
from ljp_engine.order.parts import Uncertainty
from ljp_engine.order.plaintiffs import (
    stated,
)
from ljp_engine.order.rulings import allowed_parts, faults, orders, reconciles
from warehouse.schema.accounts import HEADS_OF_DAMAGE

_LEAST_RATIO = 0.01
_DRIFT = 0.03
"""Allows for the change in courts' practice after training, which the training cases cannot show."""

_GROSS_SPLITS: tuple[Split, ...] = ((0, 0.5), (1, 0.3), *((axis, None) for axis in (2, 3, 2, 3)))
_DEDUCTION_SPLITS: tuple[Split, ...] = ((0, 0.5), (1, 0.5), (2, 0.5), (3, None), (3, None))
_HALVINGS: tuple[Split, ...] = ((0, None),) * 4
_HEAD_SPLITS: tuple[Split, ...] = ((0, None), (1, None))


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
        if (among := expected.allowed[:, part] > 0).sum() >= FEWEST_ROWS:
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
