"""From a solatium to the sum left to pay."""

from typing import NamedTuple

from warehouse.schema.table import Row, names
from warehouse.schema.taiwan import DEATH_COSTS, INJURY_COSTS

_HEADS = {"other_damages_twd", *(name for name in names((*DEATH_COSTS, *INJURY_COSTS)) if "_claimed_" in name)}
_RECEIVED = ("insurance_received_twd", "paid_twd")


class Account(NamedTuple):
    """One plaintiff's sums besides the solatium. Other heads count as claimed, though a court may cut them."""

    other_heads_twd: int
    fault_percent: float
    received_twd: int

    @classmethod
    def of(cls, stated: Row) -> "Account":
        def total(columns: tuple[str, ...]) -> int:
            return sum(stated.get(column) or 0 for column in columns)

        return cls(total(tuple(_HEADS)), stated.get("victim_fault_percent") or 0.0, total(_RECEIVED))

    @property
    def terms(self) -> tuple[float, float]:
        """(share, offset), such that an award leaves award × share + offset to pay, or nothing.

        Fault reduces all heads (Civil Code art. 217). Insurance then comes off all of them together (Compulsory
        Automobile Liability Insurance Act art. 32), and one plaintiff's surplus never reduces another's sum.
        """
        share = 1 - self.fault_percent / 100
        return share, self.other_heads_twd * share - self.received_twd

    def left_to_pay(self, solatium_twd: int) -> int:
        share, offset = self.terms
        return max(0, round(solatium_twd * share + offset))
