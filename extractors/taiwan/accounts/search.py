"""The likeliest choice of sums that adds up.

Every candidate has a score, the log-odds that it belongs to the account. Going against a score costs its size. Enough
choices will fit any total by chance, so a fit counts only if it is cheap for the number of digits that it matches.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from math import inf
from typing import NamedTuple

ROUNDING_TWD = 2
SURE = 4.0
"""The highest cost of a fit that may overrule another reader."""
_WIDTHS = ((6, 3), (40, 12), (250, 24))
"""How many choices of heads and of deductions are tried: a few, and more only if those give no cheap fit."""
_CHEAP = 6.0
_DEAREST_TARGET = 13.0
_INEXACT = 1.0
_STATED_TOTAL = 3.0
_DEDUCTED_FIRST = 2.5


# Plain tuples, since a judgment makes hundreds of each.
Scored = tuple[int, float]
"""A candidate's value and score."""
Choice = tuple[float, int, int]
"""Its cost, its total, and a bit for each candidate taken."""
_ByTotal = dict[int, tuple[float, int]]
"""The cost and the bits of the cheapest choice that gives each total."""
_Target = tuple[float, float, int, float, int]
"""Its cost, what the heads must add up to, and the deductions, fault and net as in a `Fit`."""


class Fit(NamedTuple):
    cost: float
    heads: int
    deductions: int
    fault: float
    net: int
    """The place of the net sum that was met, among those offered."""


def choices(candidates: Sequence[Scored]) -> Iterator[Choice]:
    """Every subset, the cheapest first."""
    flips = sorted((abs(score), -value if score > 0 else value, 1 << i) for i, (value, score) in enumerate(candidates))
    total = taken = 0
    for place, (value, score) in enumerate(candidates):
        if score > 0:
            total, taken = total + value, taken | 1 << place
    yield 0.0, total, taken
    heap = [(flips[0][0], total + flips[0][1], taken ^ flips[0][2], 0)] if flips else []
    while heap:
        cost, total, taken, last = heappop(heap)
        yield cost, total, taken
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
        by_total = {total: (cost, taken) for cost, total, taken in reversed(tried) if total}
        by_total |= {total: (cost, taken) for cost, total, taken in proposed if cost < by_total.get(total, (inf,))[0]}
        targets = sorted(_targets(off_tried, faults, nets))
        best = _cheapest(by_total, targets, stated)
        if best and best.cost <= max(tried[-1][0], 1.0):
            break
    if best is None and stated and nets:
        near = [target for target in targets if _is_near(target, stated)]
        totals = {round(gross) + step for _, gross, *_ in near[:2] for step in (-1, 0, 1)} & stated
        best = _cheapest(_one_flip_further(heads, tried, totals), near, stated)
    return best


def _is_near(target: _Target, stated: frozenset[int]) -> bool:
    """Whether it is worth a wider search: cheap, and either written in the document or the net sum itself."""
    cost, gross, deductions, fault, _ = target
    return cost <= _CHEAP and (round(gross) in stated or not (fault or deductions))


def _targets(
    offs: list[Choice], faults: Sequence[tuple[float, float]], nets: Sequence[tuple[int, float]]
) -> Iterator[_Target]:
    for off_cost, off, taken in offs:
        for fault, fault_cost in faults:
            share = 1 - fault / 100
            for place, (net, net_cost) in enumerate(nets):
                if (cost := off_cost + fault_cost + net_cost) <= _DEAREST_TARGET:
                    yield cost, (net + off) / share, taken, fault, place
                    if off and fault:
                        yield cost + _DEDUCTED_FIRST, net / share + off, taken, fault, place


def _cheapest(by_total: _ByTotal, targets: list[_Target], stated: frozenset[int]) -> Fit | None:
    best, totals = None, sorted(by_total)
    for cost, gross, deductions, fault, net in targets:
        if best and cost - _STATED_TOTAL >= best.cost:
            break
        slack = ROUNDING_TWD / (1 - fault / 100)
        for total in totals[bisect_left(totals, gross - slack) : bisect_right(totals, gross + slack)]:
            heads_cost, heads = by_total[total]
            price = cost + heads_cost + (_INEXACT if abs(total - gross) > slack / 2 else 0)
            if total in stated and (deductions or fault) and heads.bit_count() > 1:
                price -= _STATED_TOTAL
            if price <= allowance(total) and (best is None or price < best.cost):
                best = Fit(price, heads, deductions, fault, net)
    return best


def _one_flip_further(heads: Sequence[Scored], tried: list[Choice], totals: set[int]) -> _ByTotal:
    """The cheapest way to each of a few totals by adding or dropping any one sum."""
    flips = sorted(((abs(score), value, 1 << i) for i, (value, score) in enumerate(heads)), key=lambda flip: -flip[0])
    by_value = {value: (cost, bit) for cost, value, bit in flips}
    found: _ByTotal = {}
    for total in totals:
        for cost, reached, taken in tried:
            if flip := by_value.get(abs(total - reached)):
                more, bit = flip
                if bool(taken & bit) == (reached > total) and cost + more < found.get(total, (inf,))[0]:
                    found[total] = cost + more, taken ^ bit
    return found
