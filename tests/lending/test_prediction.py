from dataclasses import replace

import pyarrow as pa
import pytest

from benchmarks.lending_cases import invent
from benchmarks.lending_law import pairs
from flows.msjudge import explain
from ljp_engine import msjudge
from ljp_engine.registry import STARTERS
from tests.lending.judging import read

INVENTED = invent(1, seed=1)
TURN_ON_PROOF = ("cash no IOU, complaint",)


@pytest.fixture(scope="module")
def starter():
    return msjudge.load(STARTERS / "msjudge")


def outcomes(model, name, **facts):
    tables = read(INVENTED[name].text())
    rows = [{"doc_id": "case", "subject": "fact_predictions", "factor": f, "value": str(v)} for f, v in facts.items()]
    corrections = {"corrections": pa.Table.from_pylist(rows)} if rows else {}
    return model.score_tables(tables | corrections)["claim_predictions"]["outcome"].to_pylist()


def test_every_pair_moves_as_the_law_says(starter):
    results = list(pairs(starter))
    assert len(results) == 28
    for line, a, b in results:
        assert b[line["higher_in_b"]] > a[line["higher_in_b"]], line["name"]
        assert line["name"] in TURN_ON_PROOF or f"p_{b['outcome']}" == line["higher_in_b"], line["name"]


@pytest.mark.parametrize(("name", "fact"), [("guarantee_period", "guarantee_liability"), ("spouse", "couple_debt")])
def test_a_corrected_fact_overrules_the_findings(starter, name, fact):
    assert outcomes(starter, f"{name}-cut-0")[2] == "reject"
    assert outcomes(starter, f"{name}-cut-0", **{fact: True})[2] == "support"
    assert outcomes(starter, f"{name}-near-0", **{fact: False})[2] == "reject"


def test_findings_do_not_decide_for_the_paper_s_model(starter, monkeypatch):
    network = starter.predictor.network
    tables = read(INVENTED["limitation-cut-0"].text())
    decided = starter.score_tables(tables)["claim_predictions"]["p_reject"][0]
    paper = replace(network, config=replace(network.config, claim_features=False))
    monkeypatch.setattr(starter.predictor, "network", paper)
    free = starter.score_tables(tables)["claim_predictions"]["p_reject"][0]
    assert free.as_py() < 0.88 <= decided.as_py()


def test_the_explanation_points_at_the_plea(starter):
    tables = read(INVENTED["limitation-cut-0"].text())
    rows = [row for row in explain(starter, tables) if row["claim_no"] == 1]
    texts = dict(zip(*(tables["utterances"][name].to_pylist() for name in ("utterance_no", "text")), strict=True))
    turns = {texts[row["source_no"]]: row["change"] for row in rows if row["source"] == "utterance"}
    assert next(change for text, change in turns.items() if "时效" in text) > 0.5
    assert abs(turns["现在休庭。"]) < 0.05
    assert next(row["change"] for row in rows if row["label"] == "time_barred") > 0.1
