from functools import partial

import numpy as np
import pytest

from ljp_engine import trial
from ljp_engine.metrics import mae
from ljp_engine.trial import Trial, chance_lead


def wins(cases, new_noise, trials):
    """The share of trials that the new model wins. Sums are skewed, and three relatives share each error."""
    random, families, won = np.random.default_rng(0), np.repeat(np.arange(cases), 3), 0
    for _ in range(trials):
        worth = random.lognormal(12, 0.8, cases)
        actual, new, old = ((worth * random.lognormal(0, noise, cases))[families] for noise in (0.4, new_noise, 0.3))
        loss = partial(mae, actual)
        won += Trial("old", cases, "MAE", loss(new), loss(old), chance_lead(loss, new, old, families)).passed
    return won / trials


def test_an_equal_model_seldom_wins_and_a_better_one_mostly_does(monkeypatch):
    monkeypatch.setattr(trial, "_SWAPS", 100)
    assert wins(100, 0.3, 150) < 0.1
    assert wins(500, 0.15, 30) > 0.8


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        ({"chance": 1.5}, "a lead of 1 that is within chance (up to 1.5)"),
        ({"usual_loss": 0.5}, "far worse"),
        ({"objection": "all are 0"}, "all are 0"),
        ({"coverage": 0.65}, "cover 65% of the outcomes, which is too few"),
        ({"coverage": 0.95}, "cover 95% of the outcomes, which is too many"),
    ],
)
def test_a_smaller_loss_is_not_enough(found, reason):
    assert Trial("old", 100, "MAE", 1, 2, chance=0.5, usual_loss=1.5, coverage=0.72).passed
    lost = Trial("old", 100, "MAE", 1, 2, **found)
    assert not lost.passed and reason in str(lost)
