"""What `ljp evaluate order` leaves out, on real judgments: totals, heads, fault, complaints, and a check for leaks.

python -m benchmarks.order_accuracy
"""

import time

import numpy as np
import pyarrow.compute as pc

from benchmarks.complaints import complaint_tables
from benchmarks.road_tables import ARCHIVES, road_tables
from ljp_engine.damages.arrays import count_cases, numbers
from ljp_engine.damages.hiding import hide
from ljp_engine.damages.reports import split_by_time
from ljp_engine.damages.sample import case_ranks
from ljp_engine.metrics import mae
from ljp_engine.order import evaluation, load
from ljp_engine.order.crossfit import CrossFit
from ljp_engine.order.expectation import Expectation
from ljp_engine.order.fitting import fit_regressors
from ljp_engine.order.forecast import Forecast
from ljp_engine.order.outcomes import ordered
from ljp_engine.order.plaintiffs import CLAIMS, RECEIVED, REST, as_a_sheet, joined, stated
from ljp_engine.order.rulings import faults, orders, reconciles
from ljp_engine.order.training import sample_of
from ljp_engine.registry import STARTERS
from warehouse.schema.accounts import HEADS_OF_DAMAGE

SHEETS = 300


def show(label, rows, sums):
    report = evaluation.compare(rows, sums)
    baseline = report["models"].pop(evaluation.SHARE)["mae_twd"]["value"]
    print(f"{label}: {rows.num_rows:,} plaintiffs; {report['best_share']:.0%} of the prayer has MAE {baseline:,.0f}")
    for name, scores in report["models"].items():
        error, lower, covered, ratio = (
            scores[key]["value"] for key in ("mae_twd", "mae_reduction", "coverage", "sum_ratio")
        )
        print(f"  {name}: MAE {error:,.0f}, lower by {lower:.1%}, covered {covered:.1%}, means ÷ ordered {ratio:.2f}")


def sheets(label, forecasts):
    """`forecasts` are pairs of a forecast and its plaintiffs' orders. A sheet is drawn from the cases of one."""
    random, covered = np.random.default_rng(0), {}
    for size in (10, 50, 200):
        hits = []
        for number in range(SHEETS):
            whole, actual = forecasts[number % len(forecasts)]
            rows = np.flatnonzero(np.isin(whole.cases, random.choice(whole.cases.max() + 1, size, replace=False)))
            cases = np.unique(whole.cases[rows], return_inverse=True)[1]
            total = Forecast(whole.uncertainty, whole.expectation.take(rows), cases).totals()[1]
            hits.append(total.low <= actual[rows].sum() <= total.high)
        covered[f"{size} cases"] = np.mean(hits)
    covered["families"] = np.mean(
        [
            total.low <= paid <= total.high
            for whole, actual in forecasts
            for total, paid, members in zip(
                whole.totals()[0], np.bincount(whole.cases, actual), np.bincount(whole.cases), strict=True
            )
            if members > 1
        ]
    )
    print(f"{label}, totals covered:", ", ".join(f"{name} {share:.0%}" for name, share in covered.items()))


def parts(rows, forecast):
    decided, (low, high) = reconciles(rows), forecast.head_ranges()
    for place, head in enumerate(HEADS_OF_DAMAGE):
        claimed, allowed = stated(rows, head.claimed, head.allowed).T
        if (among := decided & (claimed > 0)).sum() > 30:
            share = min(np.linspace(0, 1, 101), key=lambda share: mae(allowed, share * claimed, among))
            covered = ((low[:, place] <= allowed) & (allowed <= high[:, place]))[among].mean()
            print(
                f"  {head.name}: {among.sum()}, MAE {mae(allowed, forecast.working.heads[:, place], among):,.0f}, "
                f"{share:.0%} of the claim {mae(allowed, share * claimed, among):,.0f}, covered {covered:.0%}"
            )
    found = 100 * faults(rows)[decided]
    ours = mae(found, forecast.working.fault_percent[decided])
    print(f"  fault: MAE {ours:.1f} points, the median share {mae(found, np.median(found)):.1f}")


def as_granted(rows):
    """The rule that the model replaces, even told the solatium and the fault: every other head as claimed."""
    heads = stated(rows, *(name for name in CLAIMS if "solatium" not in name), "solatium_allowed_twd").sum(axis=1)
    left = heads * (1 - stated(rows, "victim_fault_percent")[:, 0] / 100) - stated(rows, *RECEIVED).sum(axis=1)
    left = np.maximum(left, 0)
    print(
        f"  other heads as claimed: MAE {mae(orders(rows), left):,.0f}, ÷ ordered {left.sum() / orders(rows).sum():.2f}"
    )


