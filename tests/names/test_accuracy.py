"""Floors on a sample of the held-out documents, a little below what `benchmarks.masking_accuracy` measures."""

import pytest

from benchmarks.keys import DATA, held_out
from benchmarks.masking_accuracy import documents_of, measure

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="needs the real documents")


@pytest.mark.parametrize(("place", "ending", "most_left"), [("Taiwan", "5,1", 0.01), ("mainland", "", 0.05)])
def test_no_party_or_number_is_left_and_few_other_people(place, ending, most_left):
    documents = documents_of(place, lambda doc_id: doc_id.endswith(ending) and held_out(doc_id))
    present, left, unknown, letters = measure(place, documents)
    assert min(present.values()) > 100
    assert left["parties"] == left["numbers"] == 0
    assert left["other people"] <= most_left * present["other people"]
    assert unknown.total() < letters / 500
