"""The People's Bank of China's lending rates by date, in percent a year, and the cap on private interest."""

import csv
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from warehouse.schema.table import Column, Table

LPR_FROM = date(2019, 8, 20)
"""The one-year loan prime rate took the benchmark rate's place."""
FIXED_CAP_FROM = date(2015, 9, 1)
"""Suits accepted from this day on may have 24% a year; earlier ones, four times the benchmark rate."""
LPR_CAP_FROM = date(2020, 8, 20)
"""Suits accepted from this day on may have four times the LPR."""
FIXED_CAP_PCT, CAP_MULTIPLE = 24.0, 4.0

LPR_FIXINGS = Table(
    "lpr_fixings",
    "a monthly fixing of the one-year LPR that a user adds",
    ("effective_date",),
    (
        Column("effective_date", "DATE", "The day of the fixing."),
        Column("one_year_lpr_percent", "DOUBLE", "The rate, in percent a year."),
    ),
)

_LAST_FIXING = date(2026, 9, 20)
"""lpr.csv lists changes only, and was checked up to this fixing."""
_FIXING_LASTS = timedelta(days=30)
_BAND_MONTHS = (6, 12, 36, 60)


class Rates:
    """A day outside a table gets the nearest rate in it. `fixings` add to the LPR's table, or replace a day's rate."""

    def __init__(self, fixings: Iterable[tuple[date, float]] = ()) -> None:
        lpr = {day: rates[0] for day, rates in _read("lpr.csv").items()} | dict(fixings)
        self._lpr_days, self._lpr = sorted(lpr), lpr
        self._benchmarks = _read("benchmark.csv")
        self._benchmark_days = sorted(self._benchmarks)
        self.known_until = max(_LAST_FIXING, *lpr) + _FIXING_LASTS
        """After this day the LPR may have changed, which whoever uses it must say."""

    def lpr(self, day: date) -> float:
        return self._lpr[_in_force(self._lpr_days, day)]

    def benchmark(self, day: date, months: float = 12) -> float:
        """For a bank loan of that many months."""
        return self._benchmarks[_in_force(self._benchmark_days, day)][bisect_left(_BAND_MONTHS, months)]

    def bank_rate(self, day: date, months: float = 12) -> float:
        """What 'the bank's rate for the same period' means on that day: the LPR, or the benchmark before it."""
        return self.lpr(day) if day >= LPR_FROM else self.benchmark(day, months)

    def changes(self, start: date, end: date) -> list[date]:
        """The days strictly between the two on which `bank_rate` may change."""
        return [day for day in (*self._benchmark_days, *self._lpr_days) if start < day < end]

    def cap(self, filed_on: date, lent_on: date | None = None, day: date | None = None) -> float:
        """The most that a court orders for `day` (by default the filing day) on a loan made on `lent_on`."""
        if filed_on < FIXED_CAP_FROM:
            return round(CAP_MULTIPLE * self.benchmark(lent_on or filed_on), 4)
        if lent_on and lent_on >= LPR_CAP_FROM:
            return round(CAP_MULTIPLE * self.lpr(lent_on), 4)
        if min(filed_on, day or filed_on) < LPR_CAP_FROM:
            return FIXED_CAP_PCT
        return round(CAP_MULTIPLE * self.lpr(filed_on), 4)


@cache
def _read(name: str) -> dict[date, tuple[float, ...]]:
    _, *rows = csv.reader(Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines())
    return {date.fromisoformat(day): tuple(map(float, rates)) for day, *rates in rows}


def _in_force(days: list[date], day: date) -> date:
    return days[max(bisect_right(days, day) - 1, 0)]


RATES = Rates()
