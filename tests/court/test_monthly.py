import stat
from datetime import datetime

import pytest

from tests.court.mock_court import NO_WAITING
from tests.sources.samples import jid, month, rar_bytes
from warehouse.sources import read
from warehouse.sources.court import (
    Account,
    ConfirmationNeeded,
    LoginFailed,
    MonthlyClient,
    Unavailable,
    UnexpectedReply,
)

ARCHIVE = rar_bytes(month(5))


@pytest.fixture
def fileset(court, monthly):
    court.offer("202305裁判書--(20230916Update)", ARCHIVE)
    return monthly.filesets()[0]


def test_lists_withdrawals_then_months_under_safe_names(court, monthly):
    court.offer("202609裁判書--(20261116Update)", b"x")
    court.offer("199601/../../x", b"x", "../x")
    court.offer("Delete-Infor裁判書", b"x", "CSV")
    court.offer("資料說明", b"x", "PDF")
    assert [(found.month, found.file_name) for found in monthly.filesets()] == [
        (None, "Delete-Infor.csv"),
        ("1996-01", "199601.rar"),
        ("2026-09", "202609--(20261116Update).rar"),
    ]
    assert court.count("/MemberTokens") == 0


def test_a_download_is_private_and_reads_with_its_issue_date(monthly, fileset, tmp_path):
    (tmp_path / f"._killed.{fileset.file_name}").write_bytes(b"Rar!")
    path = monthly.download(fileset, tmp_path)
    assert list(tmp_path.iterdir()) == [path]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [document.issued_at for document in read(path)] == [datetime(2023, 9, 16)] * 5


@pytest.mark.parametrize("status", [401, 500])
def test_a_stale_token_is_renewed(court, monthly, fileset, tmp_path, status):
    court.stale_status = status
    monthly.download(fileset, tmp_path)
    court.expire_tokens()
    assert monthly.download(fileset, tmp_path).read_bytes() == ARCHIVE
    assert court.count("/MemberTokens") == 2


@pytest.mark.parametrize(("status", "error"), [(401, LoginFailed), (500, Unavailable)])
def test_logs_in_again_only_once(court, monthly, fileset, tmp_path, status, error):
    court.stale_status, court.accepts_tokens = status, False
    with pytest.raises(error):
        monthly.download(fileset, tmp_path)
    assert court.count("/MemberTokens") == 2


@pytest.mark.parametrize("states_length", [True, False])
def test_a_cut_download_is_retried_and_never_appears(court, monthly, fileset, tmp_path, states_length):
    court.states_length, court.cut_downloads = states_length, NO_WAITING.attempts + 1
    with pytest.raises(Unavailable):
        monthly.download(fileset, tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert monthly.download(fileset, tmp_path).read_bytes() == ARCHIVE


def test_a_cut_list_of_withdrawals_is_fetched_again(court, monthly, tmp_path):
    content = f'刪除日期,裁判日期年月,法院名稱,裁判ID\r\n20240101,202305,臺灣測試地方法院,"{jid()}"\r\n'.encode()
    court.offer("Delete-Infor裁判書", content, "CSV")
    court.states_length, court.cut_downloads = False, 1
    assert monthly.download(monthly.filesets()[0], tmp_path).read_bytes() == content


@pytest.mark.parametrize(("status", "body"), [(200, b"<html>maintenance</html>"), (200, b""), (404, b"gone")])
def test_a_page_does_not_replace_the_archive(court, monthly, fileset, tmp_path, status, body):
    path = monthly.download(fileset, tmp_path)
    court.scripted.append(("/file", status, body, {}))
    with pytest.raises(UnexpectedReply):
        monthly.download(fileset, tmp_path)
    assert path.read_bytes() == ARCHIVE


def test_login_failures_are_told_apart(court, monthly, fileset, tmp_path):
    with MonthlyClient(Account("someone", "wrong"), court.monthly_url, NO_WAITING) as stranger:
        with pytest.raises(LoginFailed, match="password") as caught:
            stranger.download(fileset, tmp_path)
        assert caught.type is LoginFailed
    court.unconfirmed = True
    with pytest.raises(ConfirmationNeeded):
        monthly.download(fileset, tmp_path)
