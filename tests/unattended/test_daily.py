import os
import signal
import subprocess

import httpx
import pytest

from flows import engine, requests
from flows.court import backlog, daily
from flows.court.access import PASSWORD, USER
from flows.errors import UsageError
from tests.running import LJP, judgment, ljp, rows, unrelated, write_zip
from tests.unattended.records import files_holding, offer_deletions, publish, statuses
from warehouse.schema.records import InputError

pytestmark = pytest.mark.usefixtures("prefect_server")


def jid(number):
    return unrelated(number)["JID"]


def test_a_listed_judgment_is_scored_then_kept_through_a_fault_then_withdrawn(court, home):
    case = judgment(1)
    publish(court, case, unrelated(1))
    assert engine.nightly(home.root).exit_status == 0
    assert rows(home.root, "SELECT DISTINCT doc_id FROM damages_predictions") == [(case["JID"],)]
    assert backlog.size(home) == 0

    # The list is the same, so only the judgment that we hold is asked for again.
    court.faulty.add(case["JID"])
    assert engine.nightly(home.root).exit_status == 0
    assert (court.count("/JDoc"), backlog.size(home), statuses(home)[case["JID"]]) == (3, 1, "assessed")

    court.faulty.clear()
    court.documents.pop(case["JID"])
    court.listed.clear()
    court.bare_errors = True
    assert engine.nightly(home.root).counts["withdrawn"] == 1
    assert (backlog.size(home), statuses(home)[case["JID"]]) == (0, "withdrawn")
    assert rows(home.root, "FROM damages_predictions") == []
    assert list(home.texts.iterdir()) == []


def test_a_closing_service_keeps_the_queue_and_the_run_goes_on(court, home):
    publish(court, *map(unrelated, range(5)))
    write_zip(home.inbox / "a.zip", [unrelated(9)])
    court.close_after = 2
    summary = engine.nightly(home.root)
    assert (summary.exit_status, backlog.size(home)) == (75, 3)
    assert set(statuses(home)) == {jid(0), jid(1), jid(9)}
    assert "00:00 to 06:00" in str(summary)

    court.close_after, court.listed = None, []
    assert engine.nightly(home.root).exit_status == 0
    assert (len(statuses(home)), backlog.size(home)) == (6, 0)


def test_an_expired_token_and_one_broken_document_hold_up_nothing(court, home):
    publish(court, *map(unrelated, range(4)))
    court.scripted += [("/JDoc", 500, b"", {})] * 2 + [("/JDoc", 200, {"error": "驗證失敗"}, {})]
    assert engine.nightly(home.root).exit_status == 0
    assert set(statuses(home)) == {jid(1), jid(2), jid(3)}
    assert backlog.due(home) == [jid(0)]


def test_a_broken_service_is_left_after_three_documents_and_erases_nothing(court, home):
    publish(court, *map(unrelated, range(10)))
    court.scripted += [("/JDoc", 200, "<html>查無資料</html>".encode(), {})] * 10
    with pytest.raises(InputError, match="unknown kind of reply"):
        engine.nightly(home.root)
    assert (court.count("/JDoc"), backlog.size(home), statuses(home)) == (3, 10, {})


def test_a_bad_login_is_tried_once_and_fails_the_run_after_the_inbox(court, home, monkeypatch):
    backlog.add(home, [jid(1)], list)
    write_zip(home.inbox / "a.zip", [unrelated(9)])
    monkeypatch.setenv(PASSWORD, "mistyped-secret")
    with pytest.raises(InputError, match=f"rejects the account.*{PASSWORD}"):
        engine.nightly(home.root)
    assert (court.count("/Auth"), backlog.size(home), set(statuses(home))) == (1, 1, {jid(9)})
    assert "rejects the account" in home.last_failure.read_text()
    assert files_holding(home, "mistyped-secret") == []


def test_the_lists_are_stored_while_another_run_holds_the_home(court, home):
    publish(court, unrelated(1), unrelated(2))
    offer_deletions(court, jid(3))
    with home.lock():
        done = ljp("nightly", "--home", home.root)
    assert (done.returncode, court.count("/JDoc"), backlog.size(home)) == (75, 0, 2)
    assert "lists are stored" in done.stderr
    assert [request["withdrawals"] for _, request in requests.waiting(home)] == [[jid(3)]]


def test_a_killed_run_loses_no_id_and_repeats_one_commit_at_most(court, home, monkeypatch):
    count, answer = daily.IDS_PER_COMMIT + 20, court.answer
    publish(court, *map(unrelated, range(count)))

    def kill_midway(path, *request):
        if court.count("/JDoc") == count - 10:
            os.kill(run.pid, signal.SIGKILL)
        return answer(path, *request)

    with monkeypatch.context() as patch:
        patch.setattr(court, "answer", kill_midway)
        run = subprocess.Popen([*LJP, "nightly", "--home", home.root])
        assert run.wait() == -signal.SIGKILL
    court.requests.clear()
    assert engine.nightly(home.root).exit_status == 0
    assert (court.count("/JDoc"), len(statuses(home)), backlog.size(home)) == (20, count, 0)


def test_secrets_reach_no_message_file_or_record(court, home, prefect_server, caplog):
    caplog.set_level("DEBUG")
    publish(court, unrelated(1))
    offer_deletions(court, jid(2))
    court.scripted.append(("/JList", 200, {"error": f"{court.account.user}/{court.account.password}?"}, {}))
    with pytest.raises(InputError, match=r"\*\*\*") as failure:
        engine.nightly(home.root)
    shown = [str(failure.value), str(engine.nightly(home.root)), caplog.text]
    for kind, newest in (("flow_runs", "START_TIME_DESC"), ("artifacts", "CREATED_DESC"), ("logs", "TIMESTAMP_DESC")):
        reply = httpx.post(f"{prefect_server}/{kind}/filter", json={"sort": newest}, trust_env=False, timeout=60)
        shown.append(reply.raise_for_status().text)
    assert "| nightly | failed |" in "".join(shown)
    secrets = [court.account.user, court.account.password, *court.issued_tokens]
    assert [secret for secret in secrets if secret in "".join(shown)] == files_holding(home, *secrets) == []


def test_the_court_is_left_alone_without_an_account(court, home, monkeypatch):
    monkeypatch.delenv(USER)
    with pytest.raises(UsageError, match="Set both"):
        engine.nightly(home.root)
    monkeypatch.delenv(PASSWORD)
    with pytest.raises(UsageError, match=USER):
        engine.backfill([], home.root, first_month="2024-01")
    assert engine.nightly(home.root).exit_status == 0
    assert court.requests == []


def test_a_criminal_id_is_not_fetched_and_a_document_that_is_only_a_file_is_not_asked_for_again(court, home):
    publish(court, unrelated(1))
    court.documents[jid(1)]["JFULLX"] = {"JFULLTYPE": "file", "JFULLCONTENT": "", "JFULLPDF": "a.pdf"}
    court.listed.append("TCDM,112,示訴,1,20240101,1")
    assert engine.nightly(home.root).exit_status == 0
    assert (court.count("/JDoc"), backlog.size(home), statuses(home)) == (1, 0, {jid(1): "screened_out"})
