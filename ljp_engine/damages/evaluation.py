"""A method's accuracy on cases and on years that it has not seen, beside three baselines."""

from math import nan
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.linear_model import HuberRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from ljp_engine import metrics
from ljp_engine.damages.arrays import Array, awards, capped, claims, codes, count_cases, numbers
from ljp_engine.damages.crossfit import CrossFit, hide_claims
from ljp_engine.damages.factor_sets import FactorSet
from ljp_engine.damages.learners import fit_paper_forest
from ljp_engine.damages.model import Model
from ljp_engine.damages.sample import FOLDS, MIN_CASES
from ljp_engine.registry import MIN_TRIAL_CASES

Report = dict[str, Any]
"""JSON. A split that the data does not allow has only `unavailable`, the reason."""
Forecast = Array
"""Three rows: predicted, low and high."""

BASELINES = ("median", "claim_only", "paper_forest")


def by_case(fit: CrossFit, without_claims: CrossFit) -> Report:
    """Cross-validation over cases."""
    if (cases := count_cases(fit.rows)) < MIN_CASES:
        return {"unavailable": f"it needs {MIN_CASES} cases with a claim and an award, and has {cases}"}
    baselines = np.zeros((len(BASELINES), fit.rows.num_rows))
    for fold in range(FOLDS):
        test = fit.folds == fold
        baselines[:, test] = _baselines(fit.factor_set, fit.rows.filter(~test), fit.rows.filter(test))
    ours, no_claim = (
        np.vstack([capped(each.uncapped, each.rows), each.held_out_ranges()]) for each in (fit, without_claims)
    )
    return {"folds": FOLDS, **_compare(fit.factor_set, fit.rows, ours, no_claim, baselines)}


def by_time(fit: CrossFit) -> Report:
    """Train and calibrate on the earlier years; test on the latest, or the few latest that hold enough cases."""
    years = numbers(fit.rows, "year")
    for first in np.unique(years[~np.isnan(years)])[::-1]:
        test = fit.rows.filter(years >= first)
        if count_cases(test) >= MIN_TRIAL_CASES:
            straddling = np.asarray(pc.is_in(fit.rows["case_id"], test["case_id"].unique()))
            past = CrossFit(fit.factor_set, fit.learner, fit.rows.filter((years < first) & ~straddling))
            if count_cases(past.rows) < MIN_CASES:
                break
            ours, no_claim = _forecast(past, test), _forecast(past.without_claims(), hide_claims(test))
            report = _compare(fit.factor_set, test, ours, no_claim, _baselines(fit.factor_set, past.rows, test))
            return {"from_year": int(first), "training_cases": count_cases(past.rows), **report}
    return {"unavailable": f"it needs {MIN_TRIAL_CASES} cases in the latest years and {MIN_CASES} before them"}


def of_stored(model: Model, rows: pa.Table) -> Report:
    """A stored model on the rows whose cases it was not trained on."""
    unseen = rows.filter(~np.array(model.info.trained_on(rows["case_id"].to_pylist()), bool))
    if (cases := count_cases(unseen)) < MIN_TRIAL_CASES:
        return {"version": model.version, "unavailable": f"it needs {MIN_TRIAL_CASES} cases new to it, and has {cases}"}
    ours, no_claim = (
        np.array([numbers(model.predict(each), name) for name in ("predicted_twd", "low_twd", "high_twd")])
        for each in (unseen, hide_claims(unseen))
    )
    return {"version": model.version, **_compare(model.factor_set, unseen, ours, no_claim, None)}


def _forecast(fit: CrossFit, rows: pa.Table) -> Forecast:
    uncapped = fit.whole.predict(rows)
    return np.array([capped(uncapped, rows), *fit.ranges.around(fit.factor_set, rows, uncapped)])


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


def _compare(
    factor_set: FactorSet, rows: pa.Table, ours: Forecast, no_claim: Forecast, baselines: Array | None
) -> Report:
    actual, forecasts = awards(rows), {"model": ours, "model_no_claim": no_claim}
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
