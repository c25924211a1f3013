"""From scored candidates to the items of each head."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from extractors.taiwan.accounts.candidates import Candidate
from extractors.taiwan.accounts.figures import MIXED, Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS
from extractors.taiwan.accounts.search import Choice, Scored
from extractors.text.rules import Finding

_AN_ADDITION = 2.0
_MOST_ADDITIONS = 30
_ONE_SUM = ("solatium", "insurance", "support")


def scored(candidates: Iterable[Candidate]) -> list[Scored]:
    return [(candidate.value, candidate.score) for candidate in candidates]


def additions(figures: Iterable[Figure], candidates: list[Candidate]) -> list[Choice]:
    """The choices that the document makes itself, where it adds up several heads."""
    found = []
    for figure in [figure for figure in figures if "total of several heads" in figure.marks][-_MOST_ADDITIONS:]:
        bits = 0
        for part in figure.parts:
            fitting = [
                (c.label == part.label and part.basis == "label", c.score, place)
                for place, c in enumerate(candidates)
                if c.value == part.value and not bits >> place & 1
            ]
            bits |= 1 << max(fitting)[-1] if fitting else 0
        chosen = taken(candidates, bits)
        labels = {candidate.label for candidate in chosen}
        left_out = sum(c.score for c in candidates if c.score > 0 and c.label not in labels)
        if len(chosen) == len(figure.parts):
            found.append((_AN_ADDITION + left_out, figure.value, bits))
    return found


def shared_alike(candidates: list[Candidate]) -> list[Choice]:
    """For plaintiffs with the same total: the choice of a share of every joint cost, which is one decision."""
    chosen = [c for c in candidates if c.score > 0 and "a share" not in c.features]
    for share in (c for c in candidates if "a share" in c.features and c.label != "solatium"):
        if any(c.figures is share.figures for c in chosen) or any(figure.is_named for figure in share.figures):
            chosen = [c for c in chosen if c.figures is not share.figures] + [share]
    bits = sum(1 << place for place, candidate in enumerate(candidates) if candidate in chosen)
    return [(_AN_ADDITION, sum(candidate.value for candidate in chosen), bits)] if chosen else []


def without_anothers(own: list[Candidate], others: list[tuple[list[Candidate], bool]]) -> list[Candidate]:
    """For an account that nothing checks: an item goes to another whose account adds up or scores it higher."""
    best: dict[tuple[int, str], float] = {}
    for chosen, is_checked in others:
        for c in chosen:
            best[c.value, c.label] = max(best.get((c.value, c.label), -inf), inf if is_checked else c.score)
    own = [c for c in own if "a share" not in c.features or best.get((c.figures[0].value, c.label)) != inf]
    return [c for c in own if _is_for_several(c) or c.score >= best.get((c.value, c.label), -inf)]


def is_nobodys(candidate: Candidate) -> bool:
    """Whether it is only ever said to be several plaintiffs' together."""
    return all(len(f.owners) > 1 and not f.owned_by.endswith("each") for f in candidate.figures)


def _is_for_several(candidate: Candidate) -> bool:
    return (
        candidate.label in ("solatium", *DEDUCTIONS)
        or not candidate.features.isdisjoint(("a share", "surely own"))
        or any(figure.owned_by.endswith("each") for figure in candidate.figures)
    )


def total(items: Iterable[Finding[int]]) -> int:
    return sum(item.value for item in items)


def taken(candidates: list[Candidate], bits: int) -> list[Candidate]:
    return [candidate for place, candidate in enumerate(candidates) if bits >> place & 1]


