"""What the parties ask for and state. Nothing here looks at what the court allows or orders, as models read it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from extractors.taiwan.accounts.candidates import Candidate, gather, mark_joint
from extractors.taiwan.accounts.demands import BY_TABLE, MASKED, Demand
from extractors.taiwan.accounts.figures import COURTS_SECTIONS, Figure
from extractors.taiwan.accounts.grids import IN_A_GRID
from extractors.taiwan.accounts.labels import DEDUCTIONS, INSURANCE
from extractors.taiwan.accounts.pairing import is_lump
from extractors.taiwan.accounts.scores import score
from extractors.taiwan.accounts.search import Fit, allowance, fit
from extractors.taiwan.accounts.selection import additions, by_label, likeliest, scored, shared_alike, taken
from extractors.taiwan.document.judgment import Judgment
from extractors.taiwan.document.parties import Party
from extractors.text.numerals import find_percents
from extractors.text.rules import Finding, Rule

REPEATS = Rule(
    "accounts.repeats",
    r"(?:主張|請求)(?<![得可能]請求)(?:(?!本院|[堪應足]認|[經惟然]查|[得可]請求|應以|於|在)[^。]){0,80}$",
    ["原告主張其支出"],
    ["原告得請求", "主張本院", "主張堪認", "主張經查", "主張得請求", "請求應以"],
)
RECEIVES = Rule("accounts.receives", "[領獲]|分得|理賠|給付|賠付|賠償|支付", ["已受領", "已理賠"])
NOT_YET = Rule(
    "accounts.not_yet",
    "(?:[未無]曾?[請受申]?領|上限|[可得][請申]領|如有|若)[^，。；]*$",
    ["尚未請領強制險", "給付上限為", "可申領", "如有理賠", "若領得"],
)
_PARTIES = frozenset(("procedure", "plaintiff", "defendant", "agreed"))
_EVERYWHERE = _PARTIES | COURTS_SECTIONS
_MOST_TABLED = 60
_SLIP = 0.98
"""A total under this share of the prayer is a subtotal, and no slip in the plaintiff's adding."""
_POSSIBLE = -2.0
_NOT_SURELY = ("never own", "a share", "again")
_A_STATED_TOTAL, _OWN_FAULT, _NET = 3.0, 2.0, 1.0


@dataclass
class Pleading:
    prayed: Finding[int] | None = None
    heads: dict[str, list[Finding[int]]] = field(default_factory=dict)
    received: dict[str, list[Finding[int]]] = field(default_factory=dict)
    """Under `insurance` and `paid`."""
    adds_up: bool = False
    """The heads give the prayer, less whatever the plaintiff concedes, or a total that the plaintiff states."""
    cost: float = 0.0
    candidates: list[Candidate] = field(default_factory=list)
    chosen: list[Candidate] = field(default_factory=list)
    payments: list[Candidate] = field(default_factory=list)

    def choose(self, chosen: list[Candidate]) -> None:
        self.chosen, self.heads = chosen, by_label(chosen, "accounts.claimed", self.candidates)


