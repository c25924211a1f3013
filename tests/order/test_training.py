from collections import Counter

import pyarrow as pa
import pytest

from flows.cli.damages_tables import print_order_evaluation
from ljp_engine.order import evaluation, importance, load, training
from ljp_engine.order.training import Training, sample_of
from ljp_engine.registry import STARTERS, Registry
from tests.damages.invented import changed
from tests.order.invented import accounts
from warehouse.schema.records import InputError


@pytest.fixture(scope="module")
def trained():
    return Training(sample_of(accounts(150)))


@pytest.fixture(scope="module")
def model(trained, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(importance, "REPEATS", 1)
        return load(Registry(tmp_path_factory.mktemp("models")).add(trained.draft()).path)


def test_it_learns_the_invented_rule_and_is_calibrated_on_new_cases(model, capsys):
    report = evaluation.of_stored(model, sample_of(accounts(1000, seed=1)).rows)
    ours, told = (report["models"][view] for view in ("model", "fault_given"))
    assert told["mae_reduction"]["value"] > ours["mae_reduction"]["value"] > 0.15
    assert 0.73 < ours["coverage"]["value"] < 0.9 and 0.93 < ours["sum_ratio"]["value"] < 1.07
    assert "fault_pleaded" in model.importance()["factor"].to_pylist()[:5]
    print_order_evaluation(model.info.card["evaluation"] | {"in_use": report})
    assert "of the prayer" in capsys.readouterr().out


def test_a_model_that_saw_no_death_still_answers_for_one(model):
    rows = changed(accounts(3, seed=1)["accounts"], harm="death", funeral_claimed_twd=200_000)
    assert all(model.score_tables({"accounts": rows})["account_predictions"]["expected_twd"].to_pylist())


def test_a_trial_counts_only_cases_new_to_the_model_in_use(trained, model):
    assert trained.trial(model).cases == 0
    trial = trained.trial(load(STARTERS / "order"))
    assert trial.cases == 150 and trial.passed


def test_open_flagged_and_too_few_cases_do_not_train():
    parts = accounts(30), accounts(40, seed=1), accounts(40, seed=2)
    decided, undecided, flagged = (part["accounts"] for part in parts)
    rows = pa.concat_tables([decided, changed(undecided, status="open"), changed(flagged, review="check")])
    with pytest.raises(InputError, match=r"(?s)at least 50 cases.*in 110 cases.*in 70 cases.*in 30 cases"):
        Training(sample_of({"accounts": rows})).draft()


def test_a_large_warehouse_is_sampled_by_case_and_mostly_from_its_latest_years(monkeypatch):
    monkeypatch.setattr(training, "MAX_CASES", 50)
    years = [changed(accounts(30, seed=year)["accounts"], year=year) for year in range(2016, 2026)]
    sample = sample_of({"accounts": pa.concat_tables(years)})
    counts = Counter(sample.rows["year"].to_pylist())
    assert sample.steps[-1] == ("the newest 40 cases, and 10 others at random", 50, 50)
    assert counts[2025] == 30 and counts[2024] >= 10 and min(counts) < 2020
