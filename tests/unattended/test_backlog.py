import sqlite3
import time
from contextlib import closing

import pytest

from flows.court import backlog
from flows.home import Home
from warehouse.schema.records import InputError


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path)


def test_looking_creates_nothing(home):
    assert backlog.size(home) == 0
    assert list(home.root.iterdir()) == []


def test_an_id_that_is_listed_again_while_it_is_fetched_stays(home):
    backlog.add(home, ["a", "b"], list)
    asked_at = time.time()
    backlog.add(home, ["b", "c"], list)
    backlog.record_fetch(home, ["a", "b"], [], asked_at)
    assert backlog.due(home) == ["b", "c"]


def test_an_id_that_keeps_failing_goes_last_and_then_waits_a_week(home):
    backlog.add(home, ["a", "b"], list)
    for _ in range(backlog.EAGER_TRIES - 1):
        backlog.record_fetch(home, [], ["a"], time.time())
    assert backlog.due(home) == ["b", "a"]
    backlog.record_fetch(home, [], ["a"], time.time())
    assert (backlog.due(home), backlog.size(home)) == (["b"], 2)
    backlog.record_fetch(home, [], ["a"], time.time() - 8 * 24 * 3600)
    assert backlog.due(home) == ["b", "a"]


def test_a_later_format_and_a_damaged_file_are_named(home):
    backlog.add(home, ["a"], list)
    with closing(sqlite3.connect(home.queue / "court.sqlite")) as db:
        db.execute(f"PRAGMA user_version = {backlog.FORMAT + 1}")
    with pytest.raises(InputError, match="later release"):
        backlog.size(home)
    (home.queue / "court.sqlite").write_text("no database" * 20)
    with pytest.raises(InputError, match=r"court\.sqlite cannot be used"):
        backlog.size(home)
