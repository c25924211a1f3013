"""Damage to one of a home's files never spreads, and there is a way back."""

import shutil

import pytest

from flows import engine
from flows.status import status
from tests.running import judgment, rows, tables, using_prefect, write_zip
from warehouse.schema.records import InputError

pytestmark = pytest.mark.usefixtures("prefect_server")
FIRST = judgment(1)["JID"]


@pytest.fixture(scope="module")
def sound(tmp_path_factory, prefect_url):
    home = tmp_path_factory.mktemp("sound")
    write_zip(home / "inbox/a.zip", map(judgment, (1, 2, 3)))
    with using_prefect(prefect_url):
        engine.backfill([home / "inbox"], home, workers=1)
    return home


@pytest.fixture
def home(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "home")


def cut(path):
    path.write_bytes(path.read_bytes()[:200])


@pytest.mark.parametrize(("damage", "cause"), [(lambda path: path.unlink(), "is missing"), (cut, "cannot be opened")])
def test_without_its_warehouse_a_run_refuses_and_removes_nothing(home, sound, damage, cause):
    damage(home / "warehouse.duckdb")
    with pytest.raises(InputError, match=f"(?s)warehouse.duckdb {cause}.*backup"):
        engine.nightly(home)
    assert (len(list(home.glob("texts/*.parquet"))), tables(home)) == (1, tables(sound))


def test_a_warehouse_from_an_older_backup_is_refused(home, sound):
    engine.retry(home)
    shutil.copy(sound / "warehouse.duckdb", home)
    with pytest.raises(InputError, match="ends at run 1, but run 2 is published"):
        engine.retry(home)


def test_with_a_shard_cut_a_withdrawal_succeeds_the_loss_is_told_and_reloading_mends_it(home):
    [shard] = home.glob("texts/*")
    cut(shard)
    summary = engine.withdraw([FIRST], home)
    assert (summary.exit_status, shard.name in str(summary), list(home.glob("texts/*"))) == (0, True, [])
    assert rows(home, "SELECT count(DISTINCT doc_id), bool_or(doc_id = ?) FROM solatium", FIRST) == [(2, False)]
    assert [failure["status"] for failure in status(home)["failures"]] == ["text_lost"] * 2

    summary = engine.backfill([home / "inbox"], home, workers=1)
    assert (summary.counts["extracted"], status(home)["failures"]) == (2, [])


def test_cut_published_files_are_written_again(home, sound):
    for path in (*home.glob("published/.snapshots/factors-*"), *home.glob("published/evidence/*")):
        cut(path)
    with pytest.raises(InputError, match="writes it again"):
        rows(home, "FROM factors")
    cut(home / "published/catalog.duckdb")
    engine.retry(home)
    assert tables(home) == tables(sound)
    assert rows(home, f"FROM '{home}/published/evidence/*.parquet' ORDER BY ALL") == tables(sound)["evidence"]


def test_a_damaged_model_does_not_hold_up_a_withdrawal(home):
    (home / "models/injury").mkdir(parents=True)
    (home / "models/injury/in_use.json").write_text("{")
    with pytest.raises(InputError, match=r"in_use\.json"):
        engine.withdraw([FIRST], home)
    assert rows(home, "FROM solatium WHERE doc_id = ?", FIRST) == []
