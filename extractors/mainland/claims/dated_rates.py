"""What a multiple of the LPR or the bank rate was worth in a case, and whether an order's rate is the one asked."""

from datetime import date
from typing import NamedTuple

from extractors.mainland.rates import Rate
from warehouse.schema.rates import LPR_FROM, RATES

_ROUNDING = 0.98
_EXACT = 0.999
"""A court that puts the LPR in a stated rate's place is cutting it, however little."""
_DEPOSIT_PCT = (0.1, 3.5)
"""From the lowest rate on demand deposits to the highest on one-year ones; no table has them by date."""
_LOAN_MONTHS = (6, 12)


class Period(NamedTuple):
    """The days on any of which a court may have taken a floating rate."""

    first: date
    last: date

    def range_of(self, rate: Rate) -> tuple[float, float]:
        if rate.multiple is None:
            return rate.pct, rate.pct
        days = [self.first, *RATES.changes(self.first, self.last), self.last]
        values = (
            _DEPOSIT_PCT if rate.benchmark == "deposit" else [_base(rate, day, n) for day in days for n in _LOAN_MONTHS]
        )
        return min(values) * rate.multiple, max(values) * rate.multiple


def value_on(rate: Rate, day: date | None) -> float | None:
    """In percent a year, for a loan of one year; None for a floating rate with no day or no table."""
    if rate.multiple is None:
        return rate.pct
    return round(_base(rate, day, 12) * rate.multiple, 4) if day and rate.benchmark != "deposit" else None


def is_lower(given: Rate, wanted: Rate, period: Period) -> bool:
    """Lower on every day of the period. The LPR took the bank rate's place, so between those only multiples count."""
    if given.multiple and wanted.multiple:
        return (given.multiple, given.benchmark != "deposit") < (wanted.multiple, wanted.benchmark != "deposit")
    rounding = _EXACT if given.benchmark == "lpr" else _ROUNDING
    return period.range_of(given)[1] < period.range_of(wanted)[0] * rounding


def _base(rate: Rate, day: date, months: int) -> float:
    return RATES.lpr(max(day, LPR_FROM)) if rate.benchmark == "lpr" else RATES.bank_rate(day, months)
