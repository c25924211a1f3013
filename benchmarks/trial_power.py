"""How often a new model wins its trial, by the number of cases and its true lead, on real injuries.

python -m benchmarks.trial_power

Two fifths of the cases are held out, and each trial draws its cases from those, with replacement.
"""

from functools import partial

import numpy as np

from benchmarks.road_tables import road_tables
from ljp_engine.damages.arrays import awards, capped
from ljp_engine.damages.blend import fit_blend
from ljp_engine.damages.factor_sets import INJURY
from ljp_engine.damages.sample import Sample, case_ranks
from ljp_engine.metrics import mae
from ljp_engine.trial import chance_lead

TRIALS = 100
SIZES = (100, 500, 2000)


def wins(actual, new, old, cases, size, *, shuffled=False):
    """The shares of trials in which it leads at all, and beyond chance. `shuffled` makes the two equally good."""
    random, won = np.random.default_rng(0), []
    families = [np.flatnonzero(cases == case) for case in np.unique(cases)]
    for _ in range(TRIALS):
        drawn = [families[each] for each in random.integers(len(families), size=size)]
        rows, numbered = np.concatenate(drawn), np.repeat(np.arange(size), list(map(len, drawn)))
        swap = (random.random(size) < 0.5 * shuffled)[numbered]
        one, other = np.where(swap, old[rows], new[rows]), np.where(swap, new[rows], old[rows])
        loss = partial(mae, actual[rows])
        won.append((loss(other) - loss(one)) > np.array([0, chance_lead(loss, one, other, numbered)]))
    return np.mean(won, axis=0)


def main(tables):
    rows = Sample.of(tables[INJURY.table.name]).with_claims().rows
    ranks = case_ranks(rows)
    held_out = ranks % 5 < 2
    test, actual = rows.filter(held_out), awards(rows)[held_out]
    new, *smaller = (
        capped(fit_blend(INJURY, rows.filter(~held_out & (ranks < share * ranks.max())), ()).predict(test), test)
        for share in (1, 0.2, 0.03)
    )
    rivals = {"equally good": smaller[0], "a fifth of the cases": smaller[0], "3% of the cases": smaller[1]}
    for name, old in rivals.items():
        equal = name == "equally good"
        shares = (wins(actual, new, old, ranks[held_out], size, shuffled=equal) for size in SIZES)
        found = (
            f"{size:,} cases: leads {each[0]:.0%}, wins {each[1]:.0%}" for size, each in zip(SIZES, shares, strict=True)
        )
        print(f"{name}, MAE lower by {0 if equal else 1 - mae(actual, new) / mae(actual, old):.1%}:", "; ".join(found))


if __name__ == "__main__":
    main(road_tables())
