"""What a rule says of a claim."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ljp_engine.lending.lawsuit import Claim, Lawsuit, Loan

Effect = Literal["rejects", "reduces", "risk", "none"]

DEBT = frozenset({"principal", "interest", "penalty"})
EVERYTHING = DEBT | {"fees", "guarantor", "spouse", "security", "other"}
_ROLES = {"guarantor": "guarantor", "general_guarantor": "guarantor", "spouse": "spouse", "security": "security"}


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


def heads_of(lawsuit: Lawsuit, claim: Claim) -> tuple[frozenset[str], frozenset[str]]:
    """What the claim asks and of whom besides the borrower; and the heads that it fails by losing all of."""
    kind, others = claim.row["kind"], _others_liable(lawsuit, claim)
    if kind == "guarantee":
        return (frozenset(others or {"other"}),) * 2
    heads = {part["head"] for part in claim.parts} - {"total"}
    if claim.asking("total"):
        heads |= {"principal", "interest"}
    if kind != "interest" or not heads:
        heads.add(kind if kind in EVERYTHING else "other")
    return frozenset(heads | others), frozenset({"guarantor"} if _names_only_guarantors(lawsuit, claim) else heads)


def _names_only_guarantors(lawsuit: Lawsuit, claim: Claim) -> bool:
    if not (guarantors := _labels(lawsuit, "guarantors")):
        return False
    named, borrowers = _named(claim), _labels(lawsuit, "borrowers")
    return bool(named and borrowers) and named <= guarantors - borrowers


def _others_liable(lawsuit: Lawsuit, claim: Claim) -> set[str]:
    for part in claim.parts:
        if role := _ROLES.get(part["liable_as"]):
            return {role}
    named, guarantors, apart = _named(claim), _labels(lawsuit, "guarantors"), claim.row["kind"] == "guarantee"
    several = apart or len(named) > 1 or (not named and "asks_of_several" in (claim.row.get("cues") or ()))
    guaranteed = "guarantee_liability" in lawsuit.facts or any(loan["guarantee_form"] for loan in lawsuit.loans)
    married = "couple_debt" in lawsuit.facts or any(loan["spouses"] for loan in lawsuit.loans)
    holds: dict[str, object]
    if named and guarantors:
        holds = {"guarantor": named & guarantors, "spouse": married and several and named - guarantors}
    elif apart and guaranteed and married:
        return {"spouse" if "共同" in (claim.row["text"] or "") else "guarantor"}
    else:
        sued_apart = not apart and any(each.row["kind"] == "guarantee" for each in lawsuit.claims)
        holds = {"guarantor": guaranteed and several and not sued_apart, "spouse": married and several}
    return {head for head, is_so in holds.items() if is_so}


def _named(claim: Claim) -> set[str]:
    return {label for part in claim.parts for label in part["against"] or ()}


def _labels(lawsuit: Lawsuit, role: str) -> set[str]:
    return {label for loan in lawsuit.loans for label in loan[role] or ()}
