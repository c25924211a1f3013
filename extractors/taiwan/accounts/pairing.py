"""Sums add up under any heads. A court allows only what is claimed, so the claims tell which heads are meant."""

from collections import Counter
from dataclasses import replace

from extractors.taiwan.accounts.candidates import Candidate
from extractors.taiwan.accounts.figures import MIXED, Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS
from extractors.taiwan.accounts.needs import NEEDS
from extractors.taiwan.accounts.search import allowance, fit
from extractors.taiwan.accounts.selection import taken
from extractors.text.rules import Rule

ANNUITY = Rule("accounts.annuity", "霍夫曼|中間利息|期前利息", ["依霍夫曼式"])
_TWINS = {"lost_earnings": "lost_capacity", "lost_capacity": "lost_earnings"}
_FIXED = ("solatium", *DEDUCTIONS)
_ITEM_LENGTH, _SENTENCE_LENGTH = 600, 200
_AS_CLAIMED = -0.5
_MOST_UNFOLDED = 3


def unfolded(chosen: list[Candidate], heads: list[Candidate], claimed: list[Candidate]) -> list[Candidate]:
    """A subtotal of several heads gives way to the items that add up to it."""
    room = _room(chosen, claimed)
    claims = {(c.value, c.label) for c in claimed}
    lumps = [c for c in chosen if c.label not in _FIXED and (is_lump(c) or (claims and room[c.label] < -1))]
    for lump in sorted(lumps, key=lambda c: -c.value)[:_MOST_UNFOLDED]:
        items = [
            c
            for c in heads
            if c.value < lump.value and c not in chosen and c.label != "solatium" and "never own" not in c.features
        ]
        scores = [
            (c.value, min(max(c.score, _AS_CLAIMED) if (c.value, c.label) in claims else c.score, -0.1)) for c in items
        ]
        found = fit(scores, [], [(0.0, 0.0)], [(lump.value, 0.0)])
        if found and found.cost <= allowance(lump.value) * 0.6:
            parts = taken(items, found.heads)
            unfolding = [c for c in chosen if c is not lump] + parts
            is_new = any(part.label != lump.label for part in parts) or is_lump(lump)
            if is_new and _excess(unfolding, claimed) <= _excess(chosen, claimed):
                chosen = unfolding
    return chosen


def paired(text: str, chosen: list[Candidate], claimed: list[Candidate], courts: list[Figure]) -> list[Candidate]:
    """A sum for which its head's claim leaves no room goes to the claim that it answers."""
    room, pairs = _room(chosen, claimed), []
    for candidate in chosen:
        head = None
        if claimed and candidate.label not in _FIXED and room[candidate.label] < -1 and not _is_mixed(candidate):
            head = _answered(candidate, claimed, courts) or _twin(text, candidate, claimed)
        if head and head not in _FIXED and room[head] >= candidate.value:
            room.update({candidate.label: candidate.value, head: -candidate.value})
            pairs.append(replace(candidate, label=head))
        else:
            pairs.append(candidate)
    return pairs


def is_lump(candidate: Candidate) -> bool:
    """Whether its words name more than one head."""
    named = [figure for figure in candidate.figures if figure.basis in ("label", "heading")]
    return _is_mixed(candidate) or (bool(named) and all(figure.is_broad for figure in named))


def _is_mixed(candidate: Candidate) -> bool:
    return any(MIXED in figure.marks for figure in candidate.figures)


def _room(chosen: list[Candidate], claimed: list[Candidate]) -> Counter[str]:
    """By head, what is claimed and not allowed."""
    room: Counter[str] = Counter()
    for sign, candidates in ((1, claimed), (-1, chosen)):
        for candidate in candidates:
            room[candidate.label] += sign * candidate.value
    return room


def _excess(chosen: list[Candidate], claimed: list[Candidate]) -> int:
    """What is allowed above its claim, beyond what lumps claimed may hold."""
    over = -sum(left for head, left in _room(chosen, claimed).items() if left < 0 and head not in _FIXED)
    return max(over - sum(c.value for c in claimed if is_lump(c)), 0) if claimed else 0


def _answered(candidate: Candidate, claimed: list[Candidate], courts: list[Figure]) -> str | None:
    """The head of the claim that the court repeats last before a sum which it does not name."""
    own = [figure for figure in candidate.figures if figure.section == "court"]
    if not own or (candidate.label != "other" and any(f.basis == "label" and not f.is_broad for f in own)):
        return None
    heads = {c.value: c.label for c in claimed if not is_lump(c)}
    repeated = [f for f in courts if 0 <= own[0].start - f.start < _ITEM_LENGTH and f.value in heads]
    head = heads[repeated[-1].value] if repeated else None
    is_possible = (
        head in NEEDS if any(figure.is_broad for figure in own) else candidate.label not in _TWINS or head not in _TWINS
    )
    return head if is_possible and head != candidate.label else None


def _twin(text: str, candidate: Candidate, claimed: list[Candidate]) -> str | None:
    """Courts and parties call a loss of earnings one of capacity, and the reverse. Only the latter is an annuity."""
    if candidate.label not in _TWINS or any(c.label == candidate.label for c in claimed):
        return None
    is_annuity = any(
        ANNUITY.search(text, max(f.start - _SENTENCE_LENGTH, 0), f.end + _SENTENCE_LENGTH) for f in candidate.figures
    )
    if candidate.label == "lost_capacity":
        return None if is_annuity else "lost_earnings"
    return "lost_capacity" if is_annuity or not any(figure.is_named for figure in candidate.figures) else None
