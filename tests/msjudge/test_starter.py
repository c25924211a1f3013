import pytest

from benchmarks.keys import DATA
from flows.extract import extract_tables
from ljp_engine import msjudge
from ljp_engine.msjudge.cases import fact_labels, outcome_labels
from ljp_engine.msjudge.evaluation import answer
from ljp_engine.msjudge.metrics import fact_scores, outcome_scores, probability_scores
from ljp_engine.registry import STARTERS


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the real judgments")
def test_the_starter_keeps_its_accuracy_on_cases_that_it_never_saw():
    starter = msjudge.load(STARTERS / "msjudge", "cpu")
    tables = extract_tables([DATA / "mainland/lending.csv"])
    seen = starter.info.trained_on(tables["cases"]["case_id"].to_pylist())
    cases = starter.read_decided({**tables, "cases": tables["cases"].filter([not was for was in seen])})
    answers, labels = answer(starter.predictor, cases), outcome_labels(cases)
    scores = outcome_scores(labels, answers.outcomes["msjudge"]) | probability_scores(labels, answers.probabilities)
    scores["facts"] = fact_scores(fact_labels(cases), answers.facts)["f1"]
    assert len(cases) > 100
    assert scores["macro_f1"] > 0.54
    assert scores["micro_f1"] > 0.65
    assert scores["log_loss"] < 0.69
    assert scores["facts"] > 0.74