class Pleadings:
    def __init__(self, judgment: Judgment, figures: list[Figure]) -> None:
        self._text = text = judgment.tagged
        self._is_complaint = judgment.is_complaint
        spans = judgment.section_spans("plaintiff")
        self._is_tabled = any(BY_TABLE.search(text, *span) for span in spans)
        self._own = [figure for figure in figures if figure.section in ("plaintiff", "procedure")]
        self._figures = figures
        self._payments = [f for f in figures if f.label in DEDUCTIONS and f.section in _PARTIES]
        if not any(figure.label == INSURANCE for figure in self._payments):
            self._payments += [
                f
                for f in figures
                if f.label == INSURANCE and RECEIVES.search(text, max(f.listed[0].lead_start, f.start - 60), f.end + 6)
            ]
        self._payments = [
            f for f in self._payments if not NOT_YET.search(text, max(f.lead_start, f.start - 30), f.start)
        ]
        self._tabled = (
            [f for f in figures if f.section == "annex" and f.basis != "label"][:_MOST_TABLED]
            if self._is_tabled
            else []
        )
        """Where the prayer refers to a table, the sums that it may be."""
        shares = {
            share.value
            for start, end in spans
            if "過失" in text[start:end] or "肇" in text[start:end]
            for share in find_percents(text, start, end)
            if share.value % 5 == 0 and 10 <= share.value <= 90
        }
        self._faults = [(0.0, 0.0), *((fault, _OWN_FAULT) for fault in sorted(shares | {100 - s for s in shares}))]

    @cached_property
    def _repeated(self) -> list[Figure]:
        """The claims as others report them."""
        repeated = [f for f in self._figures if f.section in COURTS_SECTIONS and self._repeats_a_claim(f)]
        if not any(figure.basis == "label" for figure in self._own):  # the pleadings may stand under one heading
            return [figure for figure in self._figures if figure.section == "defendant"] + repeated
        return repeated

    def _tiers(self) -> Iterator[list[Figure]]:
        yield self._own
        if self._repeated:
            yield self._own + self._repeated

    def read(self, party: Party, offered: list[Demand], solatium: int | None, *, is_joint: bool) -> Pleading:
        """From the plaintiff's case; if that does not add up, also from where the court repeats a claim."""
        prayers = [demand.sum for demand in offered]
        pleading = Pleading(prayers[0] if prayers else None)
        pleading.payments = [c for c in gather(self._payments, party) if c.label in DEDUCTIONS]
        score(self._text, pleading.payments, "received", _EVERYWHERE)
        pleading.received = by_label(self._received(pleading.payments), "accounts.received")
        nets = [(demand.sum.value, demand.cost) for demand in offered]
        least = prayers[0].value * _SLIP if prayers else 0
        if not offered and self._tabled:
            prayers = [
                f.finding(f.value, "accounts.prayer_by_arithmetic")
                for f in self._tabled
                if IN_A_GRID not in f.marks or party in f.owners
            ]
            nets = [(found.value, _A_STATED_TOTAL) for found in prayers]
        else:
            # Where a prayer was divided, the sum as written is everyone's total and no one's own.
            known = {*dict(nets), *(f.value for f in self._own if prayers and f.end == prayers[0].end)}
            nets += [(value, _A_STATED_TOTAL) for value in self._totals(party) if value > least and value not in known]
        off = [c.value for c in pleading.payments if "again" not in c.features]
        off += [figure.value for figure in self._own if "taken off" in figure.marks]
        conceded = [(value, -_NET) for value in dict.fromkeys(off)]
        best: Fit | None = None
        for figures in self._tiers():
            candidates = gather(figures, party, solatium)
            heads = [candidate for candidate in candidates if _may_be_claimed(candidate, nets[:5], solatium)]
            _describe(heads, [demand.sum for demand in offered], solatium)
            if is_joint:
                mark_joint(heads)
            score(self._text, heads, "claimed", _EVERYWHERE)
            proposed = additions(figures, heads) + (shared_alike(heads) if is_joint else [])
            found = fit(scored(heads), conceded, self._faults, nets, proposed=proposed)
            if found and found.heads.bit_count() == 1 and solatium and solatium < nets[0][0]:
                found = found if taken(heads, found.heads)[0].value == solatium else None  # a total, by itself
            if found and (best is None or found.cost < best.cost - 2):
                best, pleading.candidates, pleading.chosen = found, heads, taken(heads, found.heads)
                pleading.prayed = prayers[found.net] if found.net < len(prayers) else pleading.prayed
            elif best is None:
                pleaded = {candidate.label for candidate in pleading.chosen}
                pleading.chosen += [c for c in self._unchecked(heads, is_joint=is_joint) if c.label not in pleaded]
                pleading.candidates = heads
            if best and best.cost < 4:
                break
        pleading.adds_up, pleading.cost = best is not None, best.cost if best else 0.0
        if offered and not offered[0].is_declared and not (best and best.net < len(prayers)):
            is_enough = prayers[0].value >= sum(candidate.value for candidate in pleading.chosen) * _SLIP
            pleading.prayed = pleading.prayed if is_enough else None
        pleading.choose(self._broken_down(pleading.chosen, party, solatium))
        return pleading

    def _received(self, payments: list[Candidate]) -> list[Candidate]:
        """The scores tell what courts deduct. What a party plainly says was received counts whatever they tell."""
        chosen = likeliest(payments)
        for label in {*DEDUCTIONS} - {candidate.label for candidate in chosen}:
            said = [
                c
                for c in payments
                if c.label == label
                and c.features.isdisjoint(("never own", "again", f"joint {label}"))
                and any(self._is_a_receipt(figure) for figure in c.figures)
            ]
            chosen += sorted(said, key=lambda c: ("surely own" in c.features, c.score))[-1:]
        return chosen

    def _is_a_receipt(self, figure: Figure) -> bool:
        lead = self._text[max(figure.listed[0].lead_start, figure.start - 40) : figure.start]
        is_said = (figure.basis == "label" and "已" in lead) or (figure.owned_by.startswith("named") and "分得" in lead)
        return is_said and RECEIVES.search(lead) is not None

    def _broken_down(self, chosen: list[Candidate], party: Party, solatium: int | None) -> list[Candidate]:
        """A mixed sum in the pleading gives way to the items that add up to it, wherever they are reported."""
        lumps = [c for c in chosen if c.value != solatium and is_lump(c)]
        if not lumps:
            return chosen
        known = {candidate.value for candidate in chosen}
        items = [
            c for c in gather(self._own + self._repeated, party) if c.value not in known and c.label not in DEDUCTIONS
        ]
        _describe(items, [], None)
        score(self._text, items, "claimed", _EVERYWHERE)
        for lump in lumps[:2]:
            smaller = [item for item in items if item.value < lump.value and item not in chosen]
            found = fit(scored(smaller), [], [(0.0, 0.0)], [(lump.value, 0.0)])
            if found and found.cost <= allowance(lump.value) / 2:
                chosen = [candidate for candidate in chosen if candidate is not lump] + taken(smaller, found.heads)
        return chosen

    def _unchecked(self, heads: list[Candidate], *, is_joint: bool) -> list[Candidate]:
        """Where nothing adds up. A sum that the court grants as it names it may be less than was claimed."""
        reported = [
            c for c in heads if any(f.section not in COURTS_SECTIONS or self._is_reported(f) for f in c.figures)
        ]
        chosen = likeliest(reported, is_joint=is_joint)
        for candidate in sorted(reported, key=lambda candidate: -candidate.score):
            is_plain = any(figure.is_named for figure in candidate.figures)
            if (
                is_plain
                and candidate.score > _POSSIBLE
                and candidate.features.isdisjoint(_NOT_SURELY)
                and all(c.label != candidate.label for c in chosen)
            ):
                chosen.append(candidate)
        return chosen

    def _is_reported(self, figure: Figure) -> bool:
        if figure.voice == "plaintiff" or not {"verdict yes", "later yes"} & {*figure.marks}:
            return True
        return (
            figure.section == "annex"
            or "主張" in self._text[max(figure.start - 40, 0) : figure.start].rpartition("。")[2]
        )

    def _totals(self, party: Party) -> list[int]:
        """The largest sums that the plaintiff calls a total."""
        totals = {
            f.value
            for f in self._own
            if f.may_be_of(party)
            and f.basis != "label"
            and ("total of several heads" in f.marks or f.is_called_a_total)
        }
        largest = max((f.value for f in self._own if f.basis == "label" and f.may_be_of(party)), default=0)
        return sorted((total for total in totals if total > largest), reverse=True)[:2]

    def _repeats_a_claim(self, figure: Figure) -> bool:
        text, first = self._text, figure.listed[0]
        if MASKED.search(text, max(first.lead_start, first.start - 16), first.start):
            return False  # the claim is the sum that the court has masked
        if IN_A_GRID in figure.marks and figure.section != "plaintiff":  # a court's table may hold what it allows
            return self._is_complaint or self._is_tabled
        if figure.voice == "plaintiff" or (figure.section == "annex" and "first" in figure.marks):
            return True
        if "first" in first.marks and text.startswith(("部分", "：", "部份"), figure.listed[-1].end):
            return True
        start = max(first.start - 90, 0)
        return figure.voice != "defendant" and REPEATS.search(text, start, first.start) is not None


