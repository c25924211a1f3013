"""A method's accuracy on cases and on years that it has not seen, beside three baselines."""

from itertools import pairwise
from math import nan
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.linear_model import HuberRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from ljp_engine import metrics
from ljp_engine.damages import Total
from ljp_engine.damages.arrays import Array, awards, capped, claims, codes, count_cases, numbers, unseen_by
from ljp_engine.damages.blend import ERAS
from ljp_engine.damages.boosting import side_by_side
from ljp_engine.damages.crossfit import CrossFit, hide_claims
from ljp_engine.damages.factor_sets import DIAGNOSIS, FactorSet
from ljp_engine.damages.hiding import hide
from ljp_engine.damages.learners import fit_paper_forest
from ljp_engine.damages.model import Model
from ljp_engine.damages.sample import FOLDS, MIN_CASES
from ljp_engine.trial import MIN_TRIAL_CASES

Report = dict[str, Any]
"""JSON. A split that the data does not allow has only `unavailable`, the reason."""
Forecast = Array
"""Three rows: predicted, low and high."""

BASELINES = ("median", "claim_only", "paper_forest")
NO_SPLIT_BY_TIME = f"it needs {MIN_TRIAL_CASES} cases in the latest years and {MIN_CASES} before them"
_ALWAYS_KNOWN = ("doc_id", "plaintiff_no", "case_id", "year", "claimed_twd", "relative_claim", "relation")


def views(fit: CrossFit) -> dict[str, CrossFit]:
    """The fits that make a model, by their names in a report."""
    fits = {"model": fit, "model_no_claim": fit.without_claims()}
    if fit.factor_set.costs:
        fits["diagnosis_and_claim"] = fit.sparse()
        fits["diagnosis_alone"] = fits["diagnosis_and_claim"].without_claims()
    return fits


def as_seen(name: str, rows: pa.Table) -> pa.Table:
    """What the view of this name is tested on."""
    if name.startswith("diagnosis"):
        rows = hide(rows, {*rows.column_names} - {*_ALWAYS_KNOWN, *DIAGNOSIS})
    return hide_claims(rows) if name in ("model_no_claim", "diagnosis_alone") else rows


def by_case(fits: dict[str, CrossFit]) -> Report:
    """Cross-validation over cases."""
    fit = fits["model"]
    if (cases := count_cases(fit.rows)) < MIN_CASES:
        return {"unavailable": f"it needs {MIN_CASES} cases with a claim and an award, and has {cases}"}
    baselines = np.zeros((len(BASELINES), fit.rows.num_rows))
    tests = [fit.folds == fold for fold in range(FOLDS)]
    found = side_by_side(lambda test: _baselines(fit.factor_set, fit.rows.filter(~test), fit.rows.filter(test)), tests)
    for test, sums in zip(tests, found, strict=True):
        baselines[:, test] = sums
    forecasts = {name: each.held_out_forecast(as_seen(name, fit.rows)) for name, each in fits.items()}
    eras = by_era(fit.rows, awards(fit.rows), forecasts["model"], baselines[BASELINES.index("claim_only")])
    return {"folds": FOLDS, **_compare(fit.factor_set, fit.rows, forecasts, baselines), "eras": eras}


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


def by_time(fit: CrossFit) -> Report:
    """Train and calibrate on the earlier years, and test on the latest."""
    if not (split := split_by_time(fit.rows)):
        return {"unavailable": NO_SPLIT_BY_TIME}
    first, past, test = split
    fits = views(CrossFit(fit.factor_set, fit.learner, past))
    forecasts = {name: each.forecast(as_seen(name, test)) for name, each in fits.items()}
    report = _compare(fit.factor_set, test, forecasts, _baselines(fit.factor_set, past, test))
    return {"from_year": first, "training_cases": count_cases(past), **report}


def of_stored(model: Model, rows: pa.Table) -> Report:
    """A stored model on the rows whose cases it was not trained on."""
    unseen = rows.filter(unseen_by(model.info, rows))
    if (cases := count_cases(unseen)) < MIN_TRIAL_CASES:
        return {"version": model.version, "unavailable": f"it needs {MIN_TRIAL_CASES} cases new to it, and has {cases}"}
    forecasts = {
        name: np.array([numbers(model.predict(as_seen(name, unseen)), f"{part}_twd") for part in Total._fields])
        for name in ("model", "model_no_claim")
    }
    return {"version": model.version, **_compare(model.factor_set, unseen, forecasts, None)}


def _baselines(factor_set: FactorSet, train: pa.Table, test: pa.Table) -> Array:
    """In the order of BASELINES."""
    median = np.full(test.num_rows, np.median(awards(train)))
    return np.array([median, _claim_only(train, test), fit_paper_forest(factor_set, train, ()).predict(test)])


def _claim_only(train: pa.Table, test: pa.Table) -> Array:
    """A robust curve with the blend's scale and cap; flat beyond the usual claims, so that no wild one ruins it."""
    usual = np.quantile(claims(train), [0.01, 0.99])
    known, asked = (np.log(np.clip(claims(rows), *usual))[:, None] for rows in (train, test))
    curve = make_pipeline(StandardScaler(), PolynomialFeatures(2, include_bias=False), HuberRegressor(max_iter=1000))
    return capped(curve.fit(known, np.cbrt(awards(train))).predict(asked) ** 3, test)


def _compare(factor_set: FactorSet, rows: pa.Table, forecasts: dict[str, Forecast], baselines: Array | None) -> Report:
    actual = awards(rows)
    rivals = {} if baselines is None else dict(zip(BASELINES, baselines, strict=True))
    predictions = {name: forecast[0] for name, forecast in forecasts.items()} | rivals
    ranges = {name: np.rint(forecast[1:]) for name, forecast in forecasts.items()}
    groups = {"coverage": np.ones(rows.num_rows, bool)}
    if factor_set.grave_signs:
        groups |= {"coverage_light": ~factor_set.is_grave(rows), "coverage_grave": factor_set.is_grave(rows)}

    def measure(weights: Array) -> dict[tuple[str, str], float]:
        found = {}
        for name, predicted in predictions.items():
            found[name, "mae_twd"] = metrics.mae(actual, predicted, weights)
            found[name, "rmse_twd"] = metrics.mse(actual, predicted, weights) ** 0.5
            found[name, "r2"] = metrics.r2(actual, predicted, weights)
        for name, (low, high) in ranges.items():
            found[name, "sum_ratio"] = metrics.sum_ratio(actual, predictions[name], weights)
            for label, among in groups.items():
                found[name, label] = metrics.coverage(actual, low, high, weights * among)
        for name in rivals:
            found["mae_reduction", name] = 1 - found["model", "mae_twd"] / (found[name, "mae_twd"] or nan)
        return found

    models: dict[str, Report] = {}
    for (name, label), figure in metrics.with_intervals(measure, codes(rows, "case_id")).items():
        models.setdefault(name, {})[label] = figure
    for name, (_, low, high) in forecasts.items():
        models[name]["median_width_twd"] = round(np.median(high - low))
    reductions = models.pop("mae_reduction", {})
    return {"plaintiffs": rows.num_rows, "cases": count_cases(rows), "models": models, "mae_reduction": reductions}
