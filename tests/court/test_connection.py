import logging
import shutil
import ssl
import subprocess
import traceback

import httpx
import pytest

from tests.court.mock_court import NO_WAITING, MockCourt
from tests.sources.samples import jid
from warehouse.schema.records import InputError
from warehouse.sources.court import CourtError, DailyClient, Pace, Unavailable, UnexpectedReply
from warehouse.sources.court.connection import tls_context


def test_retries_back_off_and_honour_retry_after(court):
    waits = []
    court.scripted += [("/Auth", 503, b"", {})] * 3 + [("/Auth", 429, b"", {"Retry-After": "90"})]
    with DailyClient(court.account, court.daily_url, Pace(pause_seconds=0, sleep=waits.append)) as client:
        assert client.changed_ids() == []
    assert waits == [2, 4, 8, 90]


def test_a_caller_that_does_its_own_retrying_waits_for_retry_after(court):
    waits = []
    court.scripted.append(("/Auth", 429, b"", {"Retry-After": "200"}))
    with DailyClient(court.account, court.daily_url, Pace(pause_seconds=0, attempts=1, sleep=waits.append)) as client:
        with pytest.raises(Unavailable, match="failed with HTTP 429"):
            client.changed_ids()
        assert client.changed_ids() == []
    assert waits == pytest.approx([200], abs=60)


def test_gives_up_with_the_last_cause(court, daily):
    court.scripted += [("/Auth", 502, b"", {})] * NO_WAITING.attempts
    with pytest.raises(Unavailable, match="HTTP 502"):
        daily.changed_ids()


def test_pauses_between_calls(court):
    waits = []
    with DailyClient(court.account, court.daily_url, Pace(pause_seconds=1000, sleep=waits.append)) as client:
        client.changed_ids()
        client.changed_ids()
    assert waits == pytest.approx([1000, 1000], abs=100)


def test_secrets_reach_no_log_repr_or_exception(court, daily, caplog):
    caplog.set_level(logging.DEBUG)
    daily.changed_ids()
    secrets = [court.account.user, court.account.password, *court.issued_tokens]
    court.scripted.append(("/JDoc", 200, {"error": f"unknown: {secrets}"}, {}))
    court.scripted += [("/JDoc", 200, b"not gzip", {"Content-Encoding": "gzip"})] * NO_WAITING.attempts
    shown = repr(court.account) + repr(daily)
    for _ in range(2):
        with pytest.raises(CourtError) as caught:
            daily.document(jid())
        assert caught.value.__context__ is None
        shown += "".join(traceback.format_exception(caught.value))
    assert "unknown" in shown
    assert [secret for secret in secrets if secret in shown + caplog.text] == []


def test_a_password_does_not_follow_a_redirect(court, daily):
    with MockCourt() as elsewhere:
        court.scripted.append(("/Auth", 307, b"", {"Location": f"{elsewhere.daily_url}/Auth"}))
        with pytest.raises(UnexpectedReply, match="307"):
            daily.changed_ids()
        assert elsewhere.requests == []


@pytest.mark.parametrize("url", ["http://court.invalid", "https://me:pw@court.invalid", "court.invalid", "https://"])
def test_an_unsafe_address_is_refused_before_any_call(court, url):
    with pytest.raises(InputError, match="https"):
        DailyClient(court.account, url)


def test_only_the_strict_flag_is_cleared(monkeypatch):
    strict = ssl.create_default_context()
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    flags = strict.verify_flags
    monkeypatch.setattr(httpx, "create_ssl_context", lambda: strict)
    context = tls_context()
    assert flags - context.verify_flags == ssl.VERIFY_X509_STRICT
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_certificates_are_verified(tmp_path, monkeypatch):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=mock"
    subprocess.run([*command.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with MockCourt(tls) as court:
        with DailyClient(court.account, court.daily_url, NO_WAITING) as client:
            with pytest.raises(Unavailable, match="CERTIFICATE_VERIFY_FAILED"):
                client.changed_ids()
            assert court.requests == []
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        with DailyClient(court.account, court.daily_url, NO_WAITING) as client:
            assert client.changed_ids() == []
