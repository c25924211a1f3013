"""How likely each candidate is: a linear model over the words around its mentions and its place in the document."""

import json
import re
from collections import Counter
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
_ANYONE = dict.fromkeys(range(ord("🄰"), ord("🅉") + 1), "🄰") | dict.fromkeys(range(ord("🅐"), ord("🅩") + 1), "🅐")
_ANYONE |= dict.fromkeys(range(ord("🄐"), ord("🄩") + 1), "🄐") | dict.fromkeys(map(ord, "123456789"), "0")
_ANYONE |= dict.fromkeys([*range(0x2460, 0x2500), *range(0x3220, 0x322A), *range(0xE000, 0xF900)], "①")
_ANYONE |= {
    ord(sign): plain for signs, plain in (("＋", "+"), ("＝≒", "="), ("－—–", "-"), ("xX*＊", "×")) for sign in signs
}
_COUNTED = 1.5
_MOST_MENTIONS = 4


@cache
def weights() -> dict[Question, dict[str, float]]:
    """Fitted by `benchmarks/accounts_weights.py` to the accounts that reconcile."""
    loaded: dict[Question, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return loaded


def score(text: str, candidates: list[Candidate], question: Question, worded: frozenset[str]) -> None:
    """Score by the wording of the mentions that stand in the `worded` sections, and by the features already given."""
    weight = weights()[question].get
    rivals = Counter([candidate.label for candidate in candidates])
    parts = set()
    for candidate in candidates:
        features, value, label = candidate.features, candidate.value, candidate.label
        spoken = [figure for figure in candidate.figures if figure.section in worded]
        if "again" in features:
            _describe_twin(text, features, spoken)
        else:
            for figure in spoken if len(spoken) <= _MOST_MENTIONS else spoken[:2] + spoken[-2:]:
                features.update(figure.wording or _wording(text, figure))
            features.update([f"in {figure.section}/{figure.voice}" for figure in candidate.figures])
            features.update((f"{min(len(spoken), 4)} mentions", f"{min(rivals[label], 6)} rivals"))
        features.update(
            ("bias", label, f"{len(str(value))} digits", f"odd {label}" if value % 1000 else f"round {label}")
        )
        candidate.score = sum(map(weight, features, repeat(0.0)))
        if candidate.score > 0 and label not in DEDUCTIONS and "a share" not in features:
            parts.update([(part.value, label) for figure in spoken for part in figure.parts])
    for candidate in candidates if parts else ():
        if (candidate.value, candidate.label) in parts:  # its subtotal stands for it
            candidate.score = min(candidate.score, 0) - _COUNTED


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
    lead, trail = lead[-12:].translate(_ANYONE), trail[:7].translate(_ANYONE)
    figure.wording = [
        *map(add, lead, lead[1:]),
        *[f">{first}{second}" for first, second in pairwise(trail)],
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
