"""What new parts are worth in a used vehicle, by the Executive Yuan's tables of useful lives and rates."""

import math
from datetime import date
from typing import NamedTuple

from ljp_engine.formulas.hoffmann import dollars, periods_between


class Life(NamedTuple):
    years: int
    declining_rate: float


LIVES = {"motorcycle": Life(3, 0.536), "commercial": Life(4, 0.438), "car": Life(5, 0.369)}


def months_used(made_on: date, accident_on: date) -> int:
    """A month that has begun counts in full."""
    return max(math.ceil(periods_between(made_on, accident_on, 12)), 1)


def declining_balance(cost: int, life: Life, months: int) -> list[int]:
    """定率遞減法: the value after each year, the last perhaps a part. Past the useful life, a tenth of the cost."""
    if months > 12 * life.years:
        return [dollars(cost / 10)]
    values = [cost]
    for left in range(months, 0, -12):
        values.append(values[-1] - dollars(values[-1] * life.declining_rate * min(left, 12) / 12))
    return values[1:] or values


def salvage(cost: int, life: Life) -> int:
    return dollars(cost / (life.years + 1))


def straight_line(cost: int, life: Life, months: int) -> int:
    """平均法: equal steps down to the salvage value."""
    return cost - dollars((cost - cost / (life.years + 1)) * min(months / (12 * life.years), 1))
