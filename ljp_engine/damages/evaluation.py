"""A method's accuracy on cases and on years that it has not seen, beside three baselines."""

from math import nan

import numpy as np
import pyarrow as pa
from sklearn.linear_model import HuberRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from ljp_engine import metrics
from ljp_engine.damages import Total
from ljp_engine.damages.arrays import Array, awards, capped, claims, count_cases, numbers
from ljp_engine.damages.boosting import side_by_side
from ljp_engine.damages.crossfit import CrossFit, hide_claims
from ljp_engine.damages.factor_sets import DIAGNOSIS, FactorSet
from ljp_engine.damages.hiding import hide
from ljp_engine.damages.learners import fit_paper_forest
from ljp_engine.damages.model import Model
from ljp_engine.damages.reports import Forecast, Report, by_era, figures_by_model, on_latest_years, on_unseen
from ljp_engine.damages.sample import FOLDS, MIN_CASES

BASELINES = ("median", "claim_only", "paper_forest")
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


def by_time(fit: CrossFit) -> Report:
    def measure(past: pa.Table, test: pa.Table) -> Report:
        fits = views(CrossFit(fit.factor_set, fit.learner, past))
        forecasts = {name: each.forecast(as_seen(name, test)) for name, each in fits.items()}
        return _compare(fit.factor_set, test, forecasts, _baselines(fit.factor_set, past, test))

    return on_latest_years(fit.rows, measure)


def of_stored(model: Model, rows: pa.Table) -> Report:
    def measure(unseen: pa.Table) -> Report:
        forecasts = {}
        for name in ("model", "model_no_claim"):
            predictions = model.predict(as_seen(name, unseen))
            forecasts[name] = np.array([numbers(predictions, f"{part}_twd") for part in Total._fields])
        return _compare(model.factor_set, unseen, forecasts, None)

    return on_unseen(model.info, rows, measure)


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

    models = figures_by_model(measure, rows)
    for name, (_, low, high) in forecasts.items():
        models[name]["median_width_twd"] = round(np.median(high - low))
    reductions = models.pop("mae_reduction", {})
    return {"plaintiffs": rows.num_rows, "cases": count_cases(rows), "models": models, "mae_reduction": reductions}