def complaints(fit, test, tables):
    """The same plaintiffs from the whole judgment and from its complaint. A gap between them bounds any leak."""
    read = joined(tables)
    keys = (
        list(zip(rows["doc_id"].to_pylist(), rows["plaintiff_no"].to_pylist(), strict=True)) for rows in (read, test)
    )
    places = {key: place for place, key in enumerate(next(keys))}
    pairs = np.array([(row, places[key]) for row, key in enumerate(next(keys)) if key in places]).T
    judged, pleaded = test.take(pairs[0]), read.take(pairs[1])
    usable = numbers(pleaded, "prayed_twd") > 0
    judged, pleaded = judged.filter(usable), pleaded.filter(usable)
    print(
        f"{judged.num_rows:,} of {test.num_rows:,} plaintiffs have a complaint with a prayer. The same value in both:"
    )
    for name in ("prayed_twd", *CLAIMS[:5], "solatium_claimed_twd", "insurance_received_twd", "fault_opinion"):
        both = [(a, b) for a, b in zip(judged[name].to_pylist(), pleaded[name].to_pylist(), strict=True) if a or b]
        print(f"  {name}: {np.mean([a == b for a, b in both]):.0%} of {len(both)}")
    later = hide(judged, ("fault_opinion", *RECEIVED))
    views = {"judgment": judged, "without opinion or sums received": later, "complaint": pleaded}
    forecasts = {name: evaluation.forecast_by(fit, rows) for name, rows in views.items()}
    forecasts["complaint, told the fault"] = forecasts["complaint"].at_fault(evaluation.found_fault(judged))
    show("Simulated complaints", judged, {name: forecast.sums for name, forecast in forecasts.items()})


def well_read(fit):
    """A user's heads are not misread, so sheets are tested again where the heads read add up to the prayer."""
    rows = fit.rows
    among = (numbers(rows, "prayed_share") > 0.99) & (numbers(rows, REST) <= 0.01 * numbers(rows, "prayed_twd"))
    sums = {
        name: evaluation.held_out_sums(fit, view)[:, among]
        for name, view in (("model", rows), ("sheet", as_a_sheet(rows)))
    }
    show("By case, where the heads add up to the prayer", rows.filter(among), sums)


def learning_curve(rows):
    """Of the plain account, with no simulation, on three of the five folds."""
    ranks = case_ranks(rows)
    for share in (0.25, 0.5, 1):
        errors = []
        for fold in range(3):
            train, test = (
                rows.filter((ranks % 5 != fold) & (ranks <= share * ranks.max())),
                rows.filter(ranks % 5 == fold),
            )
            own = Expectation.of(fit_regressors(train), test)
            errors.append(mae(orders(test), ordered(own.gross, own.fault, own.received, own.prayed)))
        print(f"trained on {count_cases(train):,} cases: MAE {np.mean(errors):,.0f}")


def speed(tables):
    model, accounts = load(STARTERS / "order"), tables["accounts"]
    many = {**tables, "accounts": accounts.take(np.arange(10_000) % accounts.num_rows)}
    start = time.process_time()
    model.forecast(many).totals()
    middle = time.process_time()
    model.score_tables(many)
    print(f"10,000 plaintiffs: {middle - start:.1f} s with totals, {time.process_time() - middle:.1f} s as published")


def with_doubted_heads(tables):
    """Training leaves these accounts out by what the court allowed, which nobody knows of an open case."""
    accounts = tables["accounts"]
    review = pc.if_else(pc.equal(accounts["review"], "a head is allowed above its claim"), None, accounts["review"])
    return {**tables, "accounts": accounts.set_column(accounts.column_names.index("review"), "review", review)}


def main(tables):
    fit = CrossFit(sample_of(tables).rows)
    sheets("By case", [(forecast, orders(fit.rows)[test]) for test, forecast in evaluation.held_out(fit, fit.rows)])
    well_read(fit)
    first, past, test = split_by_time(fit.rows)
    earlier = CrossFit(past)
    forecast = evaluation.forecast_by(earlier, test)
    show(f"Tested from {first} on", test, {"model": forecast.sums})
    as_granted(test)
    parts(test, forecast)
    sheets("By time", [(forecast, orders(test))])
    _, all_past, test = split_by_time(sample_of(with_doubted_heads(tables)).rows)
    sums = {"model": earlier, "trained on them too": CrossFit(all_past)}
    sums = {name: evaluation.forecast_by(each, test).sums for name, each in sums.items()}
    show("With the accounts that have a head above its claim", test, sums)
    complaints(earlier, test, complaint_tables(ARCHIVES, test["doc_id"].to_pylist()))
    learning_curve(fit.rows)
    speed(tables)


if __name__ == "__main__":
    main(road_tables())
