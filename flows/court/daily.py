"""The daily API: queue its list, then fetch what is queued."""

import time
import uuid
from collections.abc import Iterator
from functools import partial

from flows.court import backlog
from flows.court.access import Court, Report
from flows.home import Home
from flows.run.feeds import Feed, Record
from warehouse.schema.records import Withdrawal
from warehouse.sources.court import DailyClient, ServerFault, Unavailable, UnexpectedReply, Withdrawn

SERVICE = "daily"
SOURCE = "court:daily"
IDS_PER_COMMIT = 200
"""About a minute's fetching, which is all that a killed run repeats."""
_BREAKDOWNS_IN_A_ROW = 3
"""After so many, it is the service that is broken, and not a document."""


def store_list(home: Home, court: Court, report: Report) -> None:
    """Needs no lock."""
    with court.daily() as client, report.trying(SERVICE, "take the court's daily list"):
        backlog.add(home, client.changed_ids(), partial(_held, home))


def feeds(home: Home, court: Court, report: Report) -> Iterator[Feed]:
    jids = backlog.due(home)
    with court.daily() as client:
        fetcher = _Fetcher(client)
        for start in range(0, len(jids), IDS_PER_COMMIT):
            if SERVICE in report.stopped or fetcher.is_broken:
                break
            asked_at = time.time()
            records: dict[str, Record] = {}
            failed: list[str] = []
            with report.trying(SERVICE, "fetch the rest of the daily list"):
                fetcher.fetch(jids[start : start + IDS_PER_COMMIT], records, failed)
            settle = partial(backlog.settle, home, records, failed, asked_at)
            yield Feed(SOURCE, uuid.uuid4().hex, records.values, stored=settle)
    if waiting := backlog.size(home):
        report.notes.append(f"Documents of the daily list that wait for a later run: {waiting:,}.")


class _Fetcher:
    def __init__(self, client: DailyClient) -> None:
        self._client = client
        self._breakdowns = 0

    @property
    def is_broken(self) -> bool:
        return self._breakdowns >= _BREAKDOWNS_IN_A_ROW

    def fetch(self, jids: list[str], records: dict[str, Record], failed: list[str]) -> None:
        """Fills `records` and `failed` as it goes, so that nothing is lost when the service closes halfway."""
        for jid in jids:
            try:
                records[jid] = self._client.document(jid)
            except Withdrawn:
                records[jid] = Withdrawal(jid)
            except ServerFault:
                failed.append(jid)
            except (Unavailable, UnexpectedReply):
                failed.append(jid)
                self._breakdowns += 1
                if self.is_broken:
                    raise
                continue
            self._breakdowns = 0


def _held(home: Home, jids: list[str]) -> list[str]:
    """Those whose text we keep."""
    from warehouse.query import query

    sql = "SELECT doc_id FROM documents WHERE kind NOT NULL AND doc_id IN (SELECT unnest(?::VARCHAR[])) ORDER BY 1"
    return list(query(home.published, sql, [jids])["doc_id"].to_pylist())
