from pathlib import Path

import pytest

from flows import engine, suits
from flows.status import status
from ljp_engine.registry import Draft, Registry
from tests.running import judgment, rows, write_zip
from tests.runs.toy_suit import DOG_BITE
from warehouse.schema.catalog import CATALOG


def test_every_suit_of_the_schema_is_in_the_list():
    assert {suit.tables.name for suit in suits.SUITS} == {suit.name for suit in CATALOG.suits}


@pytest.mark.usefixtures("prefect_server")
def test_a_new_suit_joins_a_home_and_goes_from_backfill_to_published_tables(tmp_path, monkeypatch):
    home, archive = tmp_path / "home", tmp_path / "archive"
    write_zip(archive / "deaths.zip", [judgment(1)])
    (archive / "decided.txt").write_text("原告遭犬咬傷，請求8000元。本院判准1000元。", encoding="utf-8")
    (archive / "open.txt").write_text("原告遭犬咬傷，請求6000元。", encoding="utf-8")
    engine.backfill([archive], home, workers=1)

    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))  # for the workers
    monkeypatch.setattr(suits, "SUITS", (*suits.SUITS, DOG_BITE))
    registry = Registry(home / "models")
    registry.use("half", registry.add(Draft("half", lambda _: None, [], "", {}, "half of the claim")).version)
    engine.backfill([archive], home, workers=1)

    sql = "SELECT doc_id, awarded_twd, predicted_twd FROM bites JOIN bite_predictions USING (doc_id) ORDER BY 1"
    assert rows(home, sql) == [("decided", 1000, 4000), ("open", None, 3000)]
    assert rows(home, "SELECT doc_id, model, predicted_twd FROM prediction_history") == [("open", "half", 3000)]
    assert {name: model["scored"] for name, model in status(home)["models"].items() if model["rows"]} == {
        "damages": 3,
        "order": 3,
        "half": 2,
    }
