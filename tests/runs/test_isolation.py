import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from extractors.taiwan.extractor import TAIWAN
from flows import engine, suits
from flows.compute import jobs, tracebacks
from flows.compute.isolation import Failure, Workers
from flows.home import Home
from flows.run import loading
from flows.status import status
from tests.running import judgment, rows, write_zip
from tests.runs import misbehaviour


@pytest.fixture(autouse=True)
def workers_can_import_the_tests(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def test_only_the_item_to_blame_fails(tmp_path):
    items = ["good", "crash", "good", "hang", "raise", tmp_path / "died-once", "good"]
    workers = Workers()
    try:
        results = [pickle.loads(r) for r in workers.run(pickle.dumps((misbehaviour.act, items)), len(items), 1)]
    finally:
        workers.stop()
    causes = [getattr(result, "cause", result) for result in results]
    assert causes[:4] == ["fine", "crashed a worker (SIGSEGV)", "fine", "hung a worker for more than 1 s"]
    assert causes[4].startswith("ValueError in misbehaviour.py")
    assert ["in act" in results[n].traceback for n in (1, 3, 4)] == [True] * 3
    assert causes[5:] == ["fine", "fine"]


def test_a_worker_that_cannot_start_blames_no_item():
    workers = Workers()
    assert all(pickle.loads(result).is_fatal for result in workers.run(b"not a pickle", 2, 1))


def test_documents_that_break_a_worker_are_set_aside_and_the_rest_are_scored(tmp_path, prefect_server, monkeypatch):
    monkeypatch.setattr(jobs, "extract", misbehaviour.extract_or_crash)
    monkeypatch.setattr(jobs, "score", misbehaviour.score_or_raise)
    home = tmp_path / "home"
    assert (
        engine.backfill([write_zip(tmp_path / "a.zip", map(judgment, range(1, 6)))], home, workers=1).exit_status == 3
    )
    failed = dict(rows(home, "SELECT doc_id, reason FROM documents WHERE status = 'failed'"))
    assert failed.keys() == {judgment(2)["JID"], judgment(3)["JID"]}
    assert "SIGSEGV" in failed[judgment(2)["JID"]]
    assert rows(home, "SELECT count(DISTINCT doc_id) FROM damages_predictions") == [(3,)]
    assert engine.nightly(home).exit_status == 0

    log = Home.at(home).tracebacks
    assert ("Segmentation fault" in log.read_text(), "ValueError: a name" in log.read_text()) == (True, True)
    assert log.stat().st_mode & 0o077 == 0

    monkeypatch.undo()
    assert engine.retry(home).counts["extracted"] == 2
    assert rows(home, "SELECT count(DISTINCT doc_id) FROM damages_predictions") == [(5,)]

    engine.withdraw([judgment(3)["JID"]], home)
    assert ("Segmentation fault" in log.read_text(), "a name" in log.read_text()) == (True, False)


def test_the_log_of_tracebacks_keeps_only_the_latest(tmp_path):
    log = tracebacks.TracebackLog(path := tmp_path / "log")
    for number in range(2):
        log.add([(Failure("cause", traceback=f"{{round {number}}}"), ["id"])] * (tracebacks.MOST_ENTRIES - 1))
    assert [path.read_text().count(f"round {number}") for number in range(2)] == [1, tracebacks.MOST_ENTRIES - 1]


def test_a_file_or_member_that_breaks_its_reader_is_refused_and_the_rest_are_loaded(
    tmp_path, prefect_server, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(suits, "extractors", lambda: (replace(TAIWAN, screen=misbehaviour.screen_or_crash),))
    monkeypatch.setattr(loading, "BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(
        loading, "PORTION_BYTES", write_zip(tmp_path / "in/a.zip", map(judgment, (1, 2, 4, 6, 7))).stat().st_size // 3
    )
    for number in (3, 5):
        (tmp_path / f"in/b{number}.json").write_text(json.dumps(judgment(number)))
    assert engine.backfill([tmp_path / "in"], tmp_path / "home", workers=1).exit_status == 3
    assert rows(tmp_path / "home", "SELECT count(DISTINCT doc_id) FROM factors") == [(5,)]
    member, file = status(tmp_path / "home")["failures"]
    assert member["source"].endswith(f"a.zip!{judgment(2)['JID']}.json")
    assert ("SIGSEGV" in member["reason"], file["source"].endswith("b3.json")) == (True, True)
