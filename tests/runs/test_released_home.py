"""A home as format 1's release left it, from invented documents whose files are gone.

It has three corrections, a withdrawal, history, two trained models in use, and a second withdrawal in its queue.
The archive never changes.
"""

import tarfile
from pathlib import Path

import duckdb
import pytest

from flows import engine
from flows.desk.explain import explain
from flows.desk.report import report
from flows.status import status
from tests.running import judgment, rows
from warehouse.schema.catalog import PUBLISHED

CORRECTED, WITHDRAWN, QUEUED = (judgment(number)["JID"] for number in (1, 2, 3))
KEPT_AS_THEY_WERE = {
    "corrections": "subject, plaintiff_no, factor, value, original, corrected_at",
    "prediction_history": "model, item_no, scored_at, model_version, predicted_twd, p_support",
    "factors": "plaintiff_no, relation, claimed_twd, awarded_twd, victim_age, education",
    "injury_factors": "plaintiff_no, claimed_twd, awarded_twd",
    "claims": "claim_no, kind, outcome",
}


@pytest.fixture
def home(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "warehouse/formats/home-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "ljp-home"


def stored(home):
    # By file names, a document's id may have changed; its rows may not.
    return {
        name: set(rows(home, f"SELECT {columns} FROM {name} WHERE doc_id <> ?", QUEUED))
        for name, columns in KEPT_AS_THEY_WERE.items()
    }


def test_it_can_be_read_before_any_run(home):
    for name, table in PUBLISHED.items():
        assert {column for column, *_ in rows(home, f"DESCRIBE {name}")} >= set(table.names)
    assert status(home)["backlog"]["requests"] == 1
    assert "44" in explain(CORRECTED, home)
    assert "Guarantee" in explain("lending", home, lang="en")
    assert status(home)["models"]["damages"]["version"].partition("+")[0] in report(home)


@pytest.mark.usefixtures("prefect_server")
def test_a_run_brings_it_up_to_date_and_loses_nothing(home):
    before, seen = stored(home), status(home)["documents_seen"]
    assert all(before.values())

    assert engine.nightly(home, workers=1).exit_status == 0

    after, now = stored(home), status(home)
    assert {name: before[name] - after[name] for name in before} == {name: set() for name in before}
    assert (now["documents_seen"], any(now["backlog"].values()), now["failures"]) == (seen, False, [])
    assert not any("starter" in now["models"][name]["version"] for name in ("damages", "msjudge"))
    assert rows(home, "SELECT DISTINCT victim_age FROM factors WHERE doc_id = ?", CORRECTED) == [(44,)]
    assert rows(home, "SELECT fact, value FROM fact_predictions WHERE corrected") == [("limitation_of_action", True)]
    assert rows(home, "SELECT doc_id FROM documents WHERE status = 'withdrawn' ORDER BY 1") == sorted(
        [(WITHDRAWN,), (QUEUED,)]
    )
    with duckdb.connect(home / "published/catalog.duckdb", read_only=True) as catalog:
        assert all(catalog.table(name).columns == list(table.names) for name, table in PUBLISHED.items())
