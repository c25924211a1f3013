"""From what is expected of an account to the sums that the court may order.

Three things are uncertain: the heads allowed, the fault, and deductions that nobody has mentioned. Each is drawn from
what happened in like cases that the regressions had not seen, and put through the court's own arithmetic.
"""

from dataclasses import dataclass

import numpy as np

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.ranges import Ranges
from ljp_engine.damages.simulation import even_scores
from ljp_engine.order.expectation import UNITEMISED, Expectation

OUTCOMES = 200
_SCORES = even_scores(OUTCOMES)
# A lattice spreads the three evenly against each other, where random numbers would need thousands of draws.
_FAULT_SCORES, _DEDUCTION_SCORES = (_SCORES[np.arange(OUTCOMES) * step % OUTCOMES] for step in (77, 43))
_MEDIAN = np.zeros(1)


@dataclass(frozen=True)
class Spreads:
    gross: Ranges
    """Of the logarithm of the heads allowed ÷ those expected."""
    fault: Ranges
    """Of the share itself. A dismissal is 1."""
    deduction: Ranges
    """Of what is deducted beyond the sums stated, as a share of the heads expected."""

    def outcomes(self, expected: Expectation) -> Array:
        """Rows × OUTCOMES equally likely orders, ascending."""
        fault = _drawn(self.fault, fault_coordinates(expected), _FAULT_SCORES)
        # A stratum gives the shape. The defendant's part is scaled to the row's own mean.
        borne = (1 - expected.fault) / np.maximum(1 - fault.mean(axis=1), 1e-9)
        fault = np.maximum(1 - (1 - fault) * borne[:, None], 0)
        fault = np.where(expected.fault_given[:, None], expected.fault[:, None], fault)
        gross, deducted = self._gross(expected, _SCORES), self._deducted(expected, _DEDUCTION_SCORES)
        return np.sort(ordered(gross, fault, deducted, expected.prayed[:, None]), axis=1)

    def typical(self, expected: Expectation) -> tuple[Array, Array]:
        """The median of all heads allowed, and of all deductions."""
        return self._gross(expected, _MEDIAN)[:, 0], self._deducted(expected, _MEDIAN)[:, 0]

    def _gross(self, expected: Expectation, scores: Array) -> Array:
        ratios = np.exp(self.gross.errors_at(scores))[self.gross.strata(gross_coordinates(expected))]
        ceiling = np.where(expected.allowed > 0, expected.claims, 0).sum(axis=1, keepdims=True)
        gross: Array = np.minimum(expected.gross[:, None] * ratios, ceiling) + expected.settled.sum(
            axis=1, keepdims=True
        )
        return gross

    def _deducted(self, expected: Expectation, scores: Array) -> Array:
        shares = _drawn(self.deduction, deduction_coordinates(expected), scores)
        deducted: Array = expected.received[:, None] + expected.gross[:, None] * shares
        return deducted


@dataclass(frozen=True)
class Calibration:
    """Corrects for drawing the three independently, and for accounts that do not reconcile.

    Each field has two rows: for a fault that is predicted, and for one that is given.
    """

    tail: Array
    """The share of the outcomes that lies beyond each end of an 80% range."""
    sizes: Array
    scales: Array
    """What the outcomes' mean is multiplied by, at these logarithms of the sum asked."""

    def summary(self, expected: Expectation, outcomes: Array) -> Array:
        """Four rows, as in `Order`."""
        given, size = expected.fault_given.astype(int), log_size(expected)
        scale = np.choose(given, [np.interp(size, *each) for each in zip(self.sizes, self.scales, strict=True)])
        mean = np.minimum(outcomes.mean(axis=1) * scale, outcomes[:, -1])
        return np.array([outcomes[:, OUTCOMES // 2], mean, *ends(outcomes, self.tail[given])])


def ordered(gross: Array, fault: Array, deducted: Array, prayed: Array) -> Array:
    """Fault reduces all heads (Civil Code art. 217), insurance then comes off, and the prayer caps what is left."""
    sums: Array = np.clip(gross * (1 - fault) - deducted, 0, prayed)
    return sums


def ends(outcomes: Array, tail: Array | float) -> tuple[Array, Array]:
    rows, place = np.arange(len(outcomes)), np.rint(np.multiply(tail, OUTCOMES)).astype(int)
    return outcomes[rows, place], outcomes[rows, OUTCOMES - 1 - place]


def asked(expected: Expectation) -> Array:
    """The prayer, else the heads claimed; a solatium without a figure counts as three times what is expected."""
    claims = np.where(np.isinf(expected.claims), 3 * expected.allowed, expected.claims + expected.settled).sum(axis=1)
    return np.where(np.isinf(expected.prayed), claims, expected.prayed)


def log_size(expected: Expectation) -> Array:
    size: Array = np.log1p(asked(expected))
    return size


def gross_coordinates(expected: Expectation) -> Array:
    """A death; how much is not itemised or has no figure; the room left under the claims; the size."""
    level, gross = np.log1p(expected.gross), np.maximum(expected.gross, 1)
    vague = (expected.allowed[:, UNITEMISED] + (expected.allowed * np.isinf(expected.claims)).sum(axis=1)) / gross
    headroom = np.minimum(np.log1p(expected.claims.sum(axis=1)) - level, 9)
    return np.column_stack([expected.death, vague, headroom, level])


def head_coordinates(expected: Expectation, part: int) -> Array:
    """The share of the claim that is expected, and the size."""
    allowed = expected.allowed[:, part]
    return np.column_stack([allowed / np.maximum(expected.claims[:, part], 1), allowed])


def fault_coordinates(expected: Expectation) -> Array:
    return expected.fault[:, None]


def deduction_coordinates(expected: Expectation) -> Array:
    return np.column_stack([expected.insured, expected.death, expected.judged, np.log1p(expected.gross)])


def _drawn(spread: Ranges, coordinates: Array, scores: Array) -> Array:
    values: Array = spread.errors_at(scores)[spread.strata(coordinates)]
    return values
