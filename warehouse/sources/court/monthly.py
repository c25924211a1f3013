"""The open-data site: the list of monthly archives, and their download."""

import os
import re
import tempfile
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

import httpx

from warehouse.schema.records import Refusal
from warehouse.sources.court.connection import Account, Connection, Pace, Transient, field_of, raise_if_transient
from warehouse.sources.court.errors import ConfirmationNeeded, LoginFailed, UnexpectedReply
from warehouse.sources.reading import read

MONTHLY_URL = "https://opendata.judicial.gov.tw"

_LIST = "/data/api/rest/categories/051/resources"
_MONTH_TITLE = re.compile(r"(?P<year>\d{4})(?P<month>0[1-9]|1[0-2])(?!\d)(?:\D*(?P<update>\d{8})\s*Update)?", re.I)
_DELETIONS = "Delete-Infor"
_UNCONFIRMED = "啟動會員帳號"
_REJECTED_TOKEN = (HTTPStatus.UNAUTHORIZED,)
_STALE_TOKEN = (*_REJECTED_TOKEN, HTTPStatus.INTERNAL_SERVER_ERROR)


@dataclass(frozen=True, slots=True)
class Fileset:
    fileset_id: str
    """Changes with each re-issue."""
    month: str | None
    """YYYY-MM; None for the list of withdrawn judgments."""
    file_name: str
    """Safe as a path, and carries the date of a re-issue for `read`."""


class MonthlyClient(Connection):
    """Logs in when first needed. Either call may raise `Unavailable` or `UnexpectedReply`."""

    def __init__(self, account: Account, base_url: str = MONTHLY_URL, pace: Pace | None = None) -> None:
        super().__init__(account, base_url, pace)

    def filesets(self) -> list[Fileset]:
        """The list of withdrawals, then the months from the oldest. Other data sets are left out."""
        status, datasets = self._exchange(_LIST)
        if status != HTTPStatus.OK or not isinstance(datasets, list):
            raise UnexpectedReply(f"the open-data site gave no list of archives (HTTP {status})")
        found = [fileset for dataset in datasets for fileset in _filesets_of(dataset)]
        return sorted(found, key=lambda fileset: (fileset.month or "", fileset.file_name))

    def download(self, fileset: Fileset, folder: Path) -> Path:
        """The file appears only when whole, readable by its owner alone. Raises `LoginFailed` too."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        target = folder / fileset.file_name
        for leftover in folder.glob(f"._*.{fileset.file_name}"):  # From a run that was killed.
            leftover.unlink(missing_ok=True)
        # `discover` passes over names that begin with "._".
        handle, name = tempfile.mkstemp(f".{fileset.file_name}", "._", folder)
        os.close(handle)
        partial = Path(name)
        try:
            self._token = self._token or self._log_in()
            if not self._retrying(lambda: self._fetch(fileset, partial, _STALE_TOKEN)):
                self._token = self._log_in()
                # With a fresh token, a 500 is the server's own trouble, and worth more attempts.
                if not self._retrying(lambda: self._fetch(fileset, partial, _REJECTED_TOKEN)):
                    raise LoginFailed("the open-data site rejects the token that it has just issued")
            return partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def _log_in(self) -> str:
        body = {"memberAccount": self._account.user, "pwd": self._account.password}
        status, reply = self._exchange("/api/MemberTokens", body)
        token, message = field_of(reply, "token"), str(field_of(reply, "message") or "")
        if isinstance(token, str) and re.fullmatch(r"[!-~]+", token):
            return token
        if _UNCONFIRMED in message:
            raise ConfirmationNeeded(f"the account needs its three-monthly confirmation: log in at {self._host}")
        if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED) or field_of(reply, "succeeded") is False:
            raise LoginFailed(f"the open-data site rejects the account or its password: {self._quote(message)}")
        raise UnexpectedReply(f"the open-data site gave no token (HTTP {status})")

    def _fetch(self, fileset: Fileset, partial: Path, stale: tuple[int, ...]) -> bool:
        """False where the token is stale. The site has no ranges, so each attempt starts afresh."""
        path = f"/api/FilesetLists/{quote(fileset.fileset_id, safe='')}/file"
        headers = {"Authorization": f"Bearer {self._token}"}
        # httpx drops the token when a redirect leaves the site.
        with self._http.stream("GET", path, headers=headers, follow_redirects=True) as response:
            if response.status_code in stale:
                return False
            raise_if_transient(response)
            if response.status_code != HTTPStatus.OK:
                raise UnexpectedReply(f"the download of {fileset.file_name} gave HTTP {response.status_code}")
            with partial.open("w+b") as file:
                file.writelines(response.iter_bytes())
                file.flush()
                os.fsync(file.fileno())
                file.seek(0)
                opening = file.read(64).lstrip()[:1]
        if opening in (b"", b"<", b"{"):
            raise UnexpectedReply(f"the open-data site sent a page or nothing in place of {fileset.file_name}")
        if not _marks_its_end(response) and not _looks_whole(partial):
            raise Transient("a download that was cut short")
        return True


def _filesets_of(dataset: object) -> list[Fileset]:
    title, entries = str(field_of(dataset, "title")).strip(), field_of(dataset, "filesets")
    if match := _MONTH_TITLE.match(title):
        month, usual_format = f"{match['year']}-{match['month']}", "rar"
        stem = match["year"] + match["month"] + (f"--({match['update']}Update)" if match["update"] else "")
    elif title.lower().startswith(_DELETIONS.lower()):
        month, usual_format, stem = None, "csv", _DELETIONS
    else:
        return []
    found: list[Fileset] = []
    for entry in entries if isinstance(entries, list) else ():
        fileset_id, stated = field_of(entry, "fileSetId"), str(field_of(entry, "resourceFormat")).lower()
        if fileset_id is not None:
            copy = f" ({len(found) + 1})" if found else ""
            suffix = stated if stated in ("rar", "zip", "csv") else usual_format
            found.append(Fileset(str(fileset_id), month, f"{stem}{copy}.{suffix}"))
    return found


def _marks_its_end(response: httpx.Response) -> bool:
    """Whether httpx would have noticed a cut. Otherwise the body simply ends when the connection does."""
    return "Content-Length" in response.headers or "Transfer-Encoding" in response.headers


def _looks_whole(path: Path) -> bool:
    if path.suffix == ".csv":  # A JID cut before its check number would withdraw its siblings too.
        return path.read_bytes().endswith(b"\n")
    return not any(isinstance(item, Refusal) and not item.member for item in read(path))
