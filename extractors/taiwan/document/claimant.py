"""A plaintiff's claim for a solatium, which becomes one row, and the values read around it."""

from dataclasses import dataclass, field
from typing import Literal

from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

Harm = Literal["death", "injury"]
Relation = Literal["parent", "spouse", "child", "other"]
Values = dict[str, Finding[object]]
"""By column name. What is not stated is left out."""


@dataclass(eq=False, slots=True)
class Claimant:
    party: Party
    harm: Harm
    claimed: Finding[int] | None = None
    awarded: Finding[int] | None = None
    relation: Finding[Relation] | None = None
    relative_claim: Finding[bool] | None = None
    """Set where the claim is for another's injury, under art. 195(3)."""
    is_presumed: bool = False
    """No passage gives this plaintiff a sum by name: only a bare 原告 does, while others' claims are named."""
    doubts: list[str] = field(default_factory=list)
    """Why a person should check the row."""


@dataclass(slots=True)
class Circumstances:
    """The other values of one table's rows."""

    case: Values = field(default_factory=dict)
    by_plaintiff: dict[Party, Values] = field(default_factory=dict)
