"""What `ljp evaluate` leaves out, on real judgments: totals, comparables, and what limits accuracy.

python -m benchmarks.damages_accuracy [damages|injury]

Deaths are cross-validated by case. Injuries train on the earlier years and are tested on the latest.
"""

import sys

import numpy as np
import pyarrow as pa

from benchmarks.road_tables import road_tables
from ljp_engine.damages.arrays import awards, capped, codes, count_cases, numbers
from ljp_engine.damages.blend import fit_blend
from ljp_engine.damages.crossfit import CrossFit
from ljp_engine.damages.factor_sets import DEATH, FACTOR_SETS
from ljp_engine.damages.learners import fit_paper_forest
from ljp_engine.damages.model import Model, Parts
from ljp_engine.damages.sample import FOLDS, Sample, case_folds, case_ranks
from ljp_engine.damages.scope import Scope
from ljp_engine.damages.totals import total_of
from ljp_engine.damages.training import branch_of
from ljp_engine.metrics import coverage, mae, r2
from ljp_engine.registry import STARTERS, read_model


def splits(factor_set, rows):
    """(model, training rows, test rows)."""
    years = numbers(rows, "year")
    for test in [case_folds(rows) == fold for fold in range(FOLDS)] if factor_set is DEATH else [years == years.max()]:
        fit = CrossFit(factor_set, fit_blend, rows.filter(~test))
        branch = branch_of(fit)
        parts = Parts(branch, branch, Scope.of(factor_set.factors, fit.rows), {})
        yield Model(read_model(STARTERS / factor_set.name), parts), fit.rows, rows.filter(test)


def errors(predicted, actual):
    return f"MAE {mae(actual, predicted):,.0f}, R² {r2(actual, predicted):.2f}"


def plaintiffs(label, predictions, actual):
    predicted, low, high = (numbers(predictions, f"{name}_twd") for name in ("predicted", "low", "high"))
    print(
        f"{label}: {errors(predicted, actual)}, covered {coverage(actual, low, high):.0%}, "
        f"flagged {numbers(predictions, 'out_of_range').mean():.0%}, "
        f"predicted ÷ awarded {predicted.sum() / actual.sum():.2f}"
    )


def totals(distributions, rows):
    cases, actual, random = codes(rows, "case_id"), awards(rows), np.random.default_rng(0)
    groups = {"families": [[case] for case in np.flatnonzero(np.bincount(cases) > 1)]}
    for size in (10, 30):
        groups[f"sheets of {size} cases"] = [random.choice(cases.max() + 1, size, replace=False) for _ in range(500)]
    for label, chosen in groups.items():
        found = []
        for members in (np.flatnonzero(np.isin(cases, some)) for some in chosen):
            own = [distributions[member] for member in members]
            total, low, high = total_of(own), sum(each.low for each in own), sum(each.high for each in own)
            awarded = actual[members].sum()
            found.append(
                (
                    total.low <= awarded <= total.high,
                    low <= awarded <= high,
                    (total.high - total.low) / (high - low + 1),
                )
            )
        ours, added, width = np.mean(found, axis=0)
        print(f"{len(chosen)} {label}: covered {ours:.0%} at {width:.2f} of the width; added bounds cover {added:.0%}")


def comparables(tested, actual):
    found = np.concatenate(
        [numbers(model.comparables(test, train), "comparable_awarded_twd") for model, train, test in tested]
    )
    shuffled = np.random.default_rng(0).permutation(found)
    nearest, any_five = (errors(np.median(sums.reshape(-1, 5), axis=1), actual) for sums in (found, shuffled))
    print(f"median award of the five comparables: {nearest}; of five at random: {any_five}")


def other_folds(rows):
    """A few hundred cases score differently under each assignment to folds."""
    cases, actual = codes(rows, "case_id"), awards(rows)
    for seed in range(4):
        folds = np.random.default_rng(seed).permutation(cases.max() + 1)[cases] % FOLDS
        ours, forest = np.zeros((2, rows.num_rows))
        for test in (folds == fold for fold in range(FOLDS)):
            for sums, learner in ((ours, fit_blend), (forest, fit_paper_forest)):
                sums[test] = learner(DEATH, rows.filter(~test), ()).predict(rows.filter(test))
        print(f"other folds: {errors(capped(ours, rows), actual)}; paper's forest: {errors(forest, actual)}")


def limits(tested, rows):
    actual = awards(rows)
    for share in (0.25, 0.5, 1):
        predicted = []
        for model, train, test in tested:
            some = train.filter(case_ranks(train) < share * count_cases(train))
            predicted.append(capped(fit_blend(model.factor_set, some, ()).predict(test), test))
        print(f"trained on {count_cases(some):,} cases: {errors(np.concatenate(predicted), actual)}")
    if tested[0][0].factor_set is DEATH:
        other_folds(rows)


def main(factor_set, factors):
    tested = list(splits(factor_set, Sample.of(factors).with_claims().rows))
    rows = pa.concat_tables(test for _, _, test in tested)
    plaintiffs("all factors", pa.concat_tables(model.predict(test) for model, _, test in tested), awards(rows))
    totals([award for model, _, test in tested for award in model.distributions(test)], rows)
    comparables(tested, awards(rows))
    limits(tested, rows)


if __name__ == "__main__":
    chosen = FACTOR_SETS[sys.argv[1] if sys.argv[1:] else "damages"]
    main(chosen, road_tables()[chosen.table.name])
