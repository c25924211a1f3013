"""Whether a trial can be believed. Both models are judged on the same table, so a fault in it fools the comparison."""

import numpy as np

from ljp_engine.damages.arrays import Array
from ljp_engine.registry import ModelInfo

_LEAST_SHARE = 0.06  # of what is asked; courts grant a quarter to two thirds
_MOST_TIMES = 3


def implausible(granted: Array, asked: Array, predicted: Array, limits: tuple[int, int]) -> str | None:
    """Why these sums cannot be what courts granted, if they cannot. `predicted` are by the model in use."""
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
