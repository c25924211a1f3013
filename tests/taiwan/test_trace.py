import json
from math import prod

import pytest

from tests.taiwan.examples import NAMES, PEOPLE, read, text_of
from tests.taiwan.test_wordings import judgment


def second_plaintiffs(factor, text):
    return [row for row in read(text).details.trace() if (row["plaintiff_no"], row["factor"]) == (2, factor)]


@pytest.mark.parametrize("name", NAMES)
def test_the_winners_are_the_evidence_and_nobody_is_named(name):
    extraction = read(text_of(name))
    trace = extraction.details.trace()
    shared = ("subject", "plaintiff_no", "factor", "value", "start_offset", "end_offset", "rule", "quote")
    evidence = [row for row in extraction.rows.get("evidence", []) if row["factor"] in ("claimed_twd", "awarded_twd")]
    won = [row for row in trace if row["outcome"] == "won"]
    assert {tuple(str(row[key]) for key in shared) for row in won} == {
        tuple(str(row[key]) for key in shared) for row in evidence
    }
    assert not [person for person in PEOPLE if person in json.dumps(trace, ensure_ascii=False)]


def test_a_superseded_claim_loses_to_its_amendment():
    text = judgment(claim="原告原請求慰撫金各300萬元，嗣減縮為各180萬元。")
    won, lost = second_plaintiffs("claimed_twd", text)
    assert (won["value"], won["outcome"], lost["value"], lost["outcome"]) == (1_800_000, "won", 3_000_000, "lost")
    assert lost["why"].startswith("1800000 has more support")
    assert "300萬元" in text[lost["start_offset"] : lost["end_offset"]]
    assert lost["weights"] == {"superseded, or a bare item": 0.5, "plaintiff: each": 0.8}
    assert won["score"] == pytest.approx(prod(won["weights"].values()))


def test_an_overruled_reading_says_why():
    text = judgment(claim="原告請求精神慰撫金600萬元。並聲明：被告應給付原告600萬元。")
    won, lost = second_plaintiffs("claimed_twd", text)
    assert (won["value"], won["rule"]) == (2_000_000, "joint claim, by the prayer")
    assert (lost["value"], lost["why"]) == (6_000_000, "the prayer shows it to be a joint claim")
