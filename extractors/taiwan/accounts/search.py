"""The likeliest choice of sums that adds up.

Every candidate has a score, the log-odds that it belongs to the account. Going against a score costs its size. Enough
choices will fit any total by chance, so a fit counts only if it is cheap for the number of digits that it matches.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

ROUNDING_TWD = 2
SURE = 4.0
"""The highest cost of a fit that may overrule another reader."""
_WIDTHS = ((6, 3), (40, 12), (250, 24))
"""How many choices of heads and of deductions are tried: a few, and more only if those give no cheap fit."""
_CHEAP = 3.0
_DEAREST_TARGET = 13.0
_INEXACT = 1.0
_STATED_TOTAL = 3.0
_DEDUCTED_FIRST = 2.5


class Scored(NamedTuple):
    value: int
    score: float


class Choice(NamedTuple):
    cost: float
    total: int
    taken: int
    """A bit for each candidate."""


class Fit(NamedTuple):
    cost: float
    heads: int
    deductions: int
    fault: float
    net: int
    """The place of the net sum that was met, among those offered."""


class _Target(NamedTuple):
    cost: float
    gross: float
    """What the heads must add up to."""
    deductions: int
    fault: float
    net: int


def choices(candidates: Sequence[Scored]) -> Iterator[Choice]:
    """Every subset, the cheapest first."""
    flips = sorted((abs(score), -value if score > 0 else value, 1 << i) for i, (value, score) in enumerate(candidates))
    total = sum(value for value, score in candidates if score > 0)
    taken = sum(1 << i for i, candidate in enumerate(candidates) if candidate.score > 0)
    yield Choice(0.0, total, taken)
    heap = [(flips[0][0], total + flips[0][1], taken ^ flips[0][2], 0)] if flips else []
    while heap:
        cost, total, taken, last = heappop(heap)
        yield Choice(cost, total, taken)
        if last + 1 < len(flips):
            (old_cost, old_change, old_bit), (more, change, bit) = flips[last], flips[last + 1]
            heappush(heap, (cost + more, total + change, taken ^ bit, last + 1))
            heappush(heap, (cost + more - old_cost, total + change - old_change, taken ^ bit ^ old_bit, last + 1))


def allowance(total: int) -> float:
    """The most that a fit may cost. A round total is met by many more choices than an odd one."""
    zeros = len(str(total)) - len(str(total).rstrip("0"))
    return (16.0, 14.0, 11.0, 8.0, 6.5)[min(zeros, 4)]


def fit(
    heads: Sequence[Scored],
    deductions: Sequence[Scored],
    faults: Sequence[tuple[float, float]],
    nets: Sequence[tuple[int, float]],
    stated: frozenset[int] = frozenset(),
    proposed: Sequence[Choice] = (),
) -> Fit | None:
    """Solve heads × (1 − fault) − deductions = net. Faults and nets come with their costs.

    A total of the heads that is among `stated` is likelier to be the right one. `proposed` are choices of heads that
    the document itself adds up.
    """
    best: Fit | None = None
    source, offs = choices(heads), choices(deductions)
    tried, off_tried = list[Choice](), list[Choice]()
    for width, off_width in _WIDTHS if nets else ():
        tried += islice(source, width - len(tried))
        off_tried += islice(offs, off_width - len(off_tried))
        by_total = {choice.total: choice for choice in reversed(tried) if choice.total}
        by_total |= {c.total: c for c in proposed if c.total not in by_total or c.cost < by_total[c.total].cost}
        targets = sorted(_targets(off_tried, faults, nets))
        best = _cheapest(by_total, targets, stated)
        if best and best.cost <= max(tried[-1].cost, 1.0):
            break
    if best is None and stated and nets:
        near = [
            t for t in targets if t.cost <= _CHEAP * 2 and (round(t.gross) in stated or not (t.fault or t.deductions))
        ]
        totals = {total for t in near[:2] for total in range(round(t.gross) - 1, round(t.gross) + 2) if total in stated}
        best = _cheapest(_one_flip_further(heads, tried, totals), near, stated)
    return best


def _targets(
    offs: list[Choice], faults: Sequence[tuple[float, float]], nets: Sequence[tuple[int, float]]
) -> Iterator[_Target]:
    for off in offs:
        for fault, fault_cost in faults:
            share = 1 - fault / 100
            for place, (net, net_cost) in enumerate(nets):
                if (cost := off.cost + fault_cost + net_cost) <= _DEAREST_TARGET:
                    yield _Target(cost, (net + off.total) / share, off.taken, fault, place)
                    if off.total and fault:
                        yield _Target(cost + _DEDUCTED_FIRST, net / share + off.total, off.taken, fault, place)


def _cheapest(by_total: dict[int, Choice], targets: list[_Target], stated: frozenset[int]) -> Fit | None:
    best, totals = None, sorted(by_total)
    for cost, gross, deductions, fault, net in targets:
        if best and cost - _STATED_TOTAL >= best.cost:
            break
        slack = ROUNDING_TWD / (1 - fault / 100)
        for total in totals[bisect_left(totals, gross - slack) : bisect_right(totals, gross + slack)]:
            choice = by_total[total]
            price = cost + choice.cost + (_INEXACT if abs(total - gross) > slack / 2 else 0)
            if total in stated and (deductions or fault) and choice.taken.bit_count() > 1:
                price -= _STATED_TOTAL
            if price <= allowance(total) and (best is None or price < best.cost):
                best = Fit(price, choice.taken, deductions, fault, net)
    return best


def _one_flip_further(heads: Sequence[Scored], tried: list[Choice], totals: set[int]) -> dict[int, Choice]:
    """The cheapest way to each of a few totals by adding or dropping any one sum."""
    places = {value: place for place, (value, _) in sorted(enumerate(heads), key=lambda pair: -abs(pair[1].score))}
    found: dict[int, Choice] = {}
    for total in totals:
        for choice in tried:
            place = places.get(abs(total - choice.total))
            if place is not None and bool(choice.taken >> place & 1) == (choice.total > total):
                cost = choice.cost + abs(heads[place].score)
                if total not in found or cost < found[total].cost:
                    found[total] = Choice(cost, total, choice.taken ^ 1 << place)
    return found
