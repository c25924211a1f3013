"""Future payments as one sum now, by the Hoffmann method: simple interest of 5%, and none off the first payment."""

import math
from datetime import date
from functools import cache

from dateutil.relativedelta import relativedelta

_RATE = 0.05


def dollars(amount: float) -> int:
    """Rounded half up, as courts do."""
    return math.floor(round(amount, 6) + 0.5)


def coefficient(periods: float, per_year: int = 1) -> float:
    """What 1 a period is worth: period k, from 0, counts 1 ÷ (1 + 0.05 k ÷ per_year), and a part in proportion."""
    whole = math.floor(periods)
    return _cumulative(whole, per_year) + (periods - whole) / (1 + _RATE * whole / per_year)


def periods_between(start: date, end: date, per_year: int = 1) -> float:
    """Whole years or months, and the days left over as a share of the one that follows."""
    if end <= start:
        return 0
    apart, step = relativedelta(end, start), relativedelta(months=12 // per_year)
    whole: int = (12 * apart.years + apart.months) * per_year // 12
    last: date = start + step * whole
    following: date = start + step * (whole + 1)
    return whole + (end - last).days / (following - last).days


@cache
def _cumulative(periods: int, per_year: int) -> float:
    return sum(1 / (1 + _RATE * period / per_year) for period in range(periods))
