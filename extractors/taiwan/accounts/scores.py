"""How likely each candidate is: a linear model over the words around its mentions and its place in the document."""

import json
import re
from functools import cache
from itertools import pairwise, repeat
from operator import add
from pathlib import Path
from typing import Literal

from extractors.taiwan.accounts.candidates import Candidate
from extractors.taiwan.accounts.figures import Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS

Question = Literal["claimed", "received", "allowed", "deducted"]
"""What a score answers: whether a sum is a head claimed, a payment received, a head allowed or a sum deducted."""

WEIGHTS = Path(__file__).with_name("weights.json")
_NOISE = re.compile("_+|新[臺台]幣|（下同）|（[見本附參][^（）]{0,40}）")
_ALIKE = {
    "🄰": range(ord("🄰"), ord("🅉") + 1),
    "🅐": range(ord("🅐"), ord("🅩") + 1),
    "🄐": range(ord("🄐"), ord("🄩") + 1),
    "①": [*range(0x2460, 0x2500), *range(0x3220, 0x322A), *range(0xE000, 0xF900)],
    **{signs[0]: [*map(ord, signs)] for signs in ("0123456789", "+＋", "=＝≒", "-－—–", "×xX*＊")},
}
"""Letters that are one to the model: any plaintiff's tag, any item's number, any digit."""
_COUNTED = 1.5
_MOST_MENTIONS = 4
_MENTIONS = [f"{count} mentions" for count in range(_MOST_MENTIONS + 1)]


@cache
def weights() -> dict[Question, dict[str, float]]:
    """Fitted by `benchmarks/accounts_weights.py` to the accounts that reconcile."""
    loaded: dict[Question, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return loaded


@cache
def _folding() -> list[str | int]:
    """For `str.translate`, which is slow with a table that lacks most letters."""
    table: list[str | int] = [*range(ord("🅩") + 1)]
    for usual, codes in _ALIKE.items():
        for code in codes:
            table[code] = usual
    return table


def score(text: str, candidates: list[Candidate], question: Question, worded: frozenset[str]) -> None:
    """Score by the wording of the mentions that stand in the `worded` sections, and by the features already given."""
    weight = weights()[question].get
    labels = [candidate.label for candidate in candidates]
    rivals = {label: f"{min(labels.count(label), 6)} rivals" for label in set(labels)}
    parts = set()
    for candidate in candidates:
        features, value, label = candidate.features, candidate.value, candidate.label
        spoken = [figure for figure in candidate.figures if figure.section in worded]
        if "again" in features:
            _describe_twin(text, features, spoken)
        else:
            for figure in spoken if len(spoken) <= _MOST_MENTIONS else spoken[:2] + spoken[-2:]:
                features.update(figure.wording or _wording(text, figure))
            for figure in candidate.figures:
                features.add(f"in {figure.section}/{figure.voice}")
            features.add(_MENTIONS[len(spoken)] if len(spoken) < _MOST_MENTIONS else _MENTIONS[-1])
            features.add(rivals[label])
        features.update(_of_the_sum(label, len(str(value)), value % 1000 == 0))
        # Weights are whole hundredths. Unrounded, the last bits would follow the set's order, which varies by process.
        candidate.score = round(100 * sum(map(weight, features, repeat(0.0)))) / 100
        if candidate.score > 0 and label not in DEDUCTIONS and "a share" not in features:
            parts.update([(part.value, label) for figure in spoken for part in figure.parts])
    for candidate in candidates if parts else ():
        if (candidate.value, candidate.label) in parts:  # its subtotal stands for it
            candidate.score = min(candidate.score, 0) - _COUNTED


@cache
def _of_the_sum(label: str, digits: int, is_round: bool) -> tuple[str, ...]:
    return "bias", label, f"{digits} digits", f"round {label}" if is_round else f"odd {label}"


def _describe_twin(text: str, features: set[str], spoken: list[Figure]) -> None:
    words = {text[f.word.start - 2 : f.word.end] for f in spoken if f.word and f.basis == "label"}
    features.add(f"again, {min(len(words), 3)} words")
    features.add(f"again, {min(len({figure.item for figure in spoken}), 3)} items")
    features.add(f"again, {min([figure.basis for figure in spoken].count('term'), 3)} terms")
    features.update(
        [f"again, at once, by {a.basis} and {b.basis}" for a, b in pairwise(spoken) if a.end == b.lead_start]
    )


def _wording(text: str, figure: Figure) -> list[str]:
    """The pairs of letters before the figure and after it, the letters next to it, and its marks."""
    start = max(figure.lead_start, figure.start - 24)
    lead = text[start : figure.start]
    if (word := figure.word) and start <= word.start < word.end <= figure.start:
        lead = f"{text[start : word.start]}◇{text[word.end : figure.start]}"
    around = _NOISE.sub("", f"{lead}\0{text[figure.end : min(figure.trail_end, figure.end + 20)]}")
    lead, _, trail = around.partition("\0")
    lead, trail = lead[-12:].translate(_folding()), trail[:7].translate(_folding())
    figure.wording = [
        *map(add, lead, lead[1:]),
        *[">" + trail[at : at + 2] for at in range(len(trail) - 1)],
        lead[-1:] + "$",
        lead[-2:] + "$",
        lead[-3:] + "$",
        "^" + trail[:1],
        "^" + trail[:2],
        "^" + trail[:3],
        f"{lead[-1:]}|{trail[:1]}",
        "by " + figure.basis,
        " ".join(figure.marks),
        *figure.marks,
    ]
    if figure.section == "annex":
        figure.wording += [f"annex, {mark}" for mark in (*figure.marks, figure.basis)]
    return figure.wording
