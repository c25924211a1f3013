import math
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import torch

from benchmarks.msjudge_baseline import Packed, in_sixteens
from benchmarks.msjudge_speed import as_tables, paper_shaped, untrained_model
from extractors.mainland.cues import with_cues
from ljp_engine import msjudge
from ljp_engine.msjudge import features, lstm, storage
from ljp_engine.msjudge.backend import NumpyBackend
from ljp_engine.msjudge.batch import PASSAGE_WORDS, make_batch
from ljp_engine.msjudge.calibration import Blend, outcome_weights
from ljp_engine.msjudge.config import PAPER
from ljp_engine.msjudge.evaluation import answer
from ljp_engine.msjudge.reading import read_cases
from ljp_engine.registry import Registry
from tests.msjudge import invented
from warehouse.schema.mainland import CLAIMS, FACTS, OUTCOMES
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import LENDING

WORDS = np.array(["借款", "利息", "担保", "归还", "没有", "属实", "银行", "现金", "朋友", "到期"], dtype=object)
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA"))]


def one_case(claims=("归还本金",), turns=("现在开庭",), **columns):
    doc = {"doc_id": "a"}
    return as_tables(
        [doc | {"input_kind": "hearing"} | columns],
        [doc | {"claim_no": no, "text": text} for no, text in enumerate(claims, 1)],
        [doc | {"utterance_no": no, "role": "judge", "text": text} for no, text in enumerate(turns, 1)],
    )


def correction(fact, value):
    return pa.table({"doc_id": ["a", "elsewhere"], "fact": [fact] * 2, "value": [value] * 2})


def rows_of(scored, doc_id):
    return {name: [row for row in table.to_pylist() if row["doc_id"] == doc_id] for name, table in scored.items()}


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("config", [PAPER, replace(invented.TINY, roles=False, hops=1)], ids=["paper", "no-roles"])
def test_scoring_equals_the_packed_baseline_and_the_encoder_of_training(config, device, tmp_path, monkeypatch):
    monkeypatch.setitem(lstm.BLOCK, device, (64, 1000))
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    cases = read_cases(*paper_shaped(4, WORDS)) + read_cases(*one_case(turns=["借款利息" * 200]))
    cases += read_cases(*invented.tables(invented.by_other_claim, 14))
    predictor = msjudge.load(untrained_model(cases, config, tmp_path), device).predictor
    baseline, scorer = Packed(predictor.network, device), predictor.torch_scorer

    def probabilities(part, scorer):
        batch = make_batch(part, predictor.vocabulary, ())
        return predictor.predict_batch(part, batch, np.full((len(part), len(FACTS)), np.nan), scorer).probabilities

    expected = np.concatenate([probabilities(part, baseline) for part in in_sixteens(cases)])
    assert np.ptp(expected, axis=0).max() > 0.05
    assert np.abs(probabilities(cases, scorer) - expected).max() < 1e-5
    assert np.abs(answer(predictor, cases[:1]).probabilities - expected[: len(cases[0].claims)]).max() < 1e-5

    batch = make_batch(cases[3:], predictor.vocabulary, ())
    monkeypatch.delattr(Packed, "_bilstm")
    torch.testing.assert_close(scorer.encode(batch), baseline.encode(batch), atol=1e-5, rtol=0)


@pytest.mark.parametrize(
    "without", [None, "roles", "utterance_memory", "fact_memory", "self_attention", "fact_task", "claim_features"]
)
def test_numpy_and_pytorch_give_the_same_tables(without, tmp_path, monkeypatch):
    config = replace(invented.TINY, **{"claim_features": True} | ({without: False} if without else {}))
    crowd = [pa.concat_tables(pair) for pair in zip(paper_shaped(3, WORDS), one_case(claims=[]), strict=True)]
    model = msjudge.load(untrained_model(read_cases(*crowd), config, tmp_path))
    inputs = crowd, one_case(claims=[]), one_case(claims=["", "本金"], turns=[])
    with_numpy = [model.score(*tables) for tables in inputs]
    assert "torch_scorer" not in vars(model.predictor)
    model.predictor.numpy_scorer = model.predictor.torch_scorer
    for tables, expected in zip(inputs, with_numpy, strict=True):
        for name, table in model.score(*tables).items():
            for column in table.schema:
                found, wanted = table[column.name].to_pylist(), expected[name][column.name].to_pylist()
                assert found == (pytest.approx(wanted, abs=2e-5) if column.type == pa.float64() else wanted)


