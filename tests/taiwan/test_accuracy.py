"""Floors just under the accuracy on the development keys. The held-out third is for the benchmark alone."""

import pytest

from benchmarks.keys import DATA
from benchmarks.taiwan_accuracy import answers, extractions, key_of, on_the_road, right_awards, score_deaths

pytestmark = pytest.mark.skipif(not (DATA / "taiwan").is_dir(), reason="needs real judgments and their keys")


def key_and_answers(harm, archive):
    key = key_of(harm, is_held_out=False)
    return key, answers(extractions(archive, only={line["id"] for line in key}))


@pytest.mark.parametrize(("key", "archive", "other"), [("death", "death.zip", 0.965), ("older", "older.parquet", 0.91)])
def test_deaths(key, archive, other):
    scores = score_deaths(*key_and_answers(key, archive))
    floors = {"assessed": 0.99, "awarded_twd": 0.985, "core": 0.98, "other": other}
    assert not {name: scores[name]["f1"] for name, floor in floors.items() if scores[name]["f1"] < floor}


def test_injuries():
    key, lines = key_and_answers("injury", "injury-labelled.zip")
    in_scope = on_the_road(key, lines)
    assert len(in_scope) / len(key) >= 0.95
    assert right_awards(in_scope, lines) / len(in_scope) >= 0.985
