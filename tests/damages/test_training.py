import json

import numpy as np
import pyarrow as pa
import pytest
from typer.testing import CliRunner

from flows import damages
from flows.cli import app
from flows.errors import UsageError
from ljp_engine.damages import evaluation, load
from ljp_engine.damages.arrays import awards
from ljp_engine.damages.crossfit import CrossFit
from ljp_engine.damages.factor_sets import DEATH
from ljp_engine.damages.learners import fit_paper_forest
from ljp_engine.damages.sample import Sample, case_folds
from ljp_engine.damages.training import Training
from ljp_engine.metrics import r2
from ljp_engine.registry import Registry
from tests.damages.invented import changed, deaths, write_csv
from warehouse.schema.records import InputError


def ljp(home, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--home", str(home)], catch_exceptions=False).stdout


def test_a_case_lies_in_one_fold_whatever_the_order():
    rows = deaths(50)
    folds = set(zip(rows["case_id"].to_pylist(), case_folds(rows), strict=True))
    assert len(folds) == 50
    backwards = rows.take(np.arange(rows.num_rows)[::-1])
    assert set(zip(backwards["case_id"].to_pylist(), case_folds(backwards), strict=True)) == folds


def test_awards_that_only_relatives_share_cannot_be_predicted():
    rows, random = deaths(80).to_pylist(), np.random.default_rng(0)
    by_case = {row["case_id"]: int(random.integers(100_000, 900_000)) for row in rows}
    table = DEATH.table.from_rows([row | {"awarded_twd": by_case[row["case_id"]]} for row in rows])
    assert r2(awards(table), CrossFit(DEATH, fit_paper_forest, table).uncapped) < 0.05


def test_the_card_holds_both_splits_with_baselines_and_intervals(death_model):
    report = death_model.info.card["evaluation"]
    assert report["by_time"]["from_year"] == 2025
    assert report["by_time"]["cases"] + report["by_time"]["training_cases"] == 250
    for split in (report["by_case"], report["by_time"]):
        mae = {name: scores["mae_twd"] for name, scores in split["models"].items()}
        assert all(figure["low"] < figure["value"] < figure["high"] for figure in mae.values())
        assert mae["model"]["value"] < mae["claim_only"]["value"] < mae["median"]["value"]
        assert split["mae_reduction"]["paper_forest"]["value"] == pytest.approx(
            1 - mae["model"]["value"] / mae["paper_forest"]["value"], abs=1e-4
        )


def test_a_stored_model_is_never_scored_on_its_training_cases(death_model):
    assert "unavailable" in evaluation.of_stored(death_model, deaths(250))
    assert evaluation.of_stored(death_model, pa.concat_tables([deaths(250), deaths(25, seed=1)]))["cases"] == 25


def test_too_few_cases_are_refused_with_the_number_needed():
    rows = pa.concat_tables([deaths(49), changed(deaths(10, seed=1), status="open"), changed(deaths(5, 2), review="x")])
    with pytest.raises(
        InputError, match=r"(?s)at least 50 cases, and there are 49.*in 64 cases.*in 54 cases.*in 49 cases"
    ):
        Training(DEATH, Sample.of(rows)).draft()


def test_the_trial_counts_new_cases_outside_the_sample_too(death_model):
    narrow = changed(deaths(50, seed=1, level=0.65), year=2025)
    training = Training(DEATH, Sample.of(narrow))
    assert training.trial(death_model, narrow).passed
    trial = training.trial(
        death_model, pa.concat_tables([narrow, deaths(250), changed(deaths(200, seed=2), year=2023)])
    )
    assert (trial.cases, trial.passed) == (250, False)


def test_only_recent_cases_count_so_old_ones_cannot_unseat_a_model(death_model):
    old = changed(deaths(50, seed=1, level=0.5), year=2005)
    training = Training(DEATH, Sample.of(old))
    assert str(training.trial(death_model, old)).startswith("only 0 cases of 2023 or later are new")
    trial = training.trial(death_model, pa.concat_tables([old, changed(deaths(30, seed=2), year=2024)]))
    assert (trial.cases, trial.passed) == (30, False)
    assert "no better" in str(trial) and "which is too few" in str(trial)


def test_training_promotes_a_better_model_and_the_user_can_go_back(tmp_path):
    rows = deaths(55, level=0.6).to_pylist()
    table, registry = write_csv(tmp_path / "own.csv", rows), Registry(tmp_path / "models")
    assert "is now in use" in ljp(tmp_path, "train", "damages", "--table", table)
    own = registry.in_use("damages").version
    assert f"* {own}" in ljp(tmp_path, "models", "list")
    write_csv(table, rows[::-1])
    assert f"{own} stays in use" in ljp(tmp_path, "train", "damages", "--table", table)

    forest = json.loads(ljp(tmp_path, "train", "damages", "--table", table, "--method", "paper-forest", "--json"))
    assert (forest["in_use"], forest["trial"]["cases"]) == (False, 0)
    ljp(tmp_path, "models", "use", "damages", forest["version"])
    predictions, contributions = load(registry.in_use("damages").path).score(deaths(2, seed=1)).values()
    assert sum(contributions["contribution_twd"].to_pylist()) == sum(predictions["predicted_twd"].to_pylist())
    assert own in ljp(tmp_path, "models", "rollback", "damages")


@pytest.mark.parametrize(("claims", "awards"), [(1, 0.01), (0.01, 0.01), (10, 10)])
def test_a_table_in_the_wrong_unit_is_never_put_into_use(tmp_path, claims, awards):
    rows = [
        {"case_id": row["case_id"], "victim_age": row["victim_age"]}
        | {"claimed_twd": int(row["claimed_twd"] * claims), "awarded_twd": int(row["awarded_twd"] * awards)}
        for row in deaths(50).to_pylist()
    ]
    trained = damages.train(tmp_path, "damages", table=write_csv(tmp_path / "own.csv", rows))
    assert trained.trial.new_loss < trained.trial.old_loss
    assert not trained.in_use and "median sum granted" in str(trained.trial)


def test_where_gives_a_count_after_each_condition(tmp_path):
    rows = deaths(70).to_pylist()
    table = write_csv(tmp_path / "own.csv", rows)
    where = ("--where", "court LIKE 'T%'", "--where", "year < 2025")
    report = json.loads(ljp(tmp_path, "evaluate", "damages", "--table", table, *where, "--json"))
    counts = {step["kept"]: step["plaintiffs"] for step in report["sample"]}
    assert counts["court LIKE 'T%'"] == sum(row["court"][0] == "T" for row in rows)
    assert counts["year < 2025"] == sum(row["court"][0] == "T" and row["year"] < 2025 for row in rows)
    assert report["in_use"]["plaintiffs"] == counts["year < 2025"]


@pytest.mark.parametrize("condition", ["nothing = 1", "year +", "year", "true; SELECT 1", ""])
def test_a_bad_condition_is_wrong_usage(tmp_path, condition):
    with pytest.raises(UsageError, match="--where"):
        damages.evaluate(str(tmp_path), "injury", where=[condition])
