"""The range of a sum of awards, by simulation: relatives' errors move together, those of different cases do not."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.ranges import NORMAL_SCORES, TAILS

_DRAWS = 2000


class Total(NamedTuple):
    predicted: int
    low: int
    high: int


class Outlook(NamedTuple):
    """What may become of one plaintiff's claim."""

    case_id: str
    predicted: float
    claim: float
    """NaN where no sum is claimed."""
    errors: Array
    correlation: float
    shared_error: float


def total_of(outlooks: list[Outlook]) -> Total:
    """The predicted total is the sum of the rows' predictions, and the range always holds it."""
    predicted = sum(outlook.predicted for outlook in outlooks)
    ordered = sorted(outlooks, key=lambda outlook: (outlook.case_id, outlook.predicted, outlook.claim))
    low, high = np.quantile(sum(_draw_awards(ordered), np.zeros(_DRAWS)), TAILS)
    return Total(round(predicted), round(min(low, predicted)), round(max(high, predicted)))


def _draw_awards(outlooks: list[Outlook]) -> Iterator[Array]:
    random = np.random.default_rng(0)
    shared = random.standard_normal(_DRAWS)
    for _, family in groupby(outlooks, key=lambda outlook: outlook.case_id):
        court = random.standard_normal(_DRAWS)
        for _, predicted, claim, errors, correlation, shared_error in family:
            score = correlation**0.5 * court + (1 - correlation) ** 0.5 * random.standard_normal(_DRAWS)
            yield np.fmin(predicted * np.exp(np.interp(score, NORMAL_SCORES, errors) + shared_error * shared), claim)
