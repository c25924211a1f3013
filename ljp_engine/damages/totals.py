"""The range of a sum of awards, by simulation: relatives' errors move together, those of different cases do not."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ljp_engine.damages import Total
from ljp_engine.damages.arrays import Array
from ljp_engine.damages.ranges import NORMAL_SCORES, TAILS

Terms = tuple[float, float]
"""(share, offset): an award counts as award × share + offset, and never as less than 0."""

_DRAWS = 2000


class Outlook(NamedTuple):
    """What may become of one plaintiff's claim."""

    case_id: str
    predicted: float
    low: float
    high: float
    claim: float
    """NaN where no sum is claimed."""
    errors: Array
    correlation: float
    shared_error: float


def total_of(outlooks: Sequence[Outlook], terms: Sequence[Terms] | None = None) -> Total:
    """The predicted total is the sum of the plaintiffs' predictions, and the range always holds it."""
    plaintiffs = list(zip(outlooks, terms or [(1, 0)] * len(outlooks), strict=True))
    predicted = sum(float(_counted(outlook.predicted, own)) for outlook, own in plaintiffs)
    if len(plaintiffs) == 1:
        low, high = _counted(np.array([outlooks[0].low, outlooks[0].high]), plaintiffs[0][1])
    else:
        low, high = np.quantile(sum(_draws(plaintiffs), np.zeros(_DRAWS)), TAILS)
    return Total(round(predicted), round(min(low, predicted)), round(max(high, predicted)))


def _counted(award: Array | float, terms: Terms) -> Array:
    counted: Array = np.maximum(award * terms[0] + terms[1], 0)
    return counted


def _draws(plaintiffs: list[tuple[Outlook, Terms]]) -> Iterator[Array]:
    random = np.random.default_rng(0)
    shared = random.standard_normal(_DRAWS)
    ordered = sorted(plaintiffs, key=lambda each: (each[0].case_id, each[0].predicted, each[0].high, each[1]))
    for _, family in groupby(ordered, key=lambda each: each[0].case_id):
        court = random.standard_normal(_DRAWS)
        for outlook, terms in family:
            score = outlook.correlation**0.5 * court + (1 - outlook.correlation) ** 0.5 * random.standard_normal(_DRAWS)
            error = np.interp(score, NORMAL_SCORES, outlook.errors) + outlook.shared_error * shared
            yield _counted(np.fmin(outlook.predicted * np.exp(error), outlook.claim), terms)
