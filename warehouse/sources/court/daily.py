"""The daily API: the ids of recent changes, and one document at a time."""

import io
from datetime import UTC, datetime
from http import HTTPStatus
from typing import cast

from warehouse.schema.records import Document, InputError
from warehouse.sources.court.connection import Account, Connection, Pace, field_of
from warehouse.sources.court.errors import LoginFailed, ServerFault, ServiceClosed, UnexpectedReply, Withdrawn
from warehouse.sources.layouts import open_data_document
from warehouse.sources.source import Source

DAILY_URL = "https://data.judicial.gov.tw/jdg/api"

_REJECTED = "驗證失敗"
_CLOSED = "目前非本API服務時間"
_NOT_FOUND = "查無資料"
_FAULT = "並未將物件參考設定為物件的執行個體"


class DailyClient(Connection):
    """Logs in when first needed. Either call may raise `ServiceClosed`, `LoginFailed` or `Unavailable`."""

    def __init__(self, account: Account, base_url: str = DAILY_URL, pace: Pace | None = None) -> None:
        super().__init__(account, base_url, pace)

    def changed_ids(self) -> list[str]:
        """The JIDs that were added, changed or removed about a week ago. The list does not say which."""
        days, error = self._call("/JList")
        if _NOT_FOUND in error:
            return []
        lists = [field_of(day, "list") for day in days] if isinstance(days, list) else None
        if lists is None or not all(map(_is_list_of_ids, lists)):
            raise self._unexpected("/JList", error)
        return list(dict.fromkeys(jid.strip() for ids in lists for jid in cast(list[str], ids) if jid.strip()))

    def document(self, jid: str) -> Document:
        """The current version, issued now. Raises `Withdrawn` or `ServerFault` where there is none to be had."""
        reply, error = self._call("/JDoc", j=jid)
        if _FAULT in error:
            raise ServerFault(f"the court's server failed on {jid}")
        if _NOT_FOUND in error:
            raise Withdrawn(f"{jid} was withdrawn")
        if error or not field_of(reply, "jid"):
            raise self._unexpected(f"/JDoc for {jid}", error)
        full = field_of(reply, "jfullx")
        text = field_of(full, "jfullcontent")
        only_a_file = not text and field_of(full, "jfulltype") == "file"
        # Asking again would not help. As the oldest of issues, it is recorded and replaces no text that we hold.
        issued_at = datetime.min if only_a_file else datetime.now(UTC).replace(tzinfo=None)
        source = Source(io.BytesIO(), "", jid, issued_at)
        try:
            details = field_of(reply, "jtitle"), field_of(reply, "jdate")
            return open_data_document(source, field_of(reply, "jid"), "" if only_a_file else text or None, *details, "")
        except InputError:
            raise ServerFault(f"the court gave no text for {jid}") from None

    def _call(self, path: str, **fields: str) -> tuple[object, str]:
        for _ in range(2):
            self._token = self._token or self._log_in()
            reply, error = self._post(path, {"token": self._token, **fields})
            if _REJECTED not in error:
                return reply, error
            self._token = ""
        raise LoginFailed("the daily API rejects the token that it has just issued")

    def _log_in(self) -> str:
        reply, error = self._post("/Auth", {"user": self._account.user, "password": self._account.password})
        if _REJECTED in error:
            raise LoginFailed("the daily API rejects the account or its password")
        token = field_of(reply, "token")
        if not token or not isinstance(token, str):
            raise self._unexpected("/Auth", error)
        return token

    def _post(self, path: str, body: dict[str, str]) -> tuple[object, str]:
        """The reply and its error message, which is empty where there is none."""
        status, reply = self._exchange(path, body)
        if status != HTTPStatus.OK:
            raise self._unexpected(path, f"HTTP {status}")
        error = reply if isinstance(reply, str) else field_of(reply, "error")
        # A maintenance page or a cut judgment may well say 查無資料, and must not erase anything.
        if not isinstance(error, str) or error.lstrip().startswith(("<", "{", "[")):
            return reply, ""
        if _CLOSED in "".join(error.split()):
            raise ServiceClosed("the daily API is open only from 00:00 to 06:00, Taipei time")
        return reply, error

    def _unexpected(self, call: str, error: str) -> UnexpectedReply:
        return UnexpectedReply(f"the daily API answered {call} with {self._quote(error) or 'an unknown kind of reply'}")


def _is_list_of_ids(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(jid, str) for jid in value)
