"""From files to a trained model and its evaluation, as a user would."""

import json
import zipfile

import pytest
from typer.testing import CliRunner

from flows import engine, msjudge, training
from flows.cli import app
from ljp_engine.registry import Registry
from tests.mainland.reading import hearing, judgment
from tests.running import rows, using_prefect
from warehouse.schema.mainland import CLAIMS
from warehouse.schema.records import InputError

RECORDS = 220


def record(number):
    settled = number % 3 == 0
    return {
        "court_debate": f"第 {number} 次 开庭\n{'已经 结清' if settled else '尚未 归还'}",
        "roles": ["审", "原"],
        "claims": ["归还 借款"],
        "claims_labels": ["Reject" if settled else "Support"],
        "fact_labels": {"Loan Established": 1, "Repayment Behavior": int(settled)},
        "fact_description": "借款 结清" if settled else "借款 未还",
    }


def run(home, *arguments):
    return CliRunner().invoke(app, [*arguments, "--home", str(home)], catch_exceptions=False)


@pytest.fixture(scope="module")
def home(tmp_path_factory, prefect_url):
    """A release in the authors' layout, and a hearing that was scored before its judgment came."""
    folder = tmp_path_factory.mktemp("msjudge")
    with zipfile.ZipFile(folder / "release.zip", "w") as archive:
        archive.writestr("dataset.json", json.dumps({number: record(number) for number in range(RECORDS)}))
    heard = hearing("原：1、被告归还借款5万元；2、被告支付违约金3000元。")
    decided = judgment(
        "1、被告支付违约金3000元；2、被告归还借款5万元", "一、被告归还原告借款5万元；二、驳回其他诉讼请求。"
    )
    (folder / "hearing.txt").write_text(heard.text, encoding="utf-8")
    (folder / "judgment.txt").write_text(decided.text, encoding="utf-8")
    with using_prefect(prefect_url):
        engine.backfill([folder / "release.zip", folder / "hearing.txt"], folder / "home", workers=1)
        engine.backfill([folder / "judgment.txt"], folder / "home", workers=1)
    return folder / "home"


def test_a_better_model_takes_over_and_is_evaluated_on_its_test_cases(home):
    done = run(home, "train", "msjudge", "--preset", "small", "--epochs", "2", "--hops", "2", "--json")
    trained = json.loads(done.stdout)
    assert "Epoch 2 of 2" in done.stderr
    assert trained["in_use"]
    assert Registry(home / "models").in_use("msjudge").card["details"]["config"]["hops"] == 2

    report = json.loads(run(home, "evaluate", "msjudge", "--json").stdout)
    assert report["model_version"] == trained["model_version"]
    assert report["cases"] == trained["cases"] < RECORDS / 8
    assert report["claims"]["msjudge"] == pytest.approx(trained["claims"]["msjudge"], abs=1e-3)
    assert report["claims"]["msjudge"]["micro_f1"] == 1 > report["claims"]["always_support"]["micro_f1"]


def test_a_model_of_fact_summaries_is_never_put_into_use(home):
    before = Registry(home / "models").in_use("msjudge").version
    options = ("--preset", "small", "--epochs", "1", "--fact-summary", "--without", "roles", "--without", "linear")
    printed = run(home, "train", "msjudge", *options).stdout
    assert "stored but not in use" in printed
    assert "with fact_summary" in printed
    assert Registry(home / "models").in_use("msjudge").version == before


def test_a_home_without_cues_is_evaluated_as_one_with_them(home, monkeypatch):
    expected, published_inputs = msjudge.evaluate(str(home)), training.published_inputs

    def without_cues(*arguments):
        tables = published_inputs(*arguments)
        return tables | {"claims": CLAIMS.from_rows(tables["claims"].drop_columns(["cues", "date_cues"]).to_pylist())}

    monkeypatch.setattr(training, "published_inputs", without_cues)
    assert msjudge.evaluate(home) == expected


def test_forecasts_are_scored_once_the_judgment_is_in(home):
    forecasts = [outcome for (outcome,) in rows(home, "SELECT outcome FROM prediction_history ORDER BY item_no")]
    history = json.loads(run(home, "evaluate", "msjudge", "--json").stdout)["history"]
    assert (history["claims"], history["decided"]) == (2, 2)
    assert history["scores"]["msjudge"]["micro_f1"] == ((forecasts[0] == "support") + (forecasts[1] == "reject")) / 2


def test_an_empty_home_refuses_to_train_and_shows_the_starter_s_own_evaluation(tmp_path):
    with pytest.raises(InputError, match="there are 0"):
        run(tmp_path, "train", "msjudge")
    printed = run(tmp_path, "evaluate", "msjudge").stdout
    assert "the test cases of its training" in printed
    assert "tf_idf" in printed
