"""Floors under the packaged models, from real judgments through the extractor to the predictions."""

from functools import cache

import numpy as np
import pytest

from benchmarks.keys import DATA
from flows.extract import extract_tables
from ljp_engine import metrics, order
from ljp_engine.damages import load
from ljp_engine.damages.arrays import awards, capped, numbers
from ljp_engine.damages.sample import Sample
from ljp_engine.order.evaluation import of_stored
from ljp_engine.order.training import sample_of
from ljp_engine.registry import STARTERS


@cache
def extracted(archive):
    return extract_tables([DATA / "taiwan" / archive])


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the real judgments")
@pytest.mark.parametrize(
    ("name", "archive", "in_training", "most_twd", "most_of_baseline"),
    [
        # Its own training cases, as few other deaths of its years exist: this catches a fault, and is no accuracy.
        ("damages", "death.zip", True, 325_000, 0.78),
        ("injury", "injury-labelled.zip", False, 88_000, 0.6),
    ],
)
def test_a_starter_beats_the_median_award(name, archive, in_training, most_twd, most_of_baseline):
    model = load(STARTERS / name)
    rows = Sample.of(extracted(archive)[model.factor_set.table.name]).with_claims().rows
    rows = rows.filter(np.equal(model.info.trained_on(rows["case_id"].to_pylist()), in_training))
    assert rows.num_rows > 200
    predicted, low, high = (numbers(model.predict(rows), f"{part}_twd") for part in ("predicted", "low", "high"))
    actual = awards(rows)
    baseline = metrics.mae(actual, capped(np.median(actual), rows))
    assert metrics.mae(actual, predicted) < min(most_twd, most_of_baseline * baseline)
    # Ranges are calibrated on cases left out, so they cover more of those that were learned.
    assert 0.74 < metrics.coverage(actual, low, high) < (0.92 if in_training else 0.88)
    assert 0.77 < model.info.card["evaluation"]["by_case"]["models"]["model"]["coverage"]["value"] < 0.83


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the real judgments")
def test_the_order_starter_beats_a_share_of_the_prayer_on_cases_new_to_it():
    model = order.load(STARTERS / "order")
    report = of_stored(model, sample_of(extracted("injury-labelled.zip")).rows)
    ours = report["models"]["model"]
    assert report["plaintiffs"] > 150
    assert ours["mae_reduction"]["value"] > 0.05 and 0.72 < ours["coverage"]["value"] < 0.88
