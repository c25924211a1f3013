"""The daily API: queue its list, then fetch what is queued."""

import time
import uuid
from collections import deque
from collections.abc import Iterator
from functools import partial

from flows.court import backlog
from flows.court.access import Court, Report
from flows.home import Home
from flows.run.feeds import Feed, Record
from flows.run.summary import utc_now
from warehouse.schema.ids import parse_jid
from warehouse.schema.records import Withdrawal
from warehouse.sources.court import DailyClient, ServerFault, Unavailable, UnexpectedReply, Withdrawn

SERVICE = "daily"
SOURCE = "court:daily"
IDS_PER_COMMIT = 200
"""About a minute's fetching, which is all that a killed run repeats."""
_BREAKDOWNS_IN_A_ROW = 3
"""After so many, it is the service that is broken, and not a document."""


def store_list(home: Home, court: Court, report: Report) -> None:
    """Queue the ids that the court lists today. Needs no lock."""
    with court.daily() as client, report.trying(SERVICE, "take the court's daily list"):
        jids = court.fetch("the daily list", client.changed_ids, lambda ids: f"Listed {len(ids):,} documents.")
        backlog.add(home, [jid for jid in jids if _may_be_civil(jid)], partial(_held, home))


def feeds(home: Home, court: Court, report: Report) -> Iterator[Feed]:
    jids = backlog.due(home)
    with court.daily() as client:
        fetcher = _Fetcher(court, client)
        for start in range(0, len(jids), IDS_PER_COMMIT):
            if SERVICE in report.stopped or fetcher.is_broken:
                break
            asked_at = time.time()
            records: dict[str, Record] = {}
            failed: list[str] = []
            with report.trying(SERVICE, "fetch the rest of the daily list"):
                fetcher.fetch(jids[start : start + IDS_PER_COMMIT], records, failed)
            record = partial(backlog.record_fetch, home, records, failed, asked_at)
            yield Feed(SOURCE, uuid.uuid4().hex, list(records.values()), stored=record)
    if waiting := backlog.size(home):
        report.notes.append(f"Documents of the daily list that wait for a later run: {waiting:,}.")


class _Fetcher:
    def __init__(self, court: Court, client: DailyClient) -> None:
        self._court, self._client = court, client
        self._breakdowns = 0
        self._attempts = 0
        """On the present document."""

    @property
    def is_broken(self) -> bool:
        return self._breakdowns >= _BREAKDOWNS_IN_A_ROW

    def fetch(self, jids: list[str], records: dict[str, Record], failed: list[str]) -> None:
        """Fills `records` and `failed` as it goes, so that nothing is lost when the service closes halfway."""
        waiting = deque(jids)
        while waiting:
            try:
                self._court.fetch(
                    "daily documents",
                    partial(self._resume, waiting, records, failed),
                    lambda _: f"Fetched {len(records):,} documents. Left for a later run: {len(failed):,}.",
                    lambda: not self.is_broken,
                )
            except Unavailable:  # a task's retries are spent, perhaps on several documents: a new one goes on
                if self.is_broken:
                    raise

    def _resume(self, waiting: deque[str], records: dict[str, Record], failed: list[str]) -> None:
        while waiting:
            jid = waiting[0]
            self._attempts += 1
            try:
                records[jid] = self._client.document(jid)
                self._breakdowns = 0
            except Withdrawn:
                records[jid], self._breakdowns = Withdrawal(jid, utc_now()), 0
            except ServerFault:
                failed.append(jid)
                self._breakdowns = 0
            except (Unavailable, UnexpectedReply) as error:
                if isinstance(error, Unavailable) and self._attempts < self._court.settings.attempts:
                    raise
                failed.append(jid)
                self._breakdowns += 1
                if self.is_broken:
                    raise
            waiting.popleft()
            self._attempts = 0


def _may_be_civil(doc_id: str) -> bool:
    """The screen would leave any other, and the service is open for only six hours."""
    jid = parse_jid(doc_id)
    return jid is None or jid.is_civil


def _held(home: Home, jids: list[str]) -> list[str]:
    """Those whose text we keep."""
    from warehouse.query import query

    sql = "SELECT doc_id FROM documents WHERE kind NOT NULL AND doc_id IN (SELECT unnest(?::VARCHAR[])) ORDER BY 1"
    return list(query(home.published, sql, [jids])["doc_id"].to_pylist())
