"""Floors just under the figures of docs/mainland.md, on the real documents."""

import pytest

from benchmarks.keys import DATA, held_out
from benchmarks.mainland_accuracy import coverage, documents, extract, hearings_right, scores
from extractors.mainland.screen import screen

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="needs the real documents")

MEASURES = ("split_right", "outcome_macro_f1", "fact_micro_f1", "principal_claimed_cny", "principal_awarded_cny")
FLOORS = {False: (0.99, 0.96, 0.96, 0.96, 0.955), True: (0.97, 0.975, 0.93, 0.945, 0.965)}
"""By whether the part of the keys is held out."""


@pytest.fixture(scope="module")
def kept():
    return [(document, extraction) for document in documents("lending.csv") if (extraction := extract(document))]


@pytest.mark.parametrize("is_held_out", FLOORS)
def test_claims_facts_and_principals(kept, is_held_out):
    lines = {document.doc_id: extraction.line() for document, extraction in kept}
    got = scores(lines, lambda doc_id: held_out(doc_id) == is_held_out)
    assert {
        name: got[name] for name, floor in zip(MEASURES, FLOORS[is_held_out], strict=True) if got[name] < floor
    } == {}


def test_most_granted_claims_have_their_sum_and_rate(kept):
    shares = {name: given / could for name, (given, could) in coverage([each for _, each in kept]).items()}
    assert min(shares["granted_cny"], shares["granted_rate_pct"]) > 0.93
    assert shares["review"] < 0.015


def test_the_screen_keeps_lending_and_little_else(kept):
    assert len(kept) >= 940
    assert sum(bool(screen(document).kind) for document in documents("other.csv")) <= 38


def test_hearings_give_the_right_roles_and_claims():
    assert hearings_right() == 3
