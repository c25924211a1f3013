import pickle
import subprocess
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
import torch
from scipy.special import softmax
from sklearn.model_selection import train_test_split

from benchmarks.lending_cases import invent
from ljp_engine.lending.assessment import assess
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.msjudge import fitting
from ljp_engine.msjudge.calibration import Blend
from ljp_engine.msjudge.cases import UNLABELLED
from ljp_engine.msjudge.config import PAPER, SMALL, WIDE, preset
from ljp_engine.msjudge.evaluation import answer, evaluate
from ljp_engine.msjudge.law import law_features
from ljp_engine.msjudge.metrics import outcome_scores, probability_scores
from ljp_engine.msjudge.reading import read_cases, read_decided
from ljp_engine.msjudge.scope import Scope
from ljp_engine.msjudge.splits import Split, split_cases
from ljp_engine.msjudge.trainer import MsjudgeTrainer
from ljp_engine.msjudge.training import train
from ljp_engine.msjudge.trial import trial
from tests.lending.judging import read
from tests.msjudge import invented
from warehouse.schema.records import InputError

QUICK = replace(invented.TINY, epochs=2, dropout=0.2, batch_size=40)


class Interrupted(Exception):
    pass


def interrupt_at(start):
    def progress(line):
        if line.startswith(start):
            raise Interrupted

    return progress


def with_outcome(case, outcome):
    return replace(case, claims=[claim._replace(outcome=outcome) for claim in case.claims])


def test_a_run_resumed_within_an_epoch_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "REPORT_SECONDS", 0)
    split, lines = invented.split(invented.by_fact, train=120), []
    with pytest.raises(Interrupted):
        train(split, QUICK, "cpu", tmp_path, interrupt_at("Epoch 2: batch 1"))
    resumed, unbroken = train(split, QUICK, "cpu", tmp_path, lines.append), train(split, QUICK, "cpu")
    assert "Resuming from a checkpoint after 4 batches" in lines
    assert resumed.validation_scores == unbroken.validation_scores
    weights = [run.predictor.network.arrays for run in (resumed, unbroken)]
    torch.testing.assert_close(*weights, atol=0, rtol=0)
    assert not list(tmp_path.iterdir())


def test_a_checkpoint_serves_only_its_own_settings_and_a_damaged_one_is_named(tmp_path):
    split, lines = invented.split(invented.by_fact, train=40), []
    with pytest.raises(Interrupted):
        train(split, QUICK, "cpu", tmp_path, interrupt_at("Epoch 1 of"))
    train(split, replace(QUICK, hops=1), "cpu", tmp_path, lines.append)
    assert not any(line.startswith("Resuming") for line in lines)
    (checkpoint,) = tmp_path.iterdir()
    checkpoint.write_bytes(checkpoint.read_bytes()[:100])
    with pytest.raises(InputError, match=f"{checkpoint.name} is damaged"):
        train(split, QUICK, "cpu", tmp_path)


def test_a_checkpoint_s_name_does_not_depend_on_the_order_of_a_set():
    [lawsuit] = read_lawsuits(read(invent(1)["limitation-cut-0"].text()))
    names = list(law_features(assess(lawsuit))[0])
    assert len(names) > 2
    assert names == sorted(names)


def test_a_trial_counts_recent_cases_and_needs_a_lead_beyond_chance(trained, model):
    def tried(new, rival, year):
        tables = invented.tables(invented.by_fact, 60, seed=9, pending_on=date(year, 6, 1))
        named = dict(zip(("cases", "claims", "utterances"), tables, strict=True))
        return trial(new, read_decided(named), rival, named)

    def leaning(*weights):
        return replace(model.predictor, outcome_weights=np.ones(3), outcome_blend=Blend(np.zeros(2), np.log(weights)))

    assert not tried(trained.predictor, model, 2018).passed
    won = tried(trained.predictor, replace(model, predictor=leaning(1, 1, 2), scope=Scope({}, {})), 2018)
    assert (won.passed, won.cases, won.since) == (True, 60, 2016)
    assert 0 < won.chance < won.old_loss - won.new_loss
    assert tried(trained.predictor, model, 2015).cases == 0


def test_training_stops_when_validation_no_longer_gains():
    config = replace(QUICK, epochs=9, patience=2, learning_rate=0.0)
    assert len(train(invented.split(invented.by_fact, train=40), config, "cpu").validation_scores) == 3


def test_missing_labels_teach_nothing():
    split = invented.split(invented.by_role, train=360)
    masked = [with_outcome(case, UNLABELLED) if index % 2 else case for index, case in enumerate(split.train)]
    predictor = train(split._replace(train=masked), invented.TINY, "cpu").predictor
    assert evaluate(predictor, split.test, [])["claims"]["msjudge"]["micro_f1"] > 0.95


def test_a_fact_with_one_answer_and_many_gaps_is_not_learned():
    split = invented.split(invented.by_fact, train=40)
    only_false = [replace(case, facts=tuple(None if fact else fact for fact in case.facts)) for case in split.train]
    assert train(split._replace(train=only_false), QUICK, "cpu").predictor.fact_blends == [None] * 10


