"""The likeliest choice of sums that adds up.

Every candidate has a score, the log-odds that it belongs to the account. Going against a score costs its size. Enough
choices will fit any total by chance, so a fit counts only if it is cheap for the number of digits that it matches.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

ROUNDING_TWD = 2
_WIDTHS = (24, 700)
"""How many choices of heads are tried: a few, and more only if those give no cheap fit."""
_CHEAP = 2.5
_DEDUCTION_CHOICES = 24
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
) -> Fit | None:
    """Solve heads × (1 − fault) − deductions = net. Faults and nets come with their costs.

    A total of the heads that is among `stated` is likelier to be the right one.
    """
    targets = []
    for off in islice(choices(deductions), _DEDUCTION_CHOICES):
        for fault, fault_cost in faults:
            share = 1 - fault / 100
            slack = ROUNDING_TWD / share
            for place, (net, net_cost) in enumerate(nets):
                cost = off.cost + fault_cost + net_cost
                targets.append((cost, (net + off.total) / share, slack, off.taken, fault, place))
                if off.total and fault:
                    targets.append((cost + _DEDUCTED_FIRST, net / share + off.total, slack, off.taken, fault, place))
    targets.sort()
    best: Fit | None = None
    source, tried = choices(heads), list[Choice]()
    for width in _WIDTHS:
        tried += islice(source, width - len(tried))
        by_total = {choice.total: choice for choice in reversed(tried) if choice.total}
        totals = sorted(by_total)
        for cost, gross, slack, taken, fault, place in targets:
            if best and cost - _STATED_TOTAL >= best.cost:
                break
            index = bisect_left(totals, gross - slack)
            while index < len(totals) and (total := totals[index]) <= gross + slack:
                choice = by_total[total]
                is_stated = total in stated and (taken or fault) and choice.taken.bit_count() > 1
                price = cost + choice.cost + abs(total - gross) * 0.4 * (abs(total - gross) > slack / 2)
                price -= _STATED_TOTAL if is_stated else 0
                if price <= allowance(total) and (best is None or price < best.cost):
                    best = Fit(price, choice.taken, taken, fault, place)
                index += 1
        if len(tried) < width or (best and best.cost <= max(_CHEAP, tried[-1].cost - _STATED_TOTAL)):
            break
    return best
