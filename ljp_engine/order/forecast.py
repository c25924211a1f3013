"""The orders to expect for some plaintiffs: each one's, the account that leads to it, and the totals."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.ranges import TAILS
from ljp_engine.damages.simulation import DRAWS, case_draws, sheet_draws
from ljp_engine.order import Order
from ljp_engine.order.expectation import OTHER, PARTS, UNITEMISED, Expectation
from ljp_engine.order.outcomes import head_coordinates, ordered
from ljp_engine.order.parts import Uncertainty

_PLACES = [round(share * DRAWS) for share in (0.5, *TAILS)]
_REFUSED = 0.02  # a head cut to less than this share of what was expected
_ROUNDS = 6
_WIDENING, _CASES_FOR_HALF_THE_WIDENING = 0.07, 10
"""Held-out cases' orders spread more than their outcomes, which lack the rarest surprises. Set by their coverage."""


class Working(NamedTuple):
    """The account of each median order: min(prayed, Σ heads × (1 − fault) − deducted), never below 0, to the dollar."""

    heads: Array
    """Rows × HEADS_OF_DAMAGE, in whole TWD. `other` holds what is prayed for under no head."""
    fault_percent: Array
    deducted: Array
    """The insurance and payments stated; more where like cases nearly always have some."""
    ordered: Array


