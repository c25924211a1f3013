"""Floors just under the accuracy on the development key. The held-out third is for the benchmark alone."""

import pytest

from benchmarks.accounts_accuracy import ERAS, read_era, score
from benchmarks.keys import DATA
from benchmarks.taiwan_accuracy import key_of

pytestmark = pytest.mark.skipif(not (DATA / "taiwan").is_dir(), reason="needs real judgments and their keys")


def test_accounts():
    key = key_of("accounts", is_held_out=False)
    scores = score(key, {doc_id: line for era in ERAS for doc_id, line in read_era(era, key).items()})
    floors = {"claimed": 0.92, "allowed": 0.92, "prayed_twd": 0.95, "ordered_twd": 0.97, "reconciled": 0.83}
    assert not {name: scores[name]["f1"] for name, floor in floors.items() if scores[name]["f1"] < floor}
