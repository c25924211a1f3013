import pytest

from flows import engine
from flows.errors import UsageError
from flows.file_names import NAMES
from flows.run import versions
from tests.running import judgment, rows, unrelated
from tests.sources.samples import json_bytes, rar_bytes
from tests.unattended.records import archive, offer_deletions, publish, statuses
from warehouse.schema.records import InputError

pytestmark = pytest.mark.usefixtures("prefect_server")


def backfill(home, first, last=None):
    return engine.backfill([], home.root, first_month=first, last_month=last)


def sources(home):
    return [source for (source,) in rows(home.root, "SELECT source FROM documents ORDER BY doc_id")]


def offer_months(court, *numbers):
    for number in numbers:
        court.offer(f"2024{number:02}", archive(unrelated(number)))


def test_a_backfill_downloads_what_is_missing_or_reissued_and_keeps_no_archive(court, home):
    offer_months(court, 1, 2, 3, 4)
    assert backfill(home, "2024-02", "2024-03").exit_status == 0
    assert sources(home) == ["court:202402", "court:202403"]

    court.requests.clear()
    court.offer("202402裁判書--(20240901Update)", archive(unrelated(2), unrelated(5)))
    assert backfill(home, "2024-02").counts["new"] == 2
    assert court.count("/file") == 2
    assert sources(home) == ["court:202402", "court:202403", "court:202404", "court:202402"]
    assert list(home.root.rglob("*.rar")) == []


def test_a_night_takes_new_and_reissued_months_but_not_the_history(court, home):
    offer_months(court, 1, 2, 3)
    assert "left to `ljp backfill" in str(engine.nightly(home.root))
    assert court.count("/file") == 0

    own_copy = home.root.parent / "202402.rar"
    own_copy.write_bytes(archive(unrelated(2)))
    engine.backfill([own_copy], home.root)
    offer_months(court, 4)
    engine.nightly(home.root)
    assert sources(home) == [NAMES.source(str(own_copy)), "court:202404"]

    for month in (1, 2):
        court.offer(f"20240{month}裁判書--(20240901Update)", archive(unrelated(month)))
    engine.nightly(home.root)
    assert (sources(home), court.count("/file")) == (["court:202402", "court:202404"], 2)


def test_a_changed_screen_reads_the_loaded_months_again(court, home, monkeypatch):
    offer_months(court, 1, 2)
    backfill(home, "2024-01", "2024-01")
    monkeypatch.setattr(versions, "screen_version", lambda: "changed")
    engine.nightly(home.root)
    assert rows(home.root, "SELECT source, screen_version FROM documents") == [("court:202401", "changed")]


def test_an_older_issue_never_overwrites_what_the_api_gave(court, home):
    publish(court, unrelated(1) | {"JFULL": "更正後"})
    engine.nightly(home.root)
    fetched = rows(home.root, "SELECT source, content_hash FROM documents")
    court.offer("202401裁判書--(20240901Update)", archive(unrelated(1)))
    assert backfill(home, "2024-01").counts["read"] == 1
    assert rows(home.root, "SELECT source, content_hash FROM documents") == fetched


def test_the_deletion_list_erases_and_no_month_brings_back(court, home):
    held, never_held = judgment(1), judgment(2)
    court.offer("202401", archive(held, never_held))
    offer_deletions(court, never_held["JID"])
    backfill(home, "2024-01")
    assert statuses(home) == {held["JID"]: "assessed", never_held["JID"]: "withdrawn"}

    offer_deletions(court, held["JID"].rpartition(",")[0], "not an id")
    court.offer("202401裁判書--(20240901Update)", archive(held, never_held))
    summary = engine.nightly(home.root)
    assert (summary.exit_status, summary.counts["withdrawn"]) == (0, 1)
    assert "Unreadable in the court's deletion list: 1" in str(summary)
    assert set(statuses(home).values()) == {"withdrawn"}
    assert rows(home.root, "FROM factors") == list(home.texts.iterdir()) == []


def test_a_cut_download_stores_nothing_and_is_taken_later_despite_a_stale_token(court, home):
    offer_months(court, 1, 2)
    court.cut_downloads = 2
    assert (backfill(home, "2024-01").exit_status, statuses(home)) == (75, {})

    court.cut_downloads = 1
    court.scripted.append(("/file", 401, b"", {}))
    assert (backfill(home, "2024-01").exit_status, len(statuses(home))) == (0, 2)


def test_a_damaged_archive_is_downloaded_again_but_a_bad_member_is_not(court, home):
    court.offer("202401", rar_bytes({"a.json": json_bytes(unrelated(1)), "b.json": b"{cut"}))
    court.offer("202402", archive(unrelated(2)))
    court.scripted.append(("/101/file", 200, archive(unrelated(2))[:30], {}))
    assert backfill(home, "2024-01").counts["refused"] == 2
    assert engine.nightly(home.root).exit_status == 0
    assert (court.count("/100/file"), court.count("/101/file")) == (1, 2)
    assert statuses(home)[unrelated(2)["JID"]] == "screened_out"


def test_an_unconfirmed_account_is_named_and_tried_once(court, home):
    offer_months(court, 1, 2)
    court.unconfirmed = True
    with pytest.raises(InputError, match="three-monthly confirmation"):
        backfill(home, "2024-01")
    assert court.count("/MemberTokens") == 1


def test_a_deletion_list_of_another_layout_is_not_taken_for_an_empty_one(court, home):
    court.offer("Delete-Infor裁判書", "日期,編號\r\n20240301,1\r\n".encode(), "CSV")
    with pytest.raises(InputError, match="deletion list"):
        engine.nightly(home.root)


def test_the_whole_history_is_never_downloaded_unasked(court, home):
    with pytest.raises(UsageError, match="--from"):
        backfill(home, None)
    assert court.requests == []
