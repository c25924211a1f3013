"""What the court allows, deducts and orders."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from extractors.taiwan.accounts.candidates import Candidate, gather, mark_joint
from extractors.taiwan.accounts.demands import BY_TABLE
from extractors.taiwan.accounts.fault import Faults
from extractors.taiwan.accounts.figures import COUNTERCLAIM, COURTS_SECTIONS, Figure
from extractors.taiwan.accounts.labels import DEDUCTIONS, INSURANCE, NO_TOPIC, PAID
from extractors.taiwan.accounts.pairing import paired, unfolded
from extractors.taiwan.accounts.pleading import Pleading
from extractors.taiwan.accounts.scores import score
from extractors.taiwan.accounts.search import SURE, Choice, fit
from extractors.taiwan.accounts.selection import (
    additions,
    best_named,
    by_label,
    likeliest,
    scored,
    shared_alike,
    taken,
    total,
)
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Finding

_ANOTHER_ORDER = 1.0
_UNREAD_ORDER = _A_TOTAL = 3.0
_MOST_TOTALS, _LAST_SUMS = 6, 60
_ITEM_END = 6
_REFUSED, _POSSIBLE = -1.0, -4.0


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
    stated_fault: float = 0.0
    """By the court's words, whatever fits."""
    candidates: list[Candidate] = field(default_factory=list)
    deductions: list[Candidate] = field(default_factory=list)
    chosen: list[Candidate] = field(default_factory=list)

    @property
    def adds_up(self) -> bool:
        return self.fits == "order"

    def choose(self, chosen: list[Candidate]) -> None:
        self.chosen = chosen
        self.heads = by_label([c for c in chosen if c.label not in DEDUCTIONS], "accounts.allowed", self.candidates)
        self.deducted = by_label(_one_insurance([c for c in chosen if c.label in DEDUCTIONS]), "accounts.deducted")


def is_odd_award(awarded: int, claimed: int | None) -> bool:
    """Courts fix a solatium in round figures, unless they grant all that is claimed."""
    return awarded % 100 != 0 and awarded != claimed


