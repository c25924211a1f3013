import json
import shutil
import stat
import zipfile

import duckdb
import pytest

from flows import engine
from flows.errors import UsageError
from flows.file_names import NAMES
from flows.home import Home
from flows.run import versions
from flows.status import describe, status
from tests.running import judgment, ljp, rows, tables, unrelated, using_prefect, write_zip
from warehouse.schema.catalog import PUBLISHED

FIRST = judgment(1)["JID"]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory, prefect_url):
    folder = tmp_path_factory.mktemp("loaded")
    archive = write_zip(folder / "202402.zip", [*map(judgment, range(1, 13)), *map(unrelated, range(1, 31))])
    with using_prefect(prefect_url):
        summary = engine.backfill([archive], folder / "home", workers=1)
    return folder / "home", archive, summary


@pytest.fixture
def home(loaded, tmp_path, prefect_server):
    """A copy under an awkward name, which also shows that a home can move."""
    return shutil.copytree(loaded[0], tmp_path / "o'brien, [copy] 家")


def files(home):
    return sorted(path.name for path in home.glob("published/*/*.parquet") if path.parent.name != "runs")


def test_every_document_has_a_status_and_every_plaintiff_a_prediction(loaded):
    home, _, summary = loaded
    assert summary.exit_status == 0
    assert rows(home, "SELECT status, count(*), count(reason) FROM documents GROUP BY 1 ORDER BY 1") == [
        ("assessed", 12, 12),
        ("screened_out", 30, 30),
    ]
    joined = "FROM factors JOIN damages_predictions USING (doc_id, plaintiff_no)"
    assert rows(home, f"SELECT count(*), bool_and(predicted_twd <= claimed_twd) {joined}") == [(26, True)]
    assert rows(home, "SELECT count(*) FROM comparables") == [(26 * 5,)]
    assert rows(home, "SELECT count(*) > 5 FROM damages_importance") == [(True,)]


def test_a_bare_glob_reads_every_table_even_an_empty_one(loaded):
    home = loaded[0]
    for name in PUBLISHED:
        found = duckdb.sql(f"SELECT count(*) FROM '{home}/published/{name}/**/*.parquet'").fetchall()
        assert found == rows(home, f"SELECT count(*) FROM {name}")
    with duckdb.connect(home / "published/catalog.duckdb", read_only=True) as shell:
        assert shell.sql("SELECT count(*) FROM factors").fetchall() == [(26,)]