def _may_be_claimed(candidate: Candidate, nets: list[tuple[int, float]], solatium: int | None) -> bool:
    """A total that follows the solatium would pass for it, and would fit the prayer all by itself."""
    if candidate.label == "solatium" and candidate.value != solatium and (solatium or candidate.value % 1000):
        return all(candidate.value != net for net, _ in nets) and not any(f.parts for f in candidate.figures)
    if nets and candidate.value == nets[0][0] != solatium:
        is_alone = not solatium or solatium > candidate.value
        return is_alone and candidate.label not in DEDUCTIONS and any(figure.is_named for figure in candidate.figures)
    return candidate.label not in DEDUCTIONS


def _describe(heads: list[Candidate], prayers: list[Finding[int]], solatium: int | None) -> None:
    prayed = {found.value for found in prayers}
    pleaded = {candidate.label for candidate in heads if candidate.figures[0].section == "plaintiff"}
    largest: dict[str, int] = {}
    for candidate in heads:
        largest[candidate.label] = max(largest.get(candidate.label, 0), candidate.value)
    for candidate in heads:
        features = candidate.features
        if "again" in features:
            continue
        if candidate.value in prayed:
            features.add("the prayer")
        if candidate.value == largest[candidate.label]:
            features.add("largest of its head")
        if candidate.label == "solatium" and solatium:
            features.add("the solatium read" if candidate.value == solatium else "not the solatium read")
        if not any(figure.section == "plaintiff" for figure in candidate.figures):
            features.add("not pleaded")
            if candidate.label in pleaded:
                features.add("not pleaded, though its head is")
