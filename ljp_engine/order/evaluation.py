"""The model's accuracy on cases and on years that it has not seen, beside the rules of thumb that it replaces."""

from collections.abc import Callable
from functools import partial
from math import nan

import numpy as np
import pyarrow as pa

from ljp_engine import metrics
from ljp_engine.damages.arrays import Array, codes, count_cases, numbers
from ljp_engine.damages.reports import Report, by_era, figures_by_model, on_latest_years, on_unseen
from ljp_engine.damages.sample import FOLDS, MIN_CASES
from ljp_engine.order.crossfit import CrossFit
from ljp_engine.order.expectation import Expectation
from ljp_engine.order.forecast import Forecast
from ljp_engine.order.model import Model
from ljp_engine.order.plaintiffs import as_a_sheet
from ljp_engine.order.rulings import faults, orders

SHARE = "share_of_prayer"
_VIEWS = ("model", "fault_given", "sheet")


def found_fault(rows: pa.Table) -> Array:
    """What a user who knew the outcome would type: the percentage read, or 100 for a dismissal."""
    percent: Array = np.fmax(numbers(rows, "victim_fault_percent"), 100 * faults(rows))
    return percent


def held_out(fit: CrossFit, rows: pa.Table) -> list[tuple[Array, Forecast]]:
    """Each fold's places among the rows, or another view of them, and its forecast by the other folds alone."""
    expected, cases = fit.expect(rows), codes(rows, "case_id")
    folds = (np.flatnonzero(fit.folds == fold) for fold in range(FOLDS))
    return [
        (test, Forecast(fit.uncertainty(fold), expected.take(test), np.unique(cases[test], return_inverse=True)[1]))
        for fold, test in enumerate(folds)
    ]


def held_out_sums(fit: CrossFit, rows: pa.Table, fault: Array | None = None) -> Array:
    sums = np.zeros((4, rows.num_rows))
    for test, forecast in held_out(fit, rows):
        sums[:, test] = (forecast if fault is None else forecast.at_fault(fault[test])).sums
    return sums


def forecast_by(fit: CrossFit, rows: pa.Table) -> Forecast:
    """Of other cases than the fit's."""
    return Forecast(fit.uncertainty(), Expectation.of(fit.whole, rows), codes(rows, "case_id"))


def by_case(fit: CrossFit) -> Report:
    rows = fit.rows
    if (cases := count_cases(rows)) < MIN_CASES:
        return {"unavailable": f"it needs {MIN_CASES} cases with a prayer and an order, and has {cases}"}
    sums = held_out_sums(fit, rows), held_out_sums(fit, rows, found_fault(rows)), held_out_sums(fit, as_a_sheet(rows))
    eras = by_era(rows, orders(rows), sums[0][[0, 2, 3]], best_share(rows) * numbers(rows, "prayed_twd"), sums[0][1])
    return {"folds": FOLDS, **compare(rows, dict(zip(_VIEWS, sums, strict=True))), "eras": eras}


def by_time(fit: CrossFit) -> Report:
    return on_latest_years(fit.rows, lambda past, test: _tested(test, partial(forecast_by, CrossFit(past))))


def of_stored(model: Model, rows: pa.Table) -> Report:
    return on_unseen(model.info, rows, lambda unseen: _tested(unseen, model.forecast_of))


def best_share(rows: pa.Table) -> float:
    """The one share of the prayer that errs least on these very rows: a weighted median."""
    prayed = numbers(rows, "prayed_twd")
    shares = orders(rows) / prayed
    order = np.argsort(shares)
    return float(shares[order][np.searchsorted(prayed[order].cumsum(), prayed.sum() / 2)])


def compare(rows: pa.Table, forecasts: dict[str, Array]) -> Report:
    """`forecasts` are the `sums` of each view."""
    actual, prayed, share = orders(rows), numbers(rows, "prayed_twd"), best_share(rows)
    thirds = np.argsort(np.argsort(prayed, kind="stable")) * 3 // len(prayed)

    def measure(weights: Array) -> dict[tuple[str, str], float]:
        found = {(SHARE, "mae_twd"): metrics.mae(actual, share * prayed, weights)}
        for name, (median, mean, low, high) in forecasts.items():
            found[name, "mae_twd"] = metrics.mae(actual, median, weights)
            found[name, "mae_reduction"] = 1 - found[name, "mae_twd"] / (found[SHARE, "mae_twd"] or nan)
            found[name, "coverage"] = metrics.coverage(actual, low, high, weights)
            found[name, "sum_ratio"] = metrics.sum_ratio(actual, mean, weights)
        return found

    models = figures_by_model(measure, rows)
    for name, (_, mean, low, high) in forecasts.items():
        by_third = (metrics.sum_ratio(actual, mean, thirds == third) for third in range(3))
        models[name]["sum_ratio_by_third"] = [round(ratio, 4) if np.isfinite(ratio) else None for ratio in by_third]
        models[name]["median_width_twd"] = round(np.median(high - low))
    return {"plaintiffs": rows.num_rows, "cases": count_cases(rows), "best_share": round(share, 4), "models": models}


def _tested(rows: pa.Table, forecast: Callable[[pa.Table], Forecast]) -> Report:
    whole = forecast(rows)
    views = whole, whole.at_fault(found_fault(rows)), forecast(as_a_sheet(rows))
    return compare(rows, {name: view.sums for name, view in zip(_VIEWS, views, strict=True)})