def likeliest(candidates: list[Candidate], *, is_joint: bool = False) -> list[Candidate]:
    """Where nothing adds up: those that are more likely than not, and no total beside its own parts."""
    chosen = [candidate for candidate in candidates if candidate.score > 0]
    for share in (candidate for candidate in candidates if "a share" in candidate.features):
        whole = [c for c in chosen if c.figures is share.figures and c is not share]
        if whole and (
            share in chosen
            or share.label in DEDUCTIONS
            or (is_joint and share.label != "solatium")
            or (share.label == "funeral" and is_nobodys(share))
        ):
            chosen = [c for c in chosen if c not in whole and c is not share] + [share]
    values = {candidate.value for candidate in chosen}
    chosen = [c for c in chosen if not any(_overlaps(figure, values) for figure in c.figures)]
    for label in {candidate.label for candidate in chosen}:
        own = [candidate for candidate in chosen if candidate.label == label]
        largest = max(own, key=lambda candidate: candidate.value)
        parts = {part.value for figure in largest.figures for part in figure.parts}
        is_total = 2 * largest.value == sum(candidate.value for candidate in own) and len(own) > 2
        if label in _ONE_SUM:
            largest = max(own, key=lambda candidate: candidate.score)
        for candidate in own:
            if candidate is not largest and (is_total or candidate.value in parts or label in _ONE_SUM):
                chosen.remove(candidate)
    return chosen


def _overlaps(figure: Figure, values: set[int]) -> bool:
    return "total of several heads" in figure.marks and any(part.value in values for part in figure.parts)


def best_named(chosen: list[Candidate], candidates: list[Candidate], claimed: list[Candidate]) -> list[Candidate]:
    """The arithmetic cannot tell one sum's labels apart. The best named wins, unless its head has a sum already."""
    labels = {candidate.label for candidate in chosen}
    heads_claimed = {candidate.label for candidate in claimed}
    better = []
    for candidate in chosen:
        rivals = [
            c for c in candidates if c.value == candidate.value and c.label not in labels and c.label in heads_claimed
        ]
        best = max([candidate, *rivals], key=_times_named)
        if best is candidate and candidate.label not in heads_claimed and "the solatium read" not in candidate.features:
            same = (c for c in claimed if c.value == candidate.value and c.label not in labels and _times_named(c))
            best = next((replace(candidate, label=c.label) for c in same), candidate)
        better.append(
            candidate if "solatium" in (candidate.label, best.label) or candidate.label in DEDUCTIONS else best
        )
    return better


def _times_named(candidate: Candidate) -> int:
    return sum(figure.is_named and figure.label == candidate.label for figure in candidate.figures)


def by_label(chosen: list[Candidate], rule: str, among: Sequence[Candidate] = ()) -> dict[str, list[Finding[int]]]:
    """The items of each head. A total of items of several heads, as `among` labels them, is replaced by those."""
    items: dict[str, list[Finding[int]]] = defaultdict(list)
    for candidate in chosen:
        named = [figure for figure in candidate.figures if figure.basis == "label"]
        parts = next((f.parts for f in candidate.figures if f.parts and f.value == candidate.value), [])
        labels = [_label_of_part(part, candidate, among) for part in parts]
        if len(set(labels)) > 1 and candidate.label not in DEDUCTIONS and "the solatium read" not in candidate.features:
            for part, label in zip(parts, labels, strict=True):
                items[label].append(part.finding(part.value, rule))
        elif (
            named
            and not parts
            and all(MIXED in figure.marks for figure in named)
            and "the solatium read" not in candidate.features
        ):
            items["other"].append(candidate.finding(rule))
        else:
            items[candidate.label].append(candidate.finding(rule))
    return dict(items)


def _label_of_part(part: Figure, whole: Candidate, among: Sequence[Candidate]) -> str:
    """The total's own, unless some mention of the part plainly names another head."""
    mentions = [part] if part.basis == "label" else (f for c in among if c.value == part.value for f in c.figures)
    for figure in mentions:
        is_plain = figure.word and (figure.word.is_plain or figure.label == "transport")
        if is_plain and figure.basis in ("label", "heading") and figure.label not in (*DEDUCTIONS, "other"):
            return figure.label
    return whole.label
