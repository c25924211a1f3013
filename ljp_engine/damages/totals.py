"""The range of a sum of awards, by simulation: relatives' errors move together, those of different cases do not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ljp_engine.damages import Total
from ljp_engine.damages.arrays import Array
from ljp_engine.damages.ranges import NORMAL_SCORES, TAILS
from ljp_engine.damages.simulation import DRAWS, case_draws, even_scores, sheet_draws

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


def total_of(distributions: Sequence[AwardDistribution]) -> Total:
    """The predicted total is the sum of the plaintiffs' predictions, and the range always holds it."""
    return totals_by_case(distributions)[1]


def totals_by_case(distributions: Sequence[AwardDistribution]) -> tuple[dict[str, Total], Total]:
    """Each case's total by its `case_id`, and the total of all."""
    families: dict[str, list[AwardDistribution]] = {}
    for award in distributions:
        families.setdefault(award.case_id, []).append(award)
    drawn = _by_case(distributions, _outcomes(distributions))
    ends = np.sort(drawn, axis=1)[:, _ENDS].tolist()
    totals = {}
    for (case, family), own in zip(families.items(), ends, strict=True):
        awarded = [award for award in family if award.high]
        totals[case] = _total(family, *((awarded[0].low, awarded[0].high) if len(awarded) == 1 else own))
    if len(totals) == 1:
        return totals, next(iter(totals.values()))
    return totals, _total(distributions, *np.sort(sheet_draws(drawn, _shared_error(distributions)))[_ENDS])


def _total(distributions: Sequence[AwardDistribution], low: float, high: float) -> Total:
    predicted = sum(award.predicted for award in distributions)
    return Total(round(predicted), round(min(low, predicted)), round(max(high, predicted)))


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
