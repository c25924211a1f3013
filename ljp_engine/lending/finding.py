"""What a rule says of a claim."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ljp_engine.lending.lawsuit import Claim, Lawsuit, Loan

Effect = Literal["rejects", "reduces", "risk", "none"]

DEBT = frozenset({"principal", "interest", "penalty"})
EVERYTHING = DEBT | {"fees", "guarantor", "spouse", "security", "other"}


class Finding(NamedTuple):
    reason: str
    """A key of `reasons.REASONS`."""
    effect: Effect
    heads: frozenset[str]
    """The heads of the claim on which it bears."""
    loan: Loan
    quote: str | None = None
    values: Mapping[str, object] = {}
    """What the reason's sentence leaves blank."""
    is_on_whole: bool = False
    """It bears on all that its claim asks, and not on one head or one defendant of several."""


def found(
    reason: str, effect: Effect, heads: str | frozenset[str], loan: Loan, *factors: str, **values: object
) -> Finding:
    """`factors` are those of the loan on whose words it rests."""
    heads = frozenset(heads.split()) if isinstance(heads, str) else heads
    return Finding(reason, effect, heads, loan, loan.quote(*factors), values)


def if_proved(loan: Loan, effect: Effect, *factors: str) -> Effect:
    """The effect if the lender is bound by all these values, and otherwise a risk."""
    return effect if all(loan.binds_lender(factor) for factor in factors) else "risk"


def heads_of(lawsuit: Lawsuit, claim: Claim) -> frozenset[str]:
    """What the claim asks, and of whom besides the borrower."""
    heads = {part["head"] for part in claim.parts} - {"liability", "total"}
    if claim.asking("total"):
        heads |= {"principal", "interest"}
    kind, loans = claim.row["kind"], lawsuit.loans
    if kind == "guarantee":
        heads = set()
    elif kind in EVERYTHING and not (kind == "interest" and heads):
        heads.add(kind)
    roles = {part["liable_as"] for part in claim.parts}
    named = {label for part in claim.parts for label in part["against"] or ()}
    guarantors = {label for loan in loans for label in loan["guarantors"] or ()}
    borrowers = {label for loan in loans for label in loan["borrowers"] or ()}
    several = kind == "guarantee" or len(named) > 1 or "asks_of_several" in (claim.row.get("cues") or ())
    guaranteed = any(loan["guarantee_form"] for loan in loans)
    if "security" in roles:
        heads.add("security")
    if roles & {"guarantor", "general_guarantor"} or (several and named & guarantors):
        heads.add("guarantor")
    if several and roles != {"security"}:
        if any(loan["spouses"] for loan in loans) and (not named or named - guarantors - borrowers or len(named) > 1):
            heads |= {"spouse"} if "guarantor" not in heads or not guaranteed or named - guarantors else set()
        if guaranteed and not named and "spouse" not in heads:
            heads.add("guarantor")
    if "spouse" in roles or (kind == "guarantee" and not guaranteed and any(loan["spouses"] for loan in loans)):
        heads = (heads | {"spouse"}) - (set() if guaranteed else {"guarantor"})
    return frozenset(heads or {"other"})
