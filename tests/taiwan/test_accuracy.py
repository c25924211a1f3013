"""Floors just under the accuracy on the development keys. The held-out third is for the benchmark alone."""

import pytest

from benchmarks.keys import DATA
from benchmarks.taiwan_accuracy import answers, extractions, key_of, right_awards, score_deaths

pytestmark = pytest.mark.skipif(not (DATA / "taiwan").is_dir(), reason="needs real judgments and their keys")


def key_and_answers(harm, archive):
    key = key_of(harm, is_held_out=False)
    return key, answers(extractions(archive, only={line["id"] for line in key}))


def test_deaths():
    scores = score_deaths(*key_and_answers("death", "death.zip"))
    floors = {"assessed": 0.99, "awarded_twd": 0.99, "core": 0.98, "other": 0.965}
    assert not {name: scores[name]["f1"] for name, floor in floors.items() if scores[name]["f1"] < floor}


def test_injuries():
    key, lines = key_and_answers("injury", "injury-labelled.zip")
    assert right_awards(key, lines) / len(key) >= 0.985
