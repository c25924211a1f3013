"""The open-data site: the deletion list, and the months that are missing or re-issued."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from flows import requests
from flows.court import backlog
from flows.court.access import Court, Report
from flows.home import Home
from flows.run import versions
from flows.run.feeds import Feed, Months
from warehouse.schema.records import Refusal, Withdrawal
from warehouse.sources import read
from warehouse.sources.court import Fileset, MonthlyClient, UnexpectedReply
from warehouse.sources.dates import issue_date

if TYPE_CHECKING:
    from warehouse.store import Store

SERVICE = "monthly"
_PREFIX = "court:"
_ISSUE_AND_SUFFIX = re.compile(r"--\(\d+Update\)|\.\w+$")
_MONTH_SOURCE = rf"^{_PREFIX}\d{{6}}|(^|/)\d{{6}}[^/]*\.(?i:rar|zip)$"


def store_withdrawals(home: Home, court: Court, report: Report) -> None:
    """Queue the deletion list's withdrawals. Needs no lock: the run that holds the home carries them out."""
    with court.monthly() as client, report.trying(SERVICE, "take the court's deletion list"):
        # Not in the home's scratch, which is another run's. The list holds no text.
        with tempfile.TemporaryDirectory(prefix="ljp-") as folder:
            lists = [fileset for fileset in _list(court, client) if not fileset.month]
            records = [record for fileset in lists for record in read(_download(court, client, fileset, Path(folder)))]
        if jids := [record.doc_id for record in records if isinstance(record, Withdrawal)]:
            requests.submit(home, withdrawals=jids)
        if refusals := [record for record in records if isinstance(record, Refusal)]:
            first = f"{refusals[0].member}: {refusals[0].cause}".removeprefix(": ")
            report.notes.append(f"Unreadable in the court's deletion list: {len(refusals):,}, first {first}.")
        if len(jids) + len(refusals) < len(records):
            raise UnexpectedReply("it does not have the documented columns")


def feeds(home: Home, court: Court, report: Report, store: Store, months: Months | None) -> Iterator[Feed]:
    """These `months`; or, given None, the months loaded before and those that have appeared since our first look."""
    if SERVICE in report.stopped:
        return
    loaded = _Loaded(home, store)
    with court.monthly() as client:
        offered: list[Fileset] = []
        with report.trying(SERVICE, "list the court's months"):
            offered = [fileset for fileset in _list(court, client) if fileset.month]
            wanted = _wanted_months(home, [str(fileset.month) for fileset in offered], loaded.months, months, report)
        for fileset in offered:
            if SERVICE not in report.stopped and wanted(str(fileset.month)) and not loaded.covers(fileset):
                with report.trying(SERVICE, f"download {fileset.file_name}"):
                    archive = _download(court, client, fileset, home.scratch)
                    # It goes as soon as it is stored, since it may hold texts that are withdrawn later.
                    yield Feed(_source(fileset), fileset.fileset_id, archive, stored=archive.unlink)


def _list(court: Court, client: MonthlyClient) -> list[Fileset]:
    return court.fetch("the list of archives", client.filesets, lambda offered: f"Listed {len(offered):,} files.")


def _download(court: Court, client: MonthlyClient, fileset: Fileset, folder: Path) -> Path:
    subject, work = fileset.month or "the deletion list", partial(client.download, fileset, folder)
    return court.fetch(subject, work, lambda path: f"Downloaded {path.stat().st_size:,} bytes.")


def _wanted_months(
    home: Home, offered: list[str], loaded: set[str], months: Months | None, report: Report
) -> Callable[[str], bool]:
    history_ends = backlog.first_newest_month(home, max(offered, default=""))
    if months is not None:
        if not any(month in months for month in offered):
            report.notes.append("The court offers none of these months. A month appears about two months after it.")
        return months.__contains__
    if offered and not loaded and history_ends == max(offered):
        report.notes.append(f"The court's months up to {history_ends} are left to `ljp backfill --from YYYY-MM`.")
    return lambda month: month in loaded or month > history_ends


def _source(fileset: Fileset) -> str:
    """The same for every issue of a month."""
    return _PREFIX + _ISSUE_AND_SUFFIX.sub("", fileset.file_name)


class _Loaded:
    """The months in the warehouse, whether we downloaded them or the user did."""

    def __init__(self, home: Home, store: Store) -> None:
        self.months: set[str] = set()
        self._downloads: dict[str, str] = {}
        self._users_issues: dict[str, datetime] = {}
        # A refused member would only be refused again; a refused archive was damaged, and is worth another download.
        sql = """SELECT origin, stamp, screen_version = ?,
                        origin IN (SELECT origin FROM documents WHERE status = 'refused' AND NOT contains(source, '!'))
                 FROM sources WHERE regexp_matches(origin, ?)"""
        for origin, stamp, is_current, is_damaged in store.rows(sql, versions.screen_version(), _MONTH_SOURCE):
            name = Path(origin.removeprefix(_PREFIX)).stem
            month = f"{name[:4]}-{name[4:6]}"
            if origin.startswith(_PREFIX):
                self.months.add(month)
                if is_current and not is_damaged:
                    self._downloads[origin] = stamp
            elif issued := issue_date(name):
                self.months.add(month)
                # For a changed screen the run re-reads the user's file, if it is still there.
                if (is_current or (home.root / origin).is_file()) and not is_damaged:
                    self._users_issues[month] = max(issued, self._users_issues.get(month, issued))

    def covers(self, fileset: Fileset) -> bool:
        if stamp := self._downloads.get(_source(fileset)):
            return stamp == fileset.fileset_id
        users, offered = self._users_issues.get(str(fileset.month)), issue_date(Path(fileset.file_name).stem)
        return bool(users and offered and users >= offered)
