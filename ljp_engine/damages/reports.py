"""What the evaluations of the solatium and of the order share: their splits, and the form of their reports."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine import metrics
from ljp_engine.damages.arrays import Array, codes, count_cases, numbers, unseen_by
from ljp_engine.damages.blend import ERAS
from ljp_engine.damages.sample import MIN_CASES
from ljp_engine.registry import ModelInfo
from ljp_engine.trial import MIN_TRIAL_CASES

Report = dict[str, Any]
"""JSON. A split that the data does not allow has only `unavailable`, the reason."""
Forecast = Array
"""Three rows: predicted, low and high."""


def by_era(rows: pa.Table, actual: Array, forecast: Forecast, baseline: Array, mean: Array | None = None) -> Report:
    """By the years that each era's rows span."""
    years, report = numbers(rows, "year"), {}
    for first, after in pairwise((0, *ERAS, np.inf)):
        if (among := (years >= first) & (years < after)).any():
            report[f"{years[among].min():.0f}-{years[among].max():.0f}"] = {
                "plaintiffs": int(among.sum()),
                "mae_twd": round(metrics.mae(actual, forecast[0], among)),
                "baseline_mae_twd": round(metrics.mae(actual, baseline, among)),
                "sum_ratio": round(metrics.sum_ratio(actual, forecast[0] if mean is None else mean, among), 4),
                "coverage": round(metrics.coverage(actual, np.rint(forecast[1]), np.rint(forecast[2]), among), 4),
            }
    return report


def split_by_time(rows: pa.Table) -> tuple[int, pa.Table, pa.Table] | None:
    """The first year tested, the cases before it, and the latest year's or the few latest that hold enough cases."""
    years = numbers(rows, "year")
    for first in np.unique(years[~np.isnan(years)])[::-1]:
        test = rows.filter(years >= first)
        if count_cases(test) >= MIN_TRIAL_CASES:
            past = rows.filter((years < first) & ~np.asarray(pc.is_in(rows["case_id"], test["case_id"].unique())))
            return (int(first), past, test) if count_cases(past) >= MIN_CASES else None
    return None


def on_latest_years(rows: pa.Table, measure: Callable[[pa.Table, pa.Table], Report]) -> Report:
    """`measure` trains and calibrates on the earlier cases, and tests on the later."""
    if not (split := split_by_time(rows)):
        return {"unavailable": f"it needs {MIN_TRIAL_CASES} cases in the latest years and {MIN_CASES} before them"}
    first, past, test = split
    return {"from_year": first, "training_cases": count_cases(past), **measure(past, test)}


def on_unseen(model: ModelInfo, rows: pa.Table, measure: Callable[[pa.Table], Report]) -> Report:
    """`measure` is given the rows whose cases the model was not trained on."""
    unseen, version = rows.filter(unseen_by(model, rows)), model.model_version
    if (cases := count_cases(unseen)) < MIN_TRIAL_CASES:
        return {"version": version, "unavailable": f"it needs {MIN_TRIAL_CASES} cases new to it, and has {cases}"}
    return {"version": version, **measure(unseen)}


def figures_by_model(measure: Callable[[Array], dict[tuple[str, str], float]], rows: pa.Table) -> dict[str, Report]:
    """With their intervals. `measure` gives them for the rows' weights, by the model's name and their own."""
    models: dict[str, Report] = {}
    for (name, label), figure in metrics.with_intervals(measure, codes(rows, "case_id")).items():
        models.setdefault(name, {})[label] = figure
    return models
