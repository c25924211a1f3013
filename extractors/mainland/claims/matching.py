"""Tell which of a judgment's claims is which of a hearing's."""

from difflib import SequenceMatcher

from extractors.mainland.claims.prayer import Claim

_CLEAR_LEAD = 0.05
_COMPARED = 300  # characters


def match_claims(heard: list[Claim], recited: list[Claim]) -> dict[int, int]:
    """Indices in `recited` to indices in `heard`. A claim whose terms differ, or that fits two alike, has no match."""
    return {pair[1]: pair[0] for pair, (_, wins) in similarities(heard, recited).items() if wins}


def similarities(heard: list[Claim], recited: list[Claim]) -> dict[tuple[int, int], tuple[float, bool]]:
    """By (heard, recited) index: how alike the words are, and whether clearly more than in any pair that shares one."""
    scores = {
        (i, j): SequenceMatcher(None, claim.words[:_COMPARED], other.words[:_COMPARED], False).ratio()
        for i, claim in enumerate(heard)
        for j, other in enumerate(recited)
        if _compatible(claim, other)
    }
    return {
        (i, j): (score, all(score > rival + _CLEAR_LEAD for (k, n), rival in scores.items() if (k == i) != (n == j)))
        for (i, j), score in scores.items()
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
