"""When a new model is due, and the rule by which it takes over from the one in use."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

MIN_TRIAL_CASES = 20
RECENT_YEARS = 3
"""Users score open cases, so a trial counts only the cases of this many latest calendar years."""

_FEWEST_NEW_CASES, _ENOUGH_NEW_CASES = 100, 5000
_COVERAGE = (0.76, 0.85)
_FALSE_WINS = 0.05
_SWAPS = 1000


def is_retraining_due(new_cases: int, all_cases: int, learned_cases: int) -> bool:
    """Once a tenth more has come in, or thousands; but never on under half of what the model in use learned from.

    A small home's model would otherwise now and then beat a far better one by luck.
    """
    needed = min(max(_FEWEST_NEW_CASES, (all_cases - new_cases) / 10), _ENOUGH_NEW_CASES)
    return new_cases >= needed and 2 * all_cases >= learned_cases


@dataclass(frozen=True)
class Trial:
    """A new model against the one in use, on recent cases that neither had seen. The lower loss is the better."""

    against: str
    """The version in use."""
    cases: int
    metric: str
    new_loss: float | None = None
    old_loss: float | None = None
    chance: float = 0.0
    """The lead that the new model must exceed, from `chance_lead`."""
    since: int | None = None
    """The first year whose cases count."""
    usual_loss: float | None = None
    """What its own card leads one to expect of the model in use."""
    tolerance: float = 2.5
    """A loss of more than this many times the usual casts doubt on the cases, and no longer on the model."""
    objection: str | None = None
    """Why the cases' outcomes are implausible."""
    coverage: float | None = None
    """The share of the outcomes inside the new model's 80% ranges."""

    @property
    def ranges_hold(self) -> bool:
        """False only where `coverage` is off by more than two standard errors."""
        slack = 2 * (0.8 * 0.2 / max(self.cases, 1)) ** 0.5
        return self.coverage is None or _COVERAGE[0] - slack <= self.coverage <= _COVERAGE[1] + slack

    @property
    def doubt(self) -> str | None:
        """Why the trial proves nothing, whoever won it."""
        usual, found = self.usual_loss, self.old_loss
        if self.objection or not (usual and found and found > self.tolerance * usual):
            return self.objection
        return f"{self.against} does far worse on them than on its own card ({_shown(found)} against {_shown(usual)})"

    @property
    def passed(self) -> bool:
        if self.cases < MIN_TRIAL_CASES or self.new_loss is None or self.old_loss is None:
            return False
        return self.old_loss - self.new_loss > self.chance and self.ranges_hold and not self.doubt

    def __str__(self) -> str:
        cases = f"{self.cases:,} cases" + (f" of {self.since} or later" if self.since else "")
        if self.cases < MIN_TRIAL_CASES or self.new_loss is None or self.old_loss is None:
            return f"only {cases} are new to {self.against}, and a comparison needs {MIN_TRIAL_CASES}"
        if self.doubt:
            return f"the cases look wrong, since {self.doubt}. Check their units and columns"
        losses = f"{self.metric} {_shown(self.new_loss)} against {_shown(self.old_loss)} for {self.against}"
        lead = self.old_loss - self.new_loss
        verdict = "so it is no better"
        if lead > 0:
            side = "beyond" if lead > self.chance else "within"
            verdict = f"a lead of {_shown(lead)} that is {side} chance (up to {_shown(self.chance)})"
        ranges = ""
        if self.coverage is not None:
            fit = "as they should" if self.ranges_hold else f"which is too {'few' if self.coverage < 0.8 else 'many'}"
            ranges = f"; its 80% ranges cover {self.coverage:.0%} of the outcomes, {fit}"
        return f"{losses} on {cases} that neither had seen, {verdict}{ranges}"


def chance_lead(
    loss: Callable[[NDArray[Any]], float], new: NDArray[Any], old: NDArray[Any], cases: NDArray[Any]
) -> float:
    """The lead that one of two equally good models exceeds in one trial out of twenty.

    A paired permutation test: the models' answers, one for each row, are swapped at random by whole `cases`, which are
    numbered from 0. It holds for any loss, and however skewed the errors are.
    """
    import numpy as np

    random = np.random.default_rng(0)
    swaps = ((random.random(cases.max() + 1) < 0.5)[cases] for _ in range(_SWAPS))
    leads = [loss(np.where(swap, new, old)) - loss(np.where(swap, old, new)) for swap in swaps]
    return max(float(np.quantile(leads, 1 - _FALSE_WINS, method="higher")), 0.0)


def _shown(loss: float) -> str:
    return f"{loss:,.0f}" if loss >= 100 else f"{loss:.3g}"
