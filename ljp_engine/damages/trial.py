"""A trial between two models of sums: its cases, its figures, and whether those cases can be believed."""

from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa

from ljp_engine import metrics
from ljp_engine.damages.arrays import Array, codes, count_cases, numbers, unseen_by
from ljp_engine.damages.scope import Scope
from ljp_engine.registry import ModelInfo
from ljp_engine.trial import RECENT_YEARS, Trial, chance_lead

METRIC = "MAE"

_LEAST_SHARE = 0.06  # of what is asked; courts grant a quarter to two thirds
_MOST_TIMES = 3


def first_recent_year(rows: pa.Table, in_use: Scope) -> int | None:
    """Counted back from the latest year that either side knows, so that old cases cannot unseat a model of new ones."""
    latest = int(np.fmax.reduce(numbers(rows, "year"), initial=in_use.last_year or 0))
    return min(latest, date.today().year) - RECENT_YEARS + 1 if latest else None


def counts_in_trial(rows: pa.Table, in_use: ModelInfo, since: int | None) -> Array:
    """A row with no year counts as recent, as it does in scoring."""
    counts: Array = ~(numbers(rows, "year") < (since or 0))
    counts[counts] = unseen_by(in_use, rows.select(["case_id"]).filter(counts))
    return counts


def trial_of_sums(in_use: ModelInfo, rows: pa.Table, since: int | None, actual: Array, new: Array, old: Array) -> Trial:
    """`new` has three rows: predicted, low and high."""
    predicted, low, high = np.rint(new)
    loss = partial(metrics.mae, actual)
    chance = chance_lead(loss, predicted, old, codes(rows, "case_id"))
    covered = metrics.coverage(actual, low, high)
    return Trial(in_use.version, count_cases(rows), METRIC, loss(predicted), loss(old), chance, since, coverage=covered)


def implausible(granted: Array, asked: Array, predicted: Array, limits: tuple[int, int]) -> str | None:
    """Why these sums cannot be what courts granted, if they cannot. `predicted` are by the model in use.

    Both models are judged on the same rows, so a fault in those would fool the comparison.
    """
    typical, share, expected = np.median(granted), np.median(granted / np.maximum(asked, 1)), np.median(predicted)
    if not limits[0] <= typical <= limits[1]:
        return f"the median sum granted is {typical:,.0f} TWD, outside the plausible {limits[0]:,} to {limits[1]:,}"
    if share < _LEAST_SHARE:
        return f"the sums granted are typically only {share:.1%} of those asked"
    if not expected / _MOST_TIMES <= typical <= expected * _MOST_TIMES:
        return f"the median sum granted is {typical:,.0f} TWD, where the model in use expects {expected:,.0f}"
    return None


def usual_mae(model: ModelInfo, baseline: str, baseline_mae: float) -> float:
    """The MAE on the model's card, raised as far as a baseline shows the trial's cases to be harder than the card's."""
    card = model.card["evaluation"]["by_case"]["models"]
    harder = baseline_mae / (card[baseline]["mae_twd"]["value"] or 1)
    return float(card["model"]["mae_twd"]["value"] * max(harder, 1))