def test_the_starter_scores_and_explains_without_the_heavy_libraries():
    code = """
import sys
from benchmarks.lending_cases import invent
from tests.lending.judging import read
from flows.msjudge import explain, msjudge
from ljp_engine.msjudge import predictor
from ljp_engine.registry import STARTERS
predictor._NUMPY_UP_TO_WORDS = 0
assert explain(msjudge.load(STARTERS / "msjudge"), read(invent(1)["limitation-cut-0"].text()))
assert not {"torch", "jieba", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_a_case_scores_the_same_alone_and_among_larger_ones(model):
    alone = one_case(claims=["归还本金", "计算利息"], turns=["多年无人催讨", "现在开庭"])
    crowd = [pa.concat_tables(pair) for pair in zip(paper_shaped(12, WORDS), alone, strict=True)]
    assert rows_of(model.score(*crowd), "a") == rows_of(model.score(*alone), "a")


def test_a_row_s_product_is_the_same_to_the_last_bit_wherever_it_stands():
    random = np.random.default_rng(0)
    rows, matrix = (random.uniform(-1, 1, shape).astype(np.float32) for shape in ((100, 48), (48, 96)))
    together = NumpyBackend().product(rows, matrix)
    np.testing.assert_array_equal(together, np.vstack([NumpyBackend().product(row[None], matrix) for row in rows]))
    np.testing.assert_allclose(together, rows @ matrix, atol=1e-5)


def test_the_stored_model_is_the_trained_one(trained, model):
    stored, fresh = (answer(each.predictor, trained.split.test) for each in (model, trained))
    np.testing.assert_allclose(stored.probabilities, fresh.probabilities, atol=1e-5)
    np.testing.assert_allclose(stored.facts, fresh.facts, atol=1e-5)


def test_tables_follow_their_schemas_and_keys(model):
    scored = model.score(*invented.tables(invented.by_other_claim, 5))
    for table in LENDING.outputs:
        assert scored[table.name].schema == table.arrow
        assert len(scored[table.name].group_by(list(table.key)).aggregate([])) == len(scored[table.name])
        if "model_version" in table.names:
            assert set(scored[table.name]["model_version"].to_pylist()) <= {model.info.model_version}
    assert (len(scored["claim_predictions"]), len(scored["fact_predictions"])) == (10, 50)
    for row in scored["claim_predictions"].to_pylist():
        assert math.isclose(sum(row[f"p_{outcome}"] for outcome in OUTCOMES), 1, abs_tol=1e-6)
        assert row["outcome"] == max(OUTCOMES, key=lambda outcome: row[f"p_{outcome}"])


def test_what_the_court_decided_is_no_input(model):
    decided = {"fact_summary": "多年无人催讨", "decided_on": date(2021, 1, 1), "principal_awarded_cny": 1}
    cases, claims, utterances = one_case(**decided, **dict.fromkeys(FACTS, True))
    claims = CLAIMS.from_rows([row | {"outcome": "reject"} for row in claims.to_pylist()])
    assert model.score(cases, claims, utterances) == model.score(*one_case())


@pytest.mark.parametrize(
    ("tables", "claims"),
    [
        (one_case(turns=[]), 1),
        (one_case(claims=[]), 0),
        (one_case(claims=["", None], turns=["。", None]), 2),
        (tuple(table.slice(0, 0) for table in one_case()), 0),
    ],
    ids=["no debate", "no claims", "no words", "no cases"],
)
def test_missing_parts(model, tables, claims):
    scored = model.score(*tables)
    assert len(scored["claim_predictions"]) == claims
    assert all(math.isfinite(p) for p in scored["claim_predictions"]["p_support"].to_pylist())
    assert 0 not in scored["claim_importance"]["source_no"].to_pylist()


def test_costs_get_no_prediction(model):
    cases, claims, utterances = one_case(claims=["负担诉讼费", "归还本金"])
    first, second = claims.to_pylist()
    scored = model.score(cases, CLAIMS.from_rows([first | {"kind": "costs"}, second]), utterances)
    assert scored["claim_predictions"]["claim_no"].to_pylist() == [2]
    assert [row["source_no"] for row in scored["claim_importance"].to_pylist() if row["source"] == "claim"] == [2]


def test_words_past_the_limit_of_an_utterance_are_read(model):
    barred, timely = (one_case(turns=["开庭，" * PASSAGE_WORDS + end]) for end in ("多年无人催讨", "上月收到通知"))
    first, second = (model.score(*tables) for tables in (barred, timely))
    assert first["claim_predictions"]["p_reject"][0].as_py() > second["claim_predictions"]["p_reject"][0].as_py()
    weights = [
        (r["source_no"], r["weight"]) for r in first["claim_importance"].to_pylist() if r["source"] == "utterance"
    ]
    assert weights == [(1, 1.0)]


def test_a_corrected_fact_changes_the_claims_and_keeps_the_model_s_probability(model):
    barred, timely = (model.score(*one_case(), correction("limitation_of_action", value)) for value in (True, False))
    assert [each["claim_predictions"]["outcome"][0].as_py() for each in (barred, timely)] == ["reject", "support"]
    assert barred["claim_predictions"]["facts_corrected"].to_pylist() == [1]
    assert barred["fact_predictions"]["probability"] == timely["fact_predictions"]["probability"]
    corrected = [(row["fact"], row["value"]) for row in barred["fact_predictions"].to_pylist() if row["corrected"]]
    assert corrected == [("limitation_of_action", True)]


@pytest.mark.parametrize(("table", "column"), [(0, "plaintiff_cues"), (0, "defence_cues"), (1, "cues")])
def test_rows_whose_cues_were_never_read_are_refused_until_they_are(model, table, column):
    tables = list(one_case(["支付利息"]))
    tables[table] = tables[table].drop_columns(column)
    with pytest.raises(InputError, match="cues of a were never read"):
        model.score(*tables)
    named = dict(zip(("cases", "claims", "utterances"), tables, strict=True))
    assert model.score_tables(with_cues(named)) == model.score(*one_case(["支付利息"]))


def test_a_stored_model_picks_its_features_by_name(model, monkeypatch):
    tables = one_case(["支付利息"])
    expected, named_features = model.score(*tables), features.named_features
    monkeypatch.setattr(storage, "FEATURES", ("later", *reversed(features.FEATURES)))
    monkeypatch.setattr(
        features,
        "named_features",
        lambda cases: {"later": np.ones(1), **dict(reversed(named_features(cases).items()))},
    )
    assert msjudge.load(model.info.path, "cpu").score(*tables) == expected
    monkeypatch.setattr(storage, "FEATURES", features.FEATURES[1:])
    with pytest.raises(InputError, match="this release lacks: note"):
        msjudge.load(model.info.path, "cpu")


def test_class_balancing_names_a_rare_outcome_sooner(model):
    balanced = replace(model.predictor, outcome_weights=outcome_weights(np.repeat([0, 1, 2], [10, 30, 60]), 1))
    assert balanced.decide(np.array([[0.3, 0.2, 0.5], [0.05, 0.2, 0.75]])).tolist() == [0, 2]


def test_the_starter_follows_the_law_s_plainest_rules(tmp_path):
    starter = msjudge.load(Registry(tmp_path).in_use("msjudge").path, "cpu")

    def predict(rate, corrected=None):
        cases, claims, utterances = one_case([f"被告按年利率{rate}%支付利息"], pending_on=date(2018, 5, 1))
        claims = CLAIMS.from_rows([claims.to_pylist()[0] | {"kind": "interest", "annual_rate_pct": rate}])
        return starter.score(cases, claims, utterances, corrected)["claim_predictions"].to_pylist()[0]

    assert predict(48)["p_support"] < predict(6)["p_support"] - 0.1
    assert predict(6, correction("loan_established", True))["outcome"] != "reject"
    assert predict(6, correction("loan_established", False))["outcome"] == "reject"
    assert predict(6, correction("limitation_of_action", True))["outcome"] == "reject"
    assert not predict(6)["trained_on_input_kind"]
    assert sum(file.stat().st_size for file in starter.info.path.iterdir()) < 15e6


def test_an_unknown_fact_is_refused(model):
    with pytest.raises(InputError, match="no fact 'weather'"):
        model.score(*one_case(), correction("weather", True))


def test_bands(model):
    bands = {0.71: "certain", 0.7: "likely", 0.56: "likely", 0.55: "uncertain", 0.45: "uncertain", 0.44: "unlikely"}
    constant = [Blend(np.zeros(2), np.log([1 - probability, probability])) for probability in bands]
    predictor = replace(model.predictor, fact_blends=constant + [None] * 4)
    rows = replace(model, predictor=predictor).score(*one_case())["fact_predictions"].to_pylist()
    assert {row["probability"]: row["band"] for row in rows[:6]} == bands


def test_a_fact_that_was_never_labelled_has_no_probability(model):
    (row,) = (row for row in model.score(*one_case())["fact_predictions"].to_pylist() if row["fact"] == "couple_debt")
    assert (row["probability"], row["band"], row["value"]) == (None, None, None)


def test_importance_is_ranked_and_adds_up_unless_it_is_cut(model):
    def weights(turns):
        by_source = defaultdict(list)
        for row in model.score(*one_case(["归还本金", "计算利息"], turns))["claim_importance"].to_pylist():
            if row["claim_no"] == 1:
                by_source[row["source"]].append(row)
        return by_source

    short = weights(["现在开庭", "多年无人催讨"])
    for source, count in (("utterance", 2), ("fact", 10), ("claim", 2)):
        shares = [row["weight"] for row in short[source]]
        assert [row["rank"] for row in short[source]] == list(range(1, count + 1))
        assert shares == sorted(shares, reverse=True)
        assert math.isclose(sum(shares), 1, abs_tol=1e-3)
    assert short["word"]
    assert all(row["label"] in "现在开庭多年无人催讨" for row in short["word"])
    assert {row["label"] for row in short["claim_word"]} == {"归还", "本金"}
    assert len(weights(["现在开庭"] * 50)["utterance"]) == 20


@pytest.mark.parametrize(
    ("columns", "flags"),
    [
        ({"pending_on": date(2019, 3, 1)}, (True, True)),
        ({"pending_on": date(2012, 3, 1)}, (True, False)),
        ({"pending_on": date(2021, 3, 1), "input_kind": "pleadings"}, (False, False)),
        ({}, (True, None)),
    ],
)
def test_a_prediction_says_whether_the_model_knows_such_cases(model, columns, flags):
    (row,) = model.score(*one_case(**columns))["claim_predictions"].to_pylist()
    assert (row["trained_on_input_kind"], row["trained_on_period"]) == flags


def test_training_and_validation_cases_are_marked(model):
    for case_id, seen in (("case-0-1", True), ("case-1-1", True), ("case-2-1", False)):
        assert model.score(*one_case(case_id=case_id))["claim_predictions"]["in_training"].to_pylist() == [seen]
