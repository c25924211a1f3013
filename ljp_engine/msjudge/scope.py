"""Whether a case is like those that a model was trained on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ljp_engine.msjudge.cases import Case
from warehouse.schema.rates import LPR_CAP_FROM

MIN_CASES = 50


@dataclass(frozen=True)
class Scope:
    """Counts of training cases."""

    input_kinds: dict[str, int]
    periods: dict[str, int]

    @classmethod
    def of(cls, cases: Sequence[Case]) -> "Scope":
        periods = (_period(day.year, day) for case in cases if (day := case.factors["pending_on"]))
        return cls(dict(Counter(sorted(case.input_kind for case in cases))), dict(Counter(sorted(periods))))

    @property
    def last_year(self) -> int:
        """0 if no training case had a date."""
        return max((int(period.split()[0]) for period in self.periods), default=0)

    def has_input_kind(self, case: Case) -> bool:
        return self.input_kinds.get(case.input_kind, 0) >= MIN_CASES

    def has_period(self, case: Case) -> bool | None:
        """Enough cases within a year of this one's, under the same cap."""
        day = case.factors["pending_on"]
        if day is None or not self.periods:
            return None
        return sum(self.periods.get(_period(day.year + shift, day), 0) for shift in (-1, 0, 1)) >= MIN_CASES


def _period(year: int, cap_on: date) -> str:
    return f"{year} {'4xLPR' if cap_on >= LPR_CAP_FROM else '24%'}"