def test_the_warehouse_and_the_texts_are_the_owners_alone(loaded):
    home = loaded[0]
    for path in (home / "warehouse.duckdb", home / "texts", *home.glob("texts/*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_the_same_backfill_again_changes_nothing(loaded, home):
    before = files(home)
    assert engine.backfill([loaded[1]], home).counts.total() == 0
    loaded[1].touch()
    assert +engine.backfill([loaded[1]], home).counts == {"read": 42}
    assert files(home) == before


def test_a_later_issue_replaces_all_rows_and_an_earlier_one_does_not(home, tmp_path):
    amended = judgment(5) | {"JID": FIRST, "JFULL": judgment(5)["JFULL"].replace("第5號", "第1號")}
    engine.backfill([write_zip(tmp_path / "202402--(20240701Update).zip", [amended])], home, workers=1)
    awards = "SELECT awarded_twd FROM factors JOIN damages_predictions USING (doc_id, plaintiff_no) WHERE doc_id = ?"
    assert rows(home, awards, FIRST) == [(1_000_000,)]
    assert not rows(home, "FROM comparables WHERE comparable_doc_id = ? AND comparable_plaintiff_no > 1", FIRST)

    before = tables(home)
    engine.backfill([write_zip(tmp_path / "202402--(20240501Update).zip", [judgment(1)])], home)
    assert tables(home) == before


def test_two_runs_give_the_comparables_of_one(loaded, home, tmp_path):
    more = write_zip(tmp_path / "202403.zip", map(judgment, range(13, 18)))
    engine.backfill([more], home, workers=1)
    engine.backfill([loaded[1], more], tmp_path / "at-once", workers=2)
    assert tables(home) == tables(tmp_path / "at-once")


def test_a_broken_member_is_recorded_and_the_archive_is_tried_again(home, tmp_path):
    archive = write_zip(tmp_path / "new.zip", [unrelated(100)])
    with zipfile.ZipFile(archive, "a") as packed:
        packed.writestr("cut.json", '{"JID": "TCDV')
    for _ in range(2):
        summary = engine.backfill([archive], home)
        assert summary.exit_status == 3
        assert "new.zip!cut.json" in summary.problems[0]
    assert rows(home, "SELECT source FROM documents WHERE status = 'refused'") == [
        (NAMES.source(f"{archive}!cut.json"),)
    ]
    assert rows(home, "SELECT status FROM documents WHERE doc_id = ?", unrelated(100)["JID"]) == [("screened_out",)]
    assert "cut.json" in describe(status(home))

    write_zip(archive, [unrelated(100)])
    assert engine.backfill([archive], home).exit_status == 0
    assert status(home)["failures"] == []


def test_months_choose_archives_by_name_and_other_documents_by_date(home, tmp_path):
    folder = tmp_path / "months"
    write_zip(folder / "202301.zip", [unrelated(101)])
    write_zip(folder / "202302.zip", [unrelated(102)])
    write_zip(folder / "mixed.zip", [unrelated(103) | {"JDATE": "20230215"}, unrelated(104)])
    assert engine.backfill([folder], home, first_month="2023-02", last_month="2023-02").counts["new"] == 2
    assert engine.backfill([folder], home).counts["new"] == 2
    with pytest.raises(UsageError, match="YYYY-MM"):
        engine.backfill([folder], home, first_month="last year")


def test_a_changed_extractor_reads_the_stored_texts_again(home, monkeypatch):
    changed = dict.fromkeys(versions.extractor_versions(), "changed")
    monkeypatch.setattr(versions, "extractor_versions", lambda: changed)
    assert status(home)["backlog"]["documents_to_extract"] == 12
    before = tables(home)
    assert +engine.nightly(home, workers=1).counts == {"extracted": 12, "scored": 2 * 26}  # solatium and order
    assert {name for name, found in tables(home).items() if found != before[name]} == {"documents"}


def test_a_changed_screen_reads_the_archives_again(home, monkeypatch):
    monkeypatch.setattr(versions, "screen_version", lambda: "changed")
    assert engine.nightly(home, workers=1).counts["read"] == 42
    assert rows(home, "SELECT DISTINCT screen_version FROM documents") == [("changed",)]
    assert len(list(home.glob("texts/*"))) == 1


def test_lost_published_files_are_written_again(home):
    before = tables(home)
    shutil.rmtree(home / "published")
    engine.nightly(home)
    assert tables(home) == before


def test_a_file_still_being_copied_waits_until_it_is_whole(home):
    content = json.dumps(unrelated(200)).encode()
    with (home / "inbox/arriving.json").open("wb") as copy:
        copy.write(content[:40])
        copy.flush()
        summary = engine.nightly(home)
        assert (summary.exit_status, summary.counts["read"]) == (0, 0)
        assert "still being written" in str(summary)
        copy.write(content[40:])
    assert engine.nightly(home).counts["new"] == 1


def test_while_a_run_holds_the_home_a_second_exits_75_and_readers_work(home):
    with Home.at(home).lock():
        second = ljp("nightly", "--home", home)
        assert (second.returncode, "Another run" in second.stderr) == (75, True)
        assert json.loads(ljp("sql", "SELECT count(*) n FROM factors", "--format", "json", "--home", home).stdout) == {
            "n": 26
        }
        found = json.loads(ljp("--home", home, "status", "--json").stdout)
    assert found["running"]
    assert found["documents_seen"] == 42
    assert found["models"]["damages"]["scored"] == found["models"]["damages"]["rows"] == 26


def test_wrong_settings_and_paths_exit_2_with_the_cause(tmp_path):
    missing = ljp("backfill", tmp_path / "absent.zip", "--home", tmp_path)
    assert (missing.returncode, "absent.zip" in missing.stderr) == (2, True)
    (tmp_path / "ljp.toml").write_text("wokers = 2")
    misspelt = ljp("nightly", "--home", tmp_path)
    assert (misspelt.returncode, "ljp.toml: wokers" in misspelt.stderr) == (2, True)


def test_a_sheet_is_read_again_once_the_settings_map_its_headers(home, tmp_path):
    (sheet := tmp_path / "list.csv").write_text("甲欄,乙欄,丙欄\n配偶,250萬,68\n", encoding="utf-8")
    assert engine.backfill([sheet], home, workers=1).counts["scored"] == 0
    mapping = '[headers]\n"甲欄" = "關係"\n"乙欄" = "請求金額"\n"丙欄" = "死者年齡"\n'
    (home / "ljp.toml").write_text(mapping, encoding="utf-8")
    engine.backfill([sheet], home, workers=1)
    assert rows(home, "SELECT claimed_twd, victim_age FROM factors WHERE doc_id = 'list'") == [(2_500_000, 68)]
