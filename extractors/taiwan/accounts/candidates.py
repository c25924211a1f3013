"""The sums that may belong to one plaintiff's account."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from extractors.taiwan.accounts.figures import Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS, NO_TOPIC
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

_VOTES = {"label": 6, "heading": 5, "topic": 2, "term": 1, "none": 0}
_SURE = ("named", "named each", "list")


@dataclass(eq=False, slots=True)
class Candidate:
    value: int
    label: str
    figures: list[Figure]
    """Where it is written."""
    features: set[str] = field(default_factory=set)
    score: float = 0.0

    def finding(self, rule: str) -> Finding[int]:
        figure = max(self.figures, key=lambda f: (f.label == self.label, "verdict yes" in f.marks, _VOTES[f.basis]))
        return figure.finding(self.value, rule)


def gather(figures: Iterable[Figure], party: Party, solatium: int | None = None) -> list[Candidate]:
    """A candidate for each sum and label. An odd sum is the same thing wherever it stands; a round one may not be."""
    by_value: dict[int, list[Figure]] = defaultdict(list)
    for figure in figures:
        by_value[figure.value].append(figure)
    candidates: list[Candidate] = []
    for value, same in by_value.items():
        if len(same) == 1 and value != solatium and not same[0].owners:
            candidates += [Candidate(value, same[0].label, same)] if same[0].label else ()
            continue
        votes: dict[str, int] = {}
        for figure in same:
            if figure.label:
                votes[figure.label] = votes.get(figure.label, 0) + (1 if figure.is_broad else _VOTES[figure.basis])
        if value == solatium:
            votes["solatium"] = votes.get("solatium", 0) + _VOTES["label"]
        if len(votes) > 1:
            named = {f.label for f in same if f.basis != "term" and (f.basis != "topic" or "bracket" not in f.marks)}
            votes = {label: n for label, n in votes.items() if label in named or value == solatium} or votes
        is_one = len(votes) == 1 or value % 100 != 0
        for label in [max(votes, key=votes.__getitem__)] if votes and is_one else votes:
            mentions = same if is_one else [f for f in same if f.label in (label, NO_TOPIC) or f.basis == "term"]
            mentions = mentions or same
            candidates += _for_party(Candidate(value, label, mentions), party)
    # A share that is written out may be rounded either way.
    written = {(c.value + step, c.label) for c in candidates if "surely own" in c.features for step in (-1, 1)}
    return [c for c in candidates if (c.value, c.label) not in written or "a share" not in c.features]


def mark_joint(candidates: list[Candidate]) -> None:
    """For a plaintiff whose prayer or order is the same as another's: sums for a bare 原告 are then likelier shared."""
    for candidate in candidates:
        if "a share" in candidate.features:
            candidate.features.add("a share, as another")
        elif candidate.value % 1000 and not any(f.owned_by.endswith("each") for f in candidate.figures):
            candidate.features.add("an odd whole, as another")


def _for_party(candidate: Candidate, party: Party) -> Iterator[Candidate]:
    """The candidate as this plaintiff's, a share of it if it may be a joint sum, and a twin if it may count twice."""
    value, label, figures = candidate.value, candidate.label, candidate.figures
    if figures[0].owners:
        own = [figure for figure in figures if party in figure.owners or figure.owned_by not in _SURE]
        figures = candidate.figures = own or figures
        for figure in figures:
            whose = "another's" if party not in figure.owners else "own" if len(figure.owners) == 1 else "shared"
            candidate.features.add(f"{whose}, {figure.owned_by}")
        if not any(party in figure.owners for figure in figures):
            candidate.features.add("never own")
        elif any(f.owners == (party,) and f.owned_by in _SURE for f in figures):
            candidate.features.add("surely own")
        elif not any(figure.owned_by.endswith("each") for figure in figures):
            sizes = {len(figure.owners) for figure in figures if party in figure.owners} - {1}
            if sizes:
                candidate.features.update((f"joint {label}", f"joint {label} of {len(str(value))} digits"))
            for size in sorted(sizes):
                yield Candidate(round(value / size), label, figures, {"a share", f"a share of {label}"})
    yield candidate
    if len(figures) > 1 and value % 10 == 0 and label not in ("solatium", "support"):
        named = [figure.section for figure in figures if figure.basis == "label" and "bracket" not in figure.marks]
        terms = [figure for figure in figures if figure.basis == "term" or figure.end - figure.lead_start < 12]
        if (
            len(set(named)) < len(named)
            or len(terms) > 1
            or len({(f.section, f.item) for f in figures}) > len({f.section for f in figures})
        ):
            yield Candidate(value, label, figures, {"again", "again " + ("off" if label in DEDUCTIONS else "head")})
