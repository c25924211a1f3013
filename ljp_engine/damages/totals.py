"""The range of a sum of awards, by simulation: relatives' errors move together, those of different cases do not."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ljp_engine.damages import Total
from ljp_engine.damages.arrays import Array
from ljp_engine.damages.payable import Account
from ljp_engine.damages.ranges import NORMAL_SCORES, TAILS

Terms = tuple[float, float]
"""(share, offset): an award counts as award × share + offset, and never as less than 0."""

_DRAWS = 2000


class AwardDistribution(NamedTuple):
    """What the model expects of one plaintiff's award, with what a simulation needs. See `Ranges`."""

    case_id: str
    predicted: float
    low: float
    high: float
    claim: float
    """NaN where no sum is claimed."""
    errors: Array
    correlation: float
    shared_error: float


def solatium_and_left_to_pay(
    distributions: Sequence[AwardDistribution], accounts: Sequence[Account]
) -> tuple[Total, Total]:
    """The two totals over these plaintiffs. Each prediction is, to the dollar, the sum of the plaintiffs' own."""
    solatium = total_of(distributions)
    if len(accounts) == 1:
        return solatium, Total(*map(accounts[0].left_to_pay, solatium))
    if not any(map(any, accounts)):
        return solatium, solatium
    left = total_of(distributions, [account.terms for account in accounts])
    predicted = sum(own.left_to_pay(int(award.predicted)) for own, award in zip(accounts, distributions, strict=True))
    return solatium, Total(predicted, min(left.low, predicted), max(left.high, predicted))


def total_of(distributions: Sequence[AwardDistribution], terms: Sequence[Terms] | None = None) -> Total:
    """The predicted total is the sum of the plaintiffs' predictions, and the range always holds it."""
    plaintiffs = list(zip(distributions, terms or [(1, 0)] * len(distributions), strict=True))
    predicted = sum(float(_counted(award.predicted, own)) for award, own in plaintiffs)
    if len(plaintiffs) == 1:
        low, high = _counted(np.array([distributions[0].low, distributions[0].high]), plaintiffs[0][1])
    else:
        low, high = np.quantile(sum(_draws(plaintiffs), np.zeros(_DRAWS)), TAILS)
    return Total(round(predicted), round(min(low, predicted)), round(max(high, predicted)))


def _counted(award: Array | float, terms: Terms) -> Array:
    counted: Array = np.maximum(award * terms[0] + terms[1], 0)
    return counted


def _draws(plaintiffs: list[tuple[AwardDistribution, Terms]]) -> Iterator[Array]:
    random = np.random.default_rng(0)
    shared = random.standard_normal(_DRAWS)
    ordered = sorted(plaintiffs, key=lambda each: (each[0].case_id, each[0].predicted, each[0].high, each[1]))
    for _, family in groupby(ordered, key=lambda each: each[0].case_id):
        court = random.standard_normal(_DRAWS)
        for award, terms in family:
            score = award.correlation**0.5 * court + (1 - award.correlation) ** 0.5 * random.standard_normal(_DRAWS)
            error = np.interp(score, NORMAL_SCORES, award.errors) + award.shared_error * shared
            yield _counted(np.fmin(award.predicted * np.exp(error), award.claim), terms)
