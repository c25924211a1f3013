import duckdb
import pyarrow.parquet as pq

from flows import engine, requests
from flows.errors import TryLaterError
from flows.home import Home
from tests.running import judgment, ljp, rows, tables, write_zip

MARK = "unmistakable-passage"
GONE = judgment(1) | {"JFULL": judgment(1)["JFULL"] + MARK}


def stored_text(home):
    parquet = [path for path in home.rglob("*") if path.suffix in (".parquet", ".pq")]
    return "".join(str(pq.read_table(path).to_pylist()) for path in parquet)


def test_a_withdrawn_document_leaves_every_table_and_file_and_stays_out(tmp_path, prefect_server):
    home, archive = tmp_path / "home", write_zip(tmp_path / "202402.zip", [GONE, *map(judgment, range(2, 9))])
    engine.backfill([archive], home, workers=1)
    assert MARK in stored_text(home)
    with duckdb.connect(home / "warehouse.duckdb") as warehouse:
        # Something in the warehouse's own file that compression cannot hide.
        warehouse.execute("SET force_compression = 'uncompressed'")
        warehouse.execute("UPDATE evidence SET quote = ? WHERE doc_id = ?", [MARK, GONE["JID"]])
    assert MARK.encode() in (home / "warehouse.duckdb").read_bytes()

    without_check_number = GONE["JID"].rpartition(",")[0]
    assert engine.withdraw([without_check_number], home).counts["withdrawn"] == 1
    assert MARK not in stored_text(home)
    assert not [path for path in home.rglob("*") if path.is_file() and MARK.encode() in path.read_bytes()]
    after = tables(home)
    assert [name for name, found in after.items() if GONE["JID"] in str(found)] == ["documents"]
    assert rows(home, "SELECT status, court FROM documents WHERE doc_id = ?", GONE["JID"]) == [("withdrawn", None)]
    assert rows(home, "SELECT DISTINCT count(*) FROM comparables GROUP BY doc_id, plaintiff_no") == [(5,)]

    engine.backfill([write_zip(tmp_path / "202402--(20250101Update).zip", [GONE])], home)
    assert tables(home) == after


def test_a_deletion_list_bars_what_comes_later_and_a_duplicate_takes_the_place(tmp_path, prefect_server):
    home, twin = tmp_path / "home", judgment(1) | {"JID": "TCDV,112,示訴,1,20240215,2"}
    engine.backfill([write_zip(tmp_path / "a.zip", [judgment(1), twin])], home, workers=1)
    assert rows(home, "SELECT doc_id, duplicate_of FROM documents WHERE status = 'duplicate'") == [
        (twin["JID"], judgment(1)["JID"])
    ]
    assert rows(home, "SELECT DISTINCT doc_id FROM factors") == [(judgment(1)["JID"],)]

    lines = [f'20250101,202402,臺灣臺中地方法院,"{judgment(number)["JID"]}"' for number in (1, 2)]
    deletions = tmp_path / "Delete-Infor.csv"
    deletions.write_text("\r\n".join(["刪除日期,裁判日期年月,法院名稱,裁判ID", *lines]), encoding="utf-8-sig")
    engine.backfill([deletions, write_zip(tmp_path / "b.zip", [judgment(2)])], home, workers=1)
    assert rows(home, "SELECT DISTINCT doc_id FROM damages_predictions") == [(twin["JID"],)]
    assert rows(home, "SELECT count(*) FROM documents WHERE status = 'withdrawn'") == [(2,)]


def test_a_withdrawal_during_a_run_is_stored_for_later(tmp_path, prefect_server):
    home = tmp_path / "home"
    engine.backfill([write_zip(tmp_path / "a.zip", [judgment(1)])], home, workers=1)
    with Home.at(home).lock():
        result = ljp("withdraw", judgment(1)["JID"], "--home", home)
    assert (result.returncode, "is stored" in result.stderr) == (TryLaterError.exit_status, True)
    assert engine.nightly(home).counts["withdrawn"] == 1
    assert not list(requests.waiting(Home.at(home)))
    assert not list(home.glob("texts/*"))