@dataclass(frozen=True)
class Forecast:
    """Arrays have an entry for each plaintiff, in the order of `accounts`."""

    uncertainty: Uncertainty
    expectation: Expectation
    cases: Array
    """Each plaintiff's case, numbered from 0 in order of appearance."""
    limits: Array | float = np.inf

    def at_fault(self, percent: Array | float) -> "Forecast":
        """With the victim's share given, and liability taken for granted. NaN leaves a row as it is."""
        return replace(self, expectation=self.expectation.with_fault(percent))

    def limited(self, twd: Array | float) -> "Forecast":
        """What an insurer pays under a limit for each plaintiff; NaN for none. The working stays the court's."""
        return replace(self, limits=np.nan_to_num(twd, nan=np.inf))

    @cached_property
    def sums(self) -> Array:
        """Four rows of whole TWD, as in `Order`."""
        _, mean, low, high = self.uncertainty.calibration.summary(self.expectation, self._outcomes)
        median = np.minimum(self.working.ordered, self.limits)
        return np.rint([median, mean, np.minimum(low, median), np.maximum(high, median)]).astype(np.int64)

    @property
    def orders(self) -> list[Order]:
        return list(map(Order._make, self.sums.T.tolist()))

    @property
    def claimed(self) -> Array:
        """Whether each head is claimed, shaped like the working's heads."""
        return _by_head(self.expectation.claims + self.expectation.settled) > 0

    @cached_property
    def working(self) -> Working:
        """Medians of the parts do not give the median of the whole, so the fault, then the heads, are moved to fit."""
        own, spreads = self.expectation, self.uncertainty.spreads
        median = self.uncertainty.calibration.summary(own, self._unlimited)[0]
        typical, deducted = spreads.typical(own)
        gross, deducted = typical, np.rint(deducted)
        fitting = np.clip(1 - (median + deducted) / np.maximum(gross, 1), 0, 0.99)
        # At the floor and at the cap many accounts fit, and the one nearest to what is expected is shown.
        nothing, whole = median <= 0, median >= own.prayed
        fault = np.select(
            [nothing, whole], [np.maximum(own.fault, fitting * (gross > 0)), np.minimum(own.fault, fitting)], fitting
        )
        percent = np.where(own.fault_given, np.round(100 * own.fault, 6), np.rint(100 * fault))
        needed = (median + deducted) / np.maximum(1 - percent / 100, 1e-9)
        gross = np.select([nothing, whole], [np.minimum(gross, needed), np.maximum(gross, needed)], needed)
        gross = np.where(percent < 100, gross, typical)
        heads = _by_head(np.rint(_scaled(own.allowed, gross - own.settled.sum(axis=1), own.claims) + own.settled))
        return Working(
            heads, percent, deducted, np.rint(ordered(heads.sum(axis=1), percent / 100, deducted, own.prayed))
        )

    def head_ranges(self) -> tuple[Array, Array]:
        """Low and high of each head's 80% range, shaped like the working's heads."""
        own = self.expectation
        low, high = np.zeros(own.claims.shape), np.where(np.isinf(own.claims), 3 * own.allowed, own.claims)
        for name, ranges in self.uncertainty.heads.items():
            part = PARTS.index(name)
            ratios = np.exp(ranges.bounds[ranges.strata(head_coordinates(own, part))].T)
            low[:, part], high[:, part] = own.allowed[:, part] * np.where(ratios < _REFUSED, 0, ratios)
        low, high = low + own.settled, np.minimum(high, own.claims) * (own.allowed > 0) + own.settled
        shown = self.working.heads
        return np.minimum(np.rint(_by_head(low)), shown), np.maximum(np.rint(_by_head(high)), shown)

    def totals(self, case_limits: Array | float = np.inf) -> tuple[list[Order], Order]:
        """Each case's total, and that of all. `case_limits` cap what is paid for a case; NaN for none.

        The mean is the sum of the plaintiffs' means. The median and the range are those of the sum.
        """
        count = np.bincount(self.cases)
        limits = np.broadcast_to(np.nan_to_num(case_limits, nan=np.inf), count.shape)
        drawn = case_draws(self._outcomes, self.cases, np.full(len(self.cases), self.uncertainty.correlation))
        free = drawn.mean(axis=1, dtype=float)
        np.minimum(drawn, limits[:, None], out=drawn, casting="unsafe")
        drawn.sort(axis=1)
        kept = drawn.mean(axis=1, dtype=float)
        means = np.minimum(np.rint(np.bincount(self.cases, self.sums[1]) * (kept + 1e-9) / (free + 1e-9)), limits)
        sums = np.insert(drawn[:, _PLACES].astype(float), 1, means, axis=1)
        paid = self._outcomes[:, -1] > 0
        alone = paid & (np.bincount(self.cases, paid)[self.cases] == 1)
        sums[self.cases[alone]] = np.minimum(self.sums.T[alone], limits[self.cases[alone], None])
        sums[:, 1] = means
        by_case = list(map(Order._make, np.rint(sums).astype(np.int64).tolist()))
        if len(by_case) == 1:
            return by_case, by_case[0]
        whole = np.sort(sheet_draws(drawn, self.uncertainty.shared_error))[_PLACES] * means.sum() / (kept.sum() or 1)
        # Rare surprises seldom touch a small sheet, and nearly always a large one.
        widening = _WIDENING * len(count) / (len(count) + _CASES_FOR_HALF_THE_WIDENING)
        whole += widening * (whole - whole[0])
        most = np.minimum(np.bincount(self.cases, self._outcomes[:, -1]), limits).sum()
        median, low, high = map(round, np.clip(whole, 0, most).tolist())
        return by_case, Order(median, round(means.sum()), low, high)

    @cached_property
    def _unlimited(self) -> Array:
        return self.uncertainty.spreads.outcomes(self.expectation)

    @cached_property
    def _outcomes(self) -> Array:
        outcomes: Array = np.minimum(self._unlimited, np.reshape(self.limits, (-1, 1)))
        return outcomes


def _scaled(parts: Array, total: Array, claims: Array) -> Array:
    """The parts in proportion, but none above its claim, such that they add up to `total`."""
    for _ in range(_ROUNDS):
        short = np.maximum(total, 0) - parts.sum(axis=1)
        movable = np.where((parts < claims) | (short < 0)[:, None], parts, 0)
        parts = np.minimum(parts + movable * (short / np.maximum(movable.sum(axis=1), 1e-9))[:, None], claims)
    return parts


def _by_head(parts: Array) -> Array:
    heads = parts[:, :UNITEMISED].copy()
    heads[:, OTHER] += parts[:, UNITEMISED]
    return heads
