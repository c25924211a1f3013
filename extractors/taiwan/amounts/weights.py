"""How much a reading of a sum counts: the weight of its wording, times the trust in whose sum it is."""

from typing import Literal, NamedTuple


class Weight(NamedTuple):
    name: str
    value: float


HELD_AFTER_WEIGHING = Weight("held after weighing the circumstances", 5)
ENTITLED_AFTER_WEIGHING = Weight("entitled after weighing the circumstances", 4)
SET_BY_COURT = Weight("set by the court", 3.5)
DIRECT = Weight("stated directly", 3)
REPORTED_PLEA = Weight("the plaintiff's words, reported", 2.5)
IN_A_TABLE = Weight("in a table", 2.5)
RESTATED = Weight("restated", 2)
IMPLIED = Weight("implied", 1.5)
IN_PASSING = Weight("mentioned in passing", 1)
DOUBTFUL = Weight("superseded, or a bare item", 0.5)
AMENDMENT_BONUS = 1.5
"""Added to the weight of a claim that amends an earlier one."""

Basis = Literal["named", "inferred", "each", "everyone"]
"""named: in the sum's own sentence. inferred: from a heading or sentence above. each: 原告各. everyone: a bare 原告."""
TRUST: dict[Basis, float] = {"named": 1.0, "each": 0.8, "inferred": 0.55, "everyone": 0.55}
DIVIDED_EQUALLY = 0.6
"""The discount on an equal part of a joint claim, which puts it behind any share that is stated."""
CORROBORATION = 0.5
"""What each further rule that reads the same sum adds to its support, as a part of that reading's score."""
CLOSE_RIVAL = 0.8
"""A directly stated sum with more than this part of the winner's support flags the row."""