def test_too_few_cases_or_one_outcome_are_refused():
    with pytest.raises(InputError, match=r"needs 100 cases .* there are 60"):
        train(split_cases(read_cases(*invented.tables(invented.by_role, 60))), QUICK)
    supported = Split(*([with_outcome(case, 2) for case in part] for part in invented.split(invented.by_role)))
    with pytest.raises(InputError, match="Every training claim has the outcome support"):
        train(supported, QUICK)


@pytest.mark.parametrize("wrong", [{"hops": 0}, {"hops": 7}, {"epochs": 0}, {"balance": 2}])
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        replace(PAPER, **wrong)


def test_the_trainer_is_a_light_value_that_refuses_wrong_options():
    trainer = MsjudgeTrainer("small", (("hops", 2),))
    assert {pickle.loads(pickle.dumps(trainer))} == {trainer}
    for wrong in ({"preset": "huge"}, {"device": "abacus"}, {"settings": (("hops", 0),)}):
        with pytest.raises(InputError):
            MsjudgeTrainer(**wrong)
    code = "import sys, ljp_engine.msjudge.trainer as t; t.MsjudgeTrainer(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pyarrow", "torch"} & set(loaded)


def test_the_automatic_preset():
    assert [preset("auto", *counts) for counts in ((900, 0), (50_000, 0), (900, 800))] == [SMALL, WIDE, PAPER]


def test_the_release_is_split_as_by_its_authors_even_with_records_dropped():
    cases = read_cases(*invented.tables(invented.by_role, 200))
    records = [replace(case, record_no=number) for number, case in enumerate(cases, 1)]
    train_part, rest = train_test_split(records, test_size=0.2, random_state=2019)
    test_part, validation_part = train_test_split(rest, test_size=0.5, random_state=2019)
    found = split_cases([case for case in records if case.record_no != 77])
    for part, expected in zip(found, (train_part, validation_part, test_part), strict=True):
        assert {case.record_no for case in part} == {case.record_no for case in expected} - {77}


def test_other_cases_keep_their_side_as_the_corpus_grows():
    cases = read_cases(*invented.tables(invented.by_role, 300))
    for few, many in zip(split_cases(cases[:150]), split_cases(cases), strict=True):
        assert few
        assert few == many[: len(few)]


def test_the_fact_summary_replaces_the_debate():
    (case,) = read_cases(*invented.tables(invented.by_role, 1, fact_summary="借款属实"), fact_summary=True)
    assert (case.input_kind, [utterance.words for utterance in case.utterances]) == ("fact_summary", [("借款", "属实")])


def test_the_new_cap_on_interest_starts_a_new_period():
    old = read_cases(*invented.tables(invented.by_role, 60, pending_on=date(2020, 8, 19)))
    assert Scope.of(old).has_period(old[0])
    assert not Scope.of(old).has_period(replace(old[0], factors={"pending_on": date(2020, 8, 20)}))


def test_blending_mends_an_overconfident_member_and_ignores_a_useless_one():
    random = np.random.default_rng(0)
    truth = random.normal(size=(4000, 3))
    labels = (truth + random.gumbel(size=truth.shape)).argmax(axis=1)
    members = np.stack([4 * truth + [2, 0, 0], random.normal(size=truth.shape)])
    assert probability_scores(labels, softmax(members[0], axis=1))["calibration_error"] > 0.1
    assert np.abs(Blend.fit(members, labels, (0.5, 0.5))(members) - softmax(truth, axis=1)).mean() < 0.02


def test_always_support_scores_as_reported_for_the_release():
    labels = np.repeat([0, 1, 2, UNLABELLED], [10, 26, 109, 50])
    scores = outcome_scores(labels, np.full_like(labels, 2))
    assert (round(scores["micro_f1"], 2), round(scores["macro_f1"], 3)) == (0.75, 0.286)


def test_evaluation_sets_the_model_beside_its_members_and_the_baselines(trained):
    report = evaluate(trained.predictor, trained.split.test, trained.split.train)
    claims = report["claims"]
    assert set(claims) == {"msjudge", "network_alone", "linear_alone", "always_support", "tf_idf"}
    assert min(claims["msjudge"]["micro_f1"], claims["tf_idf"]["micro_f1"]) > claims["always_support"]["micro_f1"]
    assert report["macro_f1_interval"][0] < claims["msjudge"]["macro_f1"] < report["macro_f1_interval"][1]
    assert report["facts"]["limitation_of_action"]["tf_idf"]["macro_f1"] > 0.6
    assert "couple_debt" not in report["facts"]
    assert "cross-validated" in evaluate(trained.predictor, trained.split.test, [])["tf_idf"]
    assert "tf_idf" not in evaluate(trained.predictor, trained.split.test[:3], [])["claims"]


def test_probabilities_are_even_where_the_debate_is_silent(trained):
    silent = [case for case in trained.split.test if invented.is_silent(case)]
    assert abs(answer(trained.predictor, silent).probabilities[:, 0].mean() - 0.5) < 0.15
