from datetime import UTC, date, datetime

import pytest

from tests.court.mock_court import NO_WAITING, NOT_FOUND
from tests.sources.samples import TAIWAN_TEXT, jid
from warehouse.sources.court import (
    Account,
    DailyClient,
    LoginFailed,
    ServerFault,
    ServiceClosed,
    UnexpectedReply,
    Withdrawn,
)


@pytest.mark.parametrize("lower_case", [False, True])
def test_lists_each_change_once_and_fetches_it_on_one_login(court, daily, lower_case):
    court.lower_case = lower_case
    court.publish(jid(1), "舊")
    court.publish(jid(2), TAIWAN_TEXT, full_type="file")
    court.withdraw(jid(1))
    start = datetime.now(UTC).replace(tzinfo=None)
    assert daily.changed_ids() == [jid(1), jid(2)]
    document = daily.document(jid(2))
    assert (document.doc_id, document.text, document.title) == (jid(2), TAIWAN_TEXT, "損害賠償")
    assert document.decided_on == date(2023, 5, 22)
    assert document.issued_at >= start
    assert court.count("/Auth") == 1


@pytest.mark.parametrize("bare", [False, True])
def test_each_documented_error_has_its_type(court, daily, bare):
    court.bare_errors = bare
    court.faulty.add(jid(2))
    with pytest.raises(Withdrawn):
        daily.document(jid(1))
    with pytest.raises(ServerFault):
        daily.document(jid(2))
    court.closed = True
    with pytest.raises(ServiceClosed):
        daily.changed_ids()


def test_an_error_may_be_plain_text(court, daily):
    court.scripted.append(("/JDoc", 200, NOT_FOUND.encode(), {}))
    with pytest.raises(Withdrawn):
        daily.document(jid())


def test_closing_in_mid_run(court, daily):
    court.publish(jid(), TAIWAN_TEXT)
    court.close_after = 1
    assert daily.document(jid()).text == TAIWAN_TEXT
    with pytest.raises(ServiceClosed):
        daily.document(jid())


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, "<html>查無資料</html>"),
        (200, '{"JID":"x","JFULLX":{"JFULLCONTENT":"查無資料'),
        (404, NOT_FOUND),
        (200, ""),
    ],
)
def test_nothing_but_the_documented_reply_means_withdrawn(court, daily, status, body):
    court.scripted.append(("/JDoc", status, body.encode(), {}))
    with pytest.raises(UnexpectedReply):
        daily.document(jid())


def test_a_judgment_may_quote_the_error_messages(court, daily):
    court.publish(jid(), "經函查，查無資料，且驗證失敗。")
    assert daily.document(jid()).text == "經函查，查無資料，且驗證失敗。"


def test_a_reply_without_text_is_a_fault_unless_the_judgment_is_only_a_file(court, daily):
    court.publish(jid(), "", full_type="file")
    assert (daily.document(jid()).text, daily.document(jid()).issued_at.year) == ("", 1)
    court.publish(jid(), "", full_type="text")
    with pytest.raises(ServerFault, match="no text"):
        daily.document(jid())


@pytest.mark.parametrize("reply", [{"LIST": []}, [{"DATE": "2024-01-08"}], [{"LIST": [1]}]])
def test_a_malformed_list_is_not_taken_for_an_empty_one(court, daily, reply):
    court.scripted.append(("/JList", 200, reply, {}))
    with pytest.raises(UnexpectedReply):
        daily.changed_ids()


def test_an_expired_token_is_renewed_each_time(court, daily):
    court.publish(jid(), TAIWAN_TEXT)
    for _ in range(3):
        assert daily.changed_ids() == [jid()]
        court.expire_tokens()
    assert court.count("/Auth") == 3


def test_logs_in_again_only_once(court, daily):
    court.accepts_tokens = False
    with pytest.raises(LoginFailed):
        daily.changed_ids()
    assert court.count("/Auth") == 2


def test_a_wrong_password_is_tried_once(court):
    with DailyClient(Account("someone", "wrong"), court.daily_url, NO_WAITING) as client, pytest.raises(LoginFailed):
        client.changed_ids()
    assert court.requests == ["/jdg/api/Auth"]
