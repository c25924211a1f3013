"""Whether a trial can be believed. Both models are judged on the same table, so a fault in it fools the comparison."""

import numpy as np

from ljp_engine.damages.arrays import Array
from ljp_engine.registry import ModelInfo

_LEAST_SHARE = 0.06  # of what is asked; courts grant a third to two thirds


def implausible(granted: Array, asked: Array, limits: tuple[int, int]) -> str | None:
    """Why these sums cannot be what courts granted, if they cannot."""
    typical = np.median(granted)
    if not limits[0] <= typical <= limits[1]:
        return f"the median sum granted is {typical:,.0f} TWD, outside the plausible {limits[0]:,} to {limits[1]:,}"
    share = np.median(granted[asked > 0] / asked[asked > 0]) if (asked > 0).any() else 1
    return f"the sums granted are typically only {share:.1%} of those asked" if share < _LEAST_SHARE else None


def usual_mae(model: ModelInfo, baseline: str, baseline_mae: float) -> float:
    """The MAE on the model's card, raised as far as a baseline shows the trial's cases to be harder than the card's."""
    card = model.card["evaluation"]["by_case"]["models"]
    harder = baseline_mae / (card[baseline]["mae_twd"]["value"] or 1)
    return float(card["model"]["mae_twd"]["value"] * max(harder, 1))
