"""Permutation importance: how far R² on held-out cases falls when one factor is shuffled among the plaintiffs."""

import numpy as np

from ljp_engine.damages.arrays import awards, capped, codes
from ljp_engine.damages.crossfit import CrossFit
from ljp_engine.damages.encoding import factors_of

REPEATS = 100
_MAX_ROWS = 1000


def permutation_importance(fit: CrossFit) -> dict[str, list[float]]:
    """By factor: the mean and the standard deviation over the shuffles."""
    random = np.random.default_rng(0)
    chosen = random.permutation(fit.rows.num_rows)[:_MAX_ROWS]
    rows, folds = fit.rows.take(chosen), fit.folds[chosen]
    actual, size = awards(rows), len(chosen)
    unshuffled = ((capped(fit.uncapped[chosen], rows) - actual) ** 2).mean()
    donors = np.array([random.permutation(size) for _ in range(REPEATS)])
    importance = {}
    for name in factors_of(fit.whole.inputs):
        # Most factors have few values, so the shuffles ask the same questions over and over: ask each once.
        _, first, answer = np.unique(
            codes(rows, name)[donors] * size + np.arange(size), return_index=True, return_inverse=True
        )
        asked = rows.take(first % size).set_column(
            rows.column_names.index(name), name, rows[name].take(donors.ravel()[first])
        )
        predicted = capped(fit.predict(asked, folds[first % size]), asked)[answer]
        falls = (((predicted - actual) ** 2).mean(axis=1) - unshuffled) / (actual.var() or 1)
        importance[name] = [round(float(falls.mean()), 6), round(float(falls.std()), 6)]
    return importance