def _may_be_a_head(candidate: Candidate, pleading: Pleading, orders: list[Finding[int]], solatium: int | None) -> bool:
    """A total that follows the last head would pass for that head, and would fit the order all by itself."""
    value, label = candidate.value, candidate.label
    claimed = total(pleading.heads.get(label, ()))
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
        self._courts = [figure for figure in figures if figure.section in COURTS_SECTIONS]
        # A short judgment may rule on each head in the same breath as it reports the claim.
        is_mingled = sum(f.section == "plaintiff" and "verdict yes" in f.marks for f in figures) > 1
        self._worded = COURTS_SECTIONS | {"plaintiff"} if is_mingled or not self._courts else COURTS_SECTIONS
        self._stated = frozenset(figure.value for figure in self._courts)
        self._taken_off = [f for f in self._courts if "taken off" in f.marks or self._text[f.start - 1] in "-－—–"]
        self._terms = {f.value for f in self._courts if "part of several heads" in f.marks}
        self._spoken = {figure.label for figure in self._courts}
        self._ends: dict[tuple[str, int], list[Figure]] = defaultdict(list)
        """The last few figures of each item."""
        for figure in reversed(self._courts):
            if len(last := self._ends[figure.label, figure.item]) < _ITEM_END:
                last.append(figure)
        self._faults = Faults(judgment)
        self._may_be_elsewhere = len(judgment.plaintiffs) == 1 or any(
            BY_TABLE.search(self._text, *span) for span in judgment.spans("ruling")
        )
        """Whether an order that was not read may be looked for among the court's last sums."""

    def read(
        self, party: Party, orders: list[Finding[int]], pleading: Pleading, solatium: int | None, *, is_joint: bool
    ) -> Ruling:
        candidates = gather(self._figures, party, solatium)
        heads = [c for c in candidates if c.label not in DEDUCTIONS and _may_be_a_head(c, pleading, orders, solatium)]
        deductions = [c for c in candidates if c.label in DEDUCTIONS] + self._subtracted(candidates)
        self._describe(heads, orders, pleading, solatium)
        self._describe(deductions, orders, pleading, solatium)
        if is_joint:
            mark_joint(heads + deductions)
        score(self._text, heads, "allowed", self._worded)
        score(self._text, deductions, "deducted", self._worded)
        ruling = Ruling(
            orders[0] if orders else None, fault=self._faults.stated, candidates=heads, deductions=deductions
        )
        ruling.stated_fault = ruling.fault.value if ruling.fault else 0.0
        proposed = additions(self._courts, heads) + (shared_alike(heads) if is_joint else [])
        if not self._fit_the_order(ruling, orders, proposed, solatium):
            self._do_without(
                ruling, self._totals(party, solatium or 0, pleading), proposed, solatium, is_joint=is_joint
            )
        chosen = best_named(ruling.chosen, heads, pleading.chosen)
        chosen = unfolded(chosen, heads, pleading.chosen) if ruling.fits else chosen
        ruling.choose(paired(self._text, chosen, pleading.chosen, self._courts))
        return ruling

    def _fit_the_order(
        self, ruling: Ruling, orders: list[Finding[int]], proposed: list[Choice], solatium: int | None
    ) -> bool:
        heads, deductions, faults = ruling.candidates, ruling.deductions, self._faults.offered
        nets = [(found.value, _ANOTHER_ORDER * place) for place, found in enumerate(orders) if found.value]
        if not orders and self._may_be_elsewhere:
            orders = self._concluding(heads + deductions)
            nets, faults = [(found.value, _UNREAD_ORDER) for found in orders], faults[:1]
        shares = [(fault.value, cost) for fault, cost in faults]
        found = fit(scored(heads), scored(deductions), shares, nets, self._stated, proposed)
        if found is None or (not ruling.ordered and found.cost > _UNREAD_ORDER + SURE):
            return False
        allowed = taken(heads, found.heads)
        if solatium and found.cost > SURE and not any(solatium in _values(candidate) for candidate in allowed):
            return False  # a dear fit that leaves out the award as read is likelier a coincidence
        ruling.ordered, ruling.fits, ruling.cost = orders[found.net], "order", found.cost
        ruling.fault = next(fault for fault, _ in faults if fault.value == found.fault)
        allowed, stated = _one_solatium(allowed, heads), self._faults.stated
        if stated and stated.value and not found.fault and (gross := _before_fault(allowed, heads, stated.value)):
            allowed, ruling.fault = gross, stated
        ruling.chosen = allowed + taken(deductions, found.deductions)
        return True

    def _do_without(
        self,
        ruling: Ruling,
        totals: list[tuple[int, float]],
        proposed: list[Choice],
        solatium: int | None,
        *,
        is_joint: bool,
    ) -> None:
        """Where the order cannot be met, or is nothing: by a total that the court states, else by the scores alone."""
        heads = ruling.candidates
        allowed, off = likeliest(heads, is_joint=is_joint), likeliest(ruling.deductions)
        found = fit(scored(heads), [], [(0.0, 0.0), (ruling.stated_fault, 0.0)], totals, proposed=proposed)
        if found and (not solatium or any(solatium in _values(c) for c in taken(heads, found.heads))):
            allowed, ruling.fits, ruling.cost = taken(heads, found.heads), "total", found.cost
        if ruling.ordered and not ruling.ordered.value and ruling.fault:
            due = sum(candidate.value for candidate in allowed) * (1 - ruling.fault.value / 100)
            left = due - sum(candidate.value for candidate in off)
            enough = [c for c in ruling.deductions if c.value >= left > 0 and c not in off and c.score > _POSSIBLE]
            if any(candidate.label == INSURANCE for candidate in off):
                enough = [candidate for candidate in enough if candidate.label == PAID]
            off += sorted(enough, key=lambda candidate: candidate.score)[-1:]
        ruling.chosen = allowed + off
        possible = {candidate.label for candidate in heads if candidate.score >= _REFUSED}
        for candidate in heads:
            refusals = [f for f in candidate.figures if f.voice == "court" and {"verdict no", "later no"} & {*f.marks}]
            if refusals and candidate.label not in possible:
                ruling.refused[candidate.label] = refusals[-1].finding(0, "accounts.refused")

    def _concluding(self, candidates: list[Candidate]) -> list[Finding[int]]:
        """Where the ruling refers to a table: the last sums of the reasons and tables, for the arithmetic to pick."""
        likely = {candidate.value for candidate in candidates if candidate.score > 0}
        last = [figure for figure in self._courts[-_LAST_SUMS:] if figure.value not in likely]
        return list({f.value: f.finding(f.value, "accounts.order_by_arithmetic") for f in last}.values())

    def _subtracted(self, candidates: list[Candidate]) -> list[Candidate]:
        """Sums that the court subtracts, though no word says what they are."""
        known = {candidate.value for candidate in candidates if candidate.label in DEDUCTIONS}
        found: dict[int, list[Figure]] = defaultdict(list)
        for figure in self._taken_off:
            if figure.value not in known:
                found[figure.value].append(figure)
        return [Candidate(value, self._deducted_at(same[0]), same, {"unnamed"}) for value, same in found.items()]

    def _deducted_at(self, figure: Figure) -> str:
        before = self._text[max(figure.start - 600, 0) : figure.start]
        return INSURANCE if before.rfind("保險") > max(map(before.rfind, ("和解", "調解", "已給付", "抵銷"))) else PAID

    def _totals(self, party: Party, least: int, pleading: Pleading) -> list[tuple[int, float]]:
        totals = [
            f.value
            for f in self._courts
            if f.value > least
            and f.voice == "court"
            and f.may_be_of(party)
            and (
                "total of several heads" in f.marks
                or (
                    f.label in (NO_TOPIC, "solatium", *DEDUCTIONS)
                    and f.basis != "label"
                    and (f.parts or f.is_called_a_total)
                )
            )
            and not (pleading.prayed and f.value == pleading.prayed.value)
        ]
        return [(value, _A_TOTAL) for value in list(dict.fromkeys(totals))[-_MOST_TOTALS:]]

    def _describe(
        self, candidates: list[Candidate], orders: list[Finding[int]], pleading: Pleading, solatium: int | None
    ) -> None:
        claims = {head: [item.value for item in items] for head, items in pleading.heads.items()}
        ordered = {found.value for found in orders}
        spoken, terms = self._spoken, self._terms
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
                features.add(f"{claim}, unspoken, " + ("others spoken" if label in spoken else "none spoken"))
            else:
                later = [f for f in self._ends[label, own[0].item] if f.start > own[0].start and f.value != value]
                features.add(f"{claim}, in {own[0].section}, {min(len(later), 2)} more")
                granted = [f for f in later if "verdict yes" in f.marks or "later yes" in f.marks]
                features.add(f"{claim}, then " + ("a grant" if granted else "more" if later else "nothing"))
                features.update([f"{claim}, {mark}" for mark in own[-1].marks])
            if terms:
                features.add("a term of a total" if value in terms else "no term of a total")
            if own and all(COUNTERCLAIM in figure.marks for figure in own):
                features.add("only in the counterclaim")
            if value in ordered:
                features.add("the order, of one head" if len(claims) == 1 else "the order")
            if label == "solatium":
                read = "no solatium read" if not solatium else "the solatium read" if value == solatium else ""
                features.add(read or "not the solatium read")


