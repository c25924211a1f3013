import numpy as np
import pytest
from sklearn import metrics as reference

from ljp_engine import metrics


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (metrics.mae, reference.mean_absolute_error),
        (metrics.mse, reference.mean_squared_error),
        (metrics.r2, reference.r2_score),
    ],
)
def test_errors_agree_with_scikit_learn(ours, theirs):
    actual, predicted, weights = np.random.default_rng(0).random((3, 30))
    assert ours(list(actual), list(predicted)) == pytest.approx(theirs(actual, predicted))
    assert ours(actual, predicted, weights) == pytest.approx(theirs(actual, predicted, sample_weight=weights))


def test_f1_agrees_with_scikit_learn():
    actual, predicted = np.random.default_rng(0).choice(list("ab"), (2, 30))
    expected = reference.f1_score(actual, predicted, labels=list("abc"), average=None, zero_division=0)
    assert metrics.f1_by_class(actual, predicted, "abc") == pytest.approx(expected)


def test_relatives_do_not_narrow_an_interval():
    def interval(cases):
        errors = np.random.default_rng(0).random(40)[cases]
        return metrics.with_intervals(lambda weights: {"mae": metrics.mae(errors, 0, weights), "none": np.nan}, cases)

    alone = interval(np.arange(40))
    assert alone["mae"]["low"] < alone["mae"]["value"] < alone["mae"]["high"]
    assert alone["none"] == {"value": None, "low": None, "high": None}
    assert interval(np.repeat(np.arange(40), 5)) == alone
