"""What the court allows, deducts and orders."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from extractors.taiwan.accounts.candidates import (
    Candidate,
    additions,
    by_label,
    gather,
    likeliest,
    score,
    scored,
    taken,
)
from extractors.taiwan.accounts.fault import Faults
from extractors.taiwan.accounts.figures import Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS, INSURANCE, NO_TOPIC, PAID
from extractors.taiwan.accounts.pleading import TOTAL, Pleading
from extractors.taiwan.accounts.search import fit
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

_COURT = frozenset(("court", "agreed", "annex"))
_ANOTHER_ORDER = 1.0
_UNREAD_ORDER = 3.0
_MOST_TOTALS, _LAST_SUMS = 6, 60
_REFUSED = -1.0


@dataclass
class Ruling:
    ordered: Finding[int] | None = None
    heads: dict[str, list[Finding[int]]] = field(default_factory=dict)
    deducted: dict[str, list[Finding[int]]] = field(default_factory=dict)
    """Under `insurance` and `paid`."""
    refused: dict[str, Finding[int]] = field(default_factory=dict)
    """Where nothing adds up: the heads whose every sum the court is unlikely to have allowed."""
    fault: Finding[float] | None = None
    fits: str = ""
    """What the heads add up to: the `order`, only a `total` that the court states, or nothing."""
    cost: float = 0.0
    candidates: list[Candidate] = field(default_factory=list)
    deductions: list[Candidate] = field(default_factory=list)
    chosen: list[Candidate] = field(default_factory=list)


def may_be_a_head(candidate: Candidate, pleading: Pleading, orders: list[Finding[int]], solatium: int | None) -> bool:
    """A total that follows the last head would pass for that head, and would fit the order all by itself."""
    value, label = candidate.value, candidate.label
    claimed = sum(item.value for item in pleading.heads.get(label, ()))
    if label == "solatium":
        if value in (solatium, claimed):
            return True
        if (value % 1000 and (solatium or "a share" not in candidate.features)) or value > claimed > 0:
            return False
    is_total = any(value == order.value for order in orders) or any(
        "total of several heads" in figure.marks and figure.label == label for figure in candidate.figures
    )
    return not (is_total and label != "solatium" and solatium and value > solatium and value > claimed)


class Rulings:
    def __init__(self, judgment: Judgment, figures: list[Figure]) -> None:
        self._text = judgment.tagged
        self._figures = [figure for figure in figures if figure.section != "ruling"]
        self._courts = [figure for figure in figures if figure.section in _COURT]
        # A short judgment may rule on each head in the same breath as it reports the claim.
        is_mingled = sum(f.section == "plaintiff" and "verdict yes" in f.marks for f in figures) > 1
        self._worded = _COURT | {"plaintiff"} if is_mingled or not self._courts else _COURT
        self._stated = frozenset(figure.value for figure in self._courts)
        self._faults = Faults(judgment)

    def read(self, party: Party, orders: list[Finding[int]], pleading: Pleading, solatium: int | None) -> Ruling:
        candidates = gather(self._figures, party, solatium)
        heads = [c for c in candidates if c.label not in DEDUCTIONS and may_be_a_head(c, pleading, orders, solatium)]
        deductions = [c for c in candidates if c.label in DEDUCTIONS] + self._subtracted(candidates)
        self._describe(heads, orders, pleading, solatium)
        self._describe(deductions, orders, pleading, solatium)
        score(self._text, heads, "allowed", self._worded)
        score(self._text, deductions, "deducted", self._worded)
        ruling = Ruling(orders[0] if orders else None, candidates=heads, deductions=deductions)
        faults = self._faults.offered
        nets = [(found.value, _ANOTHER_ORDER * place) for place, found in enumerate(orders) if found.value]
        shares = [(fault.value, cost) for fault, cost in faults]
        if not orders:
            orders = self._concluding(heads)
            nets = [(found.value, _UNREAD_ORDER) for found in orders]
        if nets and (
            found := fit(scored(heads), scored(deductions), shares, nets, self._stated, additions(self._courts, heads))
        ):
            ruling.ordered, ruling.fits, ruling.cost = orders[found.net], "order", found.cost
            ruling.fault = next(fault for fault, _ in faults if fault.value == found.fault)
            allowed, off = taken(heads, found.heads), taken(deductions, found.deductions)
        else:
            allowed, off, ruling.fault = likeliest(heads), likeliest(deductions), self._faults.stated
            if found := fit(scored(heads), [], [(0.0, 0.0)], self._totals(party, solatium or 0, pleading)):
                allowed, ruling.fits, ruling.cost = taken(heads, found.heads), "total", found.cost
            for candidate in heads:
                if all(other.score < _REFUSED for other in heads if other.label == candidate.label):
                    ruling.refused[candidate.label] = replace(candidate.finding("accounts.refused"), value=0)
        ruling.chosen = allowed + off
        ruling.heads, ruling.deducted = by_label(allowed, "accounts.allowed"), by_label(off, "accounts.deducted")
        return ruling

    def _concluding(self, heads: list[Candidate]) -> list[Finding[int]]:
        """Where the ruling refers to a table: the last sums of the reasons and tables, for the arithmetic to pick."""
        likely = {candidate.value for candidate in heads if candidate.score > 0}
        last = [f for f in self._courts[-_LAST_SUMS:] if f.value not in likely and f.label not in DEDUCTIONS]
        return list({f.value: f.finding(f.value, "accounts.order_by_arithmetic") for f in last}.values())

    def _subtracted(self, candidates: list[Candidate]) -> list[Candidate]:
        """Sums that the court subtracts, though no word says what they are."""
        known = {candidate.value for candidate in candidates if candidate.label in DEDUCTIONS}
        found: dict[int, list[Figure]] = defaultdict(list)
        for figure in self._courts:
            if figure.value not in known and ("taken off" in figure.marks or self._text[figure.start - 1] in "-－—–"):
                found[figure.value].append(figure)
        is_named = any(c.label == INSURANCE and c.figures[-1].basis == "label" for c in candidates)
        return [
            Candidate(
                value, PAID if is_named or not self._speaks_of_insurance(same[0]) else INSURANCE, same, {"unnamed"}
            )
            for value, same in found.items()
        ]

    def _speaks_of_insurance(self, figure: Figure) -> bool:
        return self._text.find("強制", max(figure.start - 400, 0), figure.start) >= 0

    def _totals(self, party: Party, least: int, pleading: Pleading) -> list[tuple[int, float]]:
        totals = [
            f.value
            for f in self._courts
            if f.value > least
            and f.voice == "court"
            and (not f.owners or party in f.owners)
            and (f.label in (NO_TOPIC, "solatium") or "total of several heads" in f.marks)
            and (f.parts or TOTAL.search(self._text, max(f.lead_start, f.start - 18), f.start))
            and not (pleading.prayed and f.value == pleading.prayed.value)
        ]
        return [(total, 3.0) for total in list(dict.fromkeys(totals))[-_MOST_TOTALS:]]

    def _describe(
        self, candidates: list[Candidate], orders: list[Finding[int]], pleading: Pleading, solatium: int | None
    ) -> None:
        claims = {head: [item.value for item in items] for head, items in pleading.heads.items()}
        ordered = {found.value for found in orders}
        spoken: dict[str, list[Figure]] = defaultdict(list)
        for figure in self._courts:
            spoken[figure.label].append(figure)
        terms = {f.value for f in self._courts if "part of several heads" in f.marks}
        for candidate in candidates:
            features, value, label = candidate.features, candidate.value, candidate.label
            if "again" in features:
                continue
            claimed = claims.get(label, ())
            if label in DEDUCTIONS:
                claim = "received" if any(value == item.value for item in pleading.received.get(label, ())) else "new"
            elif not claimed:
                claim = "head not claimed" if pleading.adds_up else "head not seen claimed"
            elif value in claimed or value == sum(claimed):
                claim = "as claimed"
            else:
                claim = "below the claim" if value < sum(claimed) else "above the claim"
            own = [figure for figure in candidate.figures if figure.section in self._worded]
            features.add(claim)
            if not own:
                features.add(f"{claim}, unspoken, " + ("others spoken" if spoken[label] else "none spoken"))
            else:
                later = [
                    f for f in spoken[label] if f.item == own[0].item and f.start > own[0].start and f.value != value
                ]
                features.add(f"{claim}, in {own[0].section}, {min(len(later), 2)} more")
                granted = [f for f in later if "verdict yes" in f.marks or "later yes" in f.marks]
                features.add(f"{claim}, then " + ("a grant" if granted else "more" if later else "nothing"))
                features.update(f"{claim}, {mark}" for mark in own[-1].marks)
            if terms:
                features.add("a term of a total" if value in terms else "no term of a total")
            if value in ordered:
                features.add("the order, of one head" if len(claims) == 1 else "the order")
            if label == "solatium":
                read = "no solatium read" if not solatium else "the solatium read" if value == solatium else ""
                features.add(read or "not the solatium read")
