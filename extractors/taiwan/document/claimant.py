"""A plaintiff's claim for a solatium, which becomes one row."""

from dataclasses import dataclass, field
from typing import Literal

from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

Harm = Literal["death", "injury"]
Relation = Literal["parent", "spouse", "child", "other"]
Values = dict[str, Finding[object]]
"""By factor. What is not stated is left out."""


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
    overruled: dict[str, str] = field(default_factory=dict)
    """Under `claimed` or `awarded`, why the best supported sum was not taken."""

    def values(self) -> Values:
        sums = {"claimed_twd": self.claimed, "awarded_twd": self.awarded}
        found = sums | {"relation": self.relation, "relative_claim": self.relative_claim}
        return {factor: finding for factor, finding in found.items() if finding}
