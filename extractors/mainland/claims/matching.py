"""Tell which of a judgment's claims is which of a hearing's."""

from difflib import SequenceMatcher

from extractors.mainland.claims.prayer import Claim

_CLEAR_LEAD = 0.05
_COMPARED_CHARACTERS = 300


def match_claims(heard: list[Claim], recited: list[Claim]) -> dict[int, int]:
    """Places in `recited` to places in `heard`. A claim whose terms differ, or that fits two alike, has no match."""
    scores = {
        (mine, theirs): SequenceMatcher(
            None, claim.words[:_COMPARED_CHARACTERS], other.words[:_COMPARED_CHARACTERS], False
        ).ratio()
        for mine, claim in enumerate(heard)
        for theirs, other in enumerate(recited)
        if _compatible(claim, other)
    }
    return {
        theirs: mine
        for (mine, theirs), score in scores.items()
        if all(
            score > rival + _CLEAR_LEAD
            for (rival_mine, rival_theirs), rival in scores.items()
            if (rival_mine == mine) != (rival_theirs == theirs)
        )
    }


def _compatible(claim: Claim, other: Claim) -> bool:
    """Of the same kind, and differing in nothing that both state."""
    mine, theirs = claim.terms, other.terms
    stated = [
        (mine.total(claim.kind), theirs.total(claim.kind)),
        (set(mine.rates), set(theirs.rates)),
        (min(mine.starts, default=None), min(theirs.starts, default=None)),
    ]

    same_scope = claim.kind != "principal" or mine.accrues == theirs.accrues
    return claim.kind == other.kind and same_scope and all(a == b for a, b in stated if a and b)