def _one_solatium(allowed: list[Candidate], heads: list[Candidate]) -> list[Candidate]:
    """Of two sums taken for the solatium, one may also be written under another head."""
    solatia = [candidate for candidate in allowed if candidate.label == "solatium"]
    twins = ((c, other) for c in solatia for other in heads if other.value == c.value and other.label != c.label)
    if len(solatia) > 1 and (pair := next((pair for pair in twins if pair[1] not in allowed), None)):
        return [pair[1] if candidate is pair[0] else candidate for candidate in allowed]
    return allowed


def _before_fault(allowed: list[Candidate], heads: list[Candidate], fault: float) -> list[Candidate] | None:
    """Some courts reduce each head in turn. The sums before that, if all are written."""
    share = 1 - fault / 100
    gross = [[c for c in heads if c.label == net.label and abs(c.value * share - net.value) <= 1] for net in allowed]
    return [found[0] for found in gross] if all(gross) else None


def _values(candidate: Candidate) -> set[int]:
    return {candidate.value, *(part.value for figure in candidate.figures for part in figure.parts)}


def _one_insurance(deducted: list[Candidate]) -> list[Candidate]:
    """Beside a sum that is called insurance, one that merely follows it is some other payment."""
    named = [c for c in deducted if c.label == INSURANCE and any(f.basis == "label" for f in c.figures)]
    return [replace(c, label=PAID) if named and c not in named else c for c in deducted]
