"""The range of a sum of awards, by simulation: relatives' errors move together, those of different cases do not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ljp_engine.damages import Total
from ljp_engine.damages.arrays import Array
from ljp_engine.damages.payable import Account
from ljp_engine.damages.ranges import NORMAL_SCORES, TAILS
from ljp_engine.damages.simulation import DRAWS, case_draws, even_scores, sheet_draws

Terms = tuple[float, float]
"""(share, offset): an award counts as award × share + offset, and never as less than 0."""

_ENDS = [round(tail * DRAWS) for tail in TAILS]
_SCORES = even_scores(200)
_INTERPOLATION = np.array([np.interp(_SCORES, NORMAL_SCORES, one) for one in np.eye(len(NORMAL_SCORES))])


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
        shares, offsets = np.array([own for _, own in plaintiffs]).reshape(-1, 2).T[..., None]
        drawn = _by_case(distributions, _counted(_outcomes(distributions), (shares, offsets)))
        low, high = np.sort(sheet_draws(drawn, _shared_error(distributions)))[_ENDS]
    return Total(round(predicted), round(min(low, predicted)), round(max(high, predicted)))


def totals_by_case(distributions: Sequence[AwardDistribution]) -> tuple[dict[str, Total], Total]:
    """Each case's total by its `case_id`, and the total of all: what `total_of` gives for each, in one pass."""
    families: dict[str, list[AwardDistribution]] = {}
    for award in distributions:
        families.setdefault(award.case_id, []).append(award)
    drawn = _by_case(distributions, _outcomes(distributions))
    ends = np.sort(drawn, axis=1)[:, _ENDS].tolist()
    totals = {
        case: _total(family, *((family[0].low, family[0].high) if len(family) == 1 else own))
        for (case, family), own in zip(families.items(), ends, strict=True)
    }
    if len(totals) == 1:
        return totals, next(iter(totals.values()))
    return totals, _total(distributions, *np.sort(sheet_draws(drawn, _shared_error(distributions)))[_ENDS])


def _total(distributions: Sequence[AwardDistribution], low: float, high: float) -> Total:
    predicted = sum(award.predicted for award in distributions)
    return Total(round(predicted), round(min(low, predicted)), round(max(high, predicted)))


def _counted(award: Array | float, terms: tuple[Array | float, Array | float]) -> Array:
    counted: Array = np.maximum(award * terms[0] + terms[1], 0)
    return counted


def _outcomes(distributions: Sequence[AwardDistribution]) -> Array:
    """Each plaintiff's equally likely awards."""
    errors = np.array([award.errors for award in distributions]).reshape(-1, len(NORMAL_SCORES))
    predicted, claim = np.array([(award.predicted, award.claim) for award in distributions]).reshape(-1, 2).T[..., None]
    outcomes: Array = np.fmin(predicted * np.exp(errors @ _INTERPOLATION), claim)
    return outcomes


def _by_case(distributions: Sequence[AwardDistribution], outcomes: Array) -> Array:
    numbers: dict[str, int] = {}
    cases = np.array([numbers.setdefault(award.case_id, len(numbers)) for award in distributions], np.intp)
    return case_draws(outcomes, cases, np.array([award.correlation for award in distributions]))


def _shared_error(distributions: Sequence[AwardDistribution]) -> float:
    weighted = sum(award.shared_error * award.predicted for award in distributions)
    return weighted / (sum(award.predicted for award in distributions) or 1)
