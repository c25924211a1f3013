"""The sums that may belong to one plaintiff's account, and the features by which each is scored."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, repeat
from pathlib import Path
from typing import Literal

from extractors.taiwan.accounts.figures import MIXED, Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS, NO_TOPIC
from extractors.taiwan.accounts.search import Choice, Scored
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

Question = Literal["claimed", "received", "allowed", "deducted"]
"""What a score answers: whether a sum is a head claimed, a payment received, a head allowed or a sum deducted."""

WEIGHTS = Path(__file__).with_name("weights.json")
_NOISE = re.compile("_+|新[臺台]幣|（下同）|（[見本附參][^（）]{0,40}）")
_ANYONE = dict.fromkeys(range(ord("🄰"), ord("🅉") + 1), "🄰") | dict.fromkeys(range(ord("🅐"), ord("🅩") + 1), "🅐")
_ANYONE |= dict.fromkeys(range(ord("🄐"), ord("🄩") + 1), "🄐") | dict.fromkeys(map(ord, "123456789"), "0")
_ANYONE |= dict.fromkeys([*range(0x2460, 0x2500), *range(0x3220, 0x322A), *range(0xE000, 0xF900)], "①")
_ANYONE |= {
    ord(sign): plain for signs, plain in (("＋", "+"), ("＝≒", "="), ("－—–", "-"), ("xX*＊", "×")) for sign in signs
}
_VOTES = {"label": 6, "heading": 5, "topic": 2, "term": 1, "none": 0}
_SURE = ("named", "named each", "list")
_MOST_MENTIONS = 4
_AN_ADDITION, _COUNTED = 2.0, 1.5
_ONE_SUM = ("solatium", "insurance", "support")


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


@cache
def weights() -> dict[Question, dict[str, float]]:
    """Fitted by `benchmarks/accounts_weights.py` to the accounts that reconcile."""
    loaded: dict[Question, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return loaded


def gather(figures: Iterable[Figure], party: Party, solatium: int | None = None) -> list[Candidate]:
    """A candidate for each sum and label. An odd sum is the same thing wherever it is written; a round one may not be."""
    by_value: dict[int, list[Figure]] = defaultdict(list)
    for figure in figures:
        by_value[figure.value].append(figure)
    candidates = []
    for value, same in by_value.items():
        votes: dict[str, int] = {}
        for figure in same:
            if figure.label:
                votes[figure.label] = votes.get(figure.label, 0) + _VOTES[figure.basis]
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
    return candidates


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
        sections = [figure.section for figure in figures]
        if len(set(sections)) < len(sections):
            yield Candidate(value, label, figures, {"again", "again " + ("off" if label in DEDUCTIONS else "head")})


def score(text: str, candidates: list[Candidate], question: Question, worded: frozenset[str]) -> None:
    """Score by the wording of the mentions that stand in the `worded` sections, and by the features already given."""
    table = weights()[question]
    rivals = Counter(candidate.label for candidate in candidates)
    for candidate in candidates:
        features, value, label = candidate.features, candidate.value, candidate.label
        spoken = [figure for figure in candidate.figures if figure.section in worded]
        if "again" in features:
            words = {text[f.word.start - 2 : f.word.end] for f in spoken if f.word and f.basis == "label"}
            features.update(
                (f"again, {min(len(words), 3)} words", f"again, {min(len({f.item for f in spoken}), 3)} items")
            )
            for section in ("plaintiff", "court"):
                own = [f for f in spoken if f.section == section]
                features.add(f"again, {min(sum(f.basis == 'term' for f in own), 3)} terms")
                for first, second in pairwise(own):
                    if first.end == second.lead_start:
                        features.add(f"again, at once, by {first.basis} and {second.basis}")
        else:
            for figure in spoken if len(spoken) <= _MOST_MENTIONS else spoken[:2] + spoken[2 - _MOST_MENTIONS :]:
                features.update(figure.wording or _wording(text, figure))
            features.update(f"in {figure.section}/{figure.voice}" for figure in candidate.figures)
            features.update((f"{min(len(spoken), 4)} mentions", f"{min(rivals[label], 6)} rivals"))
        features.update(("bias", label, f"{len(str(value))} digits"))
        if value % 1000 == 0:
            features.add(f"round {label}")
        candidate.score = sum(map(table.get, features, repeat(0.0)))
    likely = (c for c in candidates if c.score > 0 and c.label not in DEDUCTIONS and "a share" not in c.features)
    parts = {(p.value, c.label) for c in likely for f in c.figures if f.section in worded for p in f.parts}
    for candidate in candidates if parts else ():
        if (candidate.value, candidate.label) in parts:  # its subtotal stands for it
            candidate.score = min(candidate.score, 0) - _COUNTED


def _wording(text: str, figure: Figure) -> list[str]:
    start = max(figure.lead_start, figure.start - 30)
    lead = text[start : figure.start]
    if (word := figure.word) and start <= word.start < word.end <= figure.start:
        lead = f"{text[start : word.start]}◇{text[word.end : figure.start]}"
    lead = _NOISE.sub("", lead)[-13:].translate(_ANYONE)
    trail = _NOISE.sub("", text[figure.end : min(figure.trail_end, figure.end + 30)])[:8].translate(_ANYONE)
    figure.wording = [
        *(lead[i : i + 2] + "<" for i in range(len(lead) - 1)),
        *(">" + trail[i : i + 2] for i in range(len(trail) - 1)),
        lead[-1:] + "$",
        lead[-2:] + "$",
        lead[-3:] + "$",
        "^" + trail[:1],
        "^" + trail[:2],
        "^" + trail[:3],
        f"{lead[-1:]}|{trail[:1]}",
        f"by {figure.basis}",
        " ".join(sorted(figure.marks)),
        *figure.marks,
    ]
    if figure.section == "annex":
        figure.wording += (f"annex, {mark}" for mark in (*figure.marks, figure.basis))
    return figure.wording


def scored(candidates: Iterable[Candidate]) -> list[Scored]:
    return [Scored(candidate.value, candidate.score) for candidate in candidates]


def additions(figures: Iterable[Figure], candidates: list[Candidate]) -> list[Choice]:
    """The choices that the document makes itself, where it adds up several heads."""
    found = []
    for figure in figures:
        if figure.parts and "total of several heads" in figure.marks:
            bits = 0
            for part in figure.parts:
                fitting = [
                    (c.label == part.label and part.basis == "label", c.score, place)
                    for place, c in enumerate(candidates)
                    if c.value == part.value and not bits >> place & 1
                ]
                bits |= 1 << max(fitting)[-1] if fitting else 0
            chosen = taken(candidates, bits)
            left_out = sum(c.score for c in candidates if c.score > 0 and c not in chosen and _is_apart(c, chosen))
            if len(chosen) == len(figure.parts):
                found.append(Choice(_AN_ADDITION + left_out, figure.value, bits))
    return found


def _is_apart(candidate: Candidate, chosen: list[Candidate]) -> bool:
    return all(other.label != candidate.label for other in chosen)


def taken(candidates: list[Candidate], bits: int) -> list[Candidate]:
    return [candidate for place, candidate in enumerate(candidates) if bits >> place & 1]


def likeliest(candidates: list[Candidate]) -> list[Candidate]:
    """Where nothing adds up: those that are more likely than not, and no total beside its own parts."""
    chosen = [candidate for candidate in candidates if candidate.score > 0]
    for share in (candidate for candidate in candidates if "a share" in candidate.features):
        whole = [c for c in chosen if c.figures is share.figures and c is not share]
        if whole and (share in chosen or share.label in DEDUCTIONS):
            chosen = [c for c in chosen if c not in whole and c is not share] + [share]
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


def _label_of_part(part: Figure, total: Candidate, among: Sequence[Candidate]) -> str:
    """The total's own, unless some mention of the part plainly names another head."""
    mentions = [part] if part.basis == "label" else (f for c in among if c.value == part.value for f in c.figures)
    for figure in mentions:
        if figure.basis in ("label", "heading") and figure.word and figure.label not in (*DEDUCTIONS, "other"):
            if figure.word.is_plain or figure.label == "transport":
                return figure.label
    return total.label
