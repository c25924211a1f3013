"""The one code path of every run: read what is new, then do what is missing."""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import chain, islice

from flows import requests, suits
from flows.compute.batches import Batches, open_batches
from flows.compute.tracebacks import TracebackLog
from flows.file_names import NAMES
from flows.home import Home
from flows.orchestration.tasks import Tasks
from flows.run import versions
from flows.run.extraction import Extracting
from flows.run.feeds import Feed, Months, file_feed
from flows.run.loading import Loading
from flows.run.scoring import score_missing
from flows.run.summary import PROBLEMS_SHOWN, Meter, Summary, utc_now
from flows.settings import Settings
from flows.trials import cases_by_model, recorded_trials
from flows.tuning import keep_pandas_from_arrow
from warehouse import erasure, publish
from warehouse.appeal_links import link_appeals
from warehouse.audit import AuditError
from warehouse.batch import Batch
from warehouse.corrections import add_corrections
from warehouse.extraction_backlog import ExtractionBacklog
from warehouse.intake import Intake
from warehouse.runs import start_run, store_trials, update_run
from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.schema.records import InputError, Withdrawal
from warehouse.soundness import check_before_run
from warehouse.staleness import reopen_failed
from warehouse.store import Store, stretches
from warehouse.text_upkeep import sweep_texts
from warehouse.texts import Texts

PUBLISH_EVERY_SECONDS = 900
"""A long backfill shows its results, and carries out waiting withdrawals, this often."""

Feeds = Callable[[Summary, Store], Iterable[Feed]]


def run(home: Home, command: str, settings: Settings, feeds: Feeds | None, tasks: Tasks) -> Summary:
    """Call within a flow. Without `feeds` nothing is read, not even for a changed screen."""
    keep_pandas_from_arrow()
    with home.lock():
        shutil.rmtree(home.scratch, ignore_errors=True)
        home.scratch.mkdir(mode=0o700)
        try:
            check_before_run(home.warehouse, home.texts, home.published)
            with (
                closing(Store(home.warehouse, home.scratch, settings.warehouse_memory_mb, suits.catalog())) as store,
                open_batches(settings, tasks, TracebackLog(home.tracebacks)) as batches,
            ):
                summary = _Run(home, store, tasks, batches, settings, command).execute(feeds)
        except Exception as error:
            home.note_failure(command, error)
            raise
        finally:
            shutil.rmtree(home.scratch, ignore_errors=True)
        home.last_failure.unlink(missing_ok=True)
        return summary


class _Run:
    def __init__(
        self, home: Home, store: Store, tasks: Tasks, batches: Batches, settings: Settings, command: str
    ) -> None:
        self._home, self._store, self._tasks, self._batches = home, store, tasks, batches
        self._summary, self._device = Summary(), settings.device
        self._meter = Meter(self._summary)
        self._texts = Texts(home.texts)
        self._intake = Intake(store, self._texts, versions.screen_version(), NAMES)
        backlog = ExtractionBacklog(store, self._texts, versions.extractor_versions())
        self._extracting = Extracting(backlog, batches, self._meter, settings.document_seconds)
        self._loading = Loading(self._intake, batches, self._summary, home.scratch, settings)
        self._number = start_run(store, command, utc_now())

    def execute(self, feeds: Feeds | None) -> Summary:
        with self._meter.progress:
            sweep_texts(self._store, self._texts)  # so that this run reads again what has been lost
            self._carry_out_requests()
            if feeds:
                with self._meter.stage("read"):
                    self._read(chain(feeds(self._summary, self._store), self._screened_earlier()))
            self._catch_up(finished=True)
        if self._summary.counts["kept"]:
            models = cases_by_model(self._home, self._store.connection, list(stretches(self._store, DOCUMENTS)))
            if due := [f"{name} ({cases.new:,} new cases)" for name, cases in models.items() if cases.is_due]:
                self._summary.notes.append(f"Retraining is due for {', '.join(due)}: run `ljp retrain`.")
        return self._summary

    def _read(self, feeds: Iterable[Feed]) -> None:
        for origin in self._intake.refused_origins():
            if origin.startswith(f"{self._home.inbox.name}/") and not (self._home.root / origin).exists():
                self._intake.drop_refusals(origin)
        published_at = time.monotonic()
        self._meter.show("Reading")
        for has_news in self._loading.load(feeds):
            with self._meter.stage("extract"):
                self._extracting.advance(has_news=has_news)
            if time.monotonic() - published_at > PUBLISH_EVERY_SECONDS:
                self._catch_up(finished=False)
                published_at = time.monotonic()
            self._meter.show("Reading", done=self._summary.counts["read"])
        if barred := self._intake.barred:
            self._summary.notes.append(f"Kept out, because they were withdrawn: {barred:,} documents.")

    def _screened_earlier(self) -> Iterator[Feed]:
        """The files that an earlier screen read, as far as they are still there."""
        for origin, months in self._intake.screened_earlier():
            if (path := self._home.root / origin).is_file():
                yield file_feed(self._home, path, Months(*months.split("..")))

    def _carry_out_requests(self) -> None:
        for path, request in requests.waiting(self._home):
            made_at = datetime.fromtimestamp(request["at"], UTC).replace(tzinfo=None)
            # A request may hold a file's real name: it came before the document, or before names were hidden.
            corrections = [row | {"doc_id": i} for row in request["corrections"] for i in _as_stored(row["doc_id"])]
            add_corrections(self._store, corrections, made_at)
            withdrawals = [Withdrawal(i) for doc_id in request["withdrawals"] for i in _as_stored(doc_id)]
            stored = self._intake.commit(Batch(withdrawals=withdrawals))
            self._summary.counts["withdrawn"] += stored.withdrawn
            if request["retry"]:
                reopen_failed(self._store)
            path.unlink()

    def _catch_up(self, *, finished: bool) -> None:
        """Extract, score and publish all that has been read so far."""
        self._carry_out_requests()
        try:
            with self._meter.stage("extract"):
                self._extracting.finish()
            with self._meter.stage("score"):
                score_missing(self._store, self._home, self._device, self._batches, self._meter)
        except InputError:
            if self._store.counter(erasure.OWED):  # a damaged model or a lost cluster must not hold up a withdrawal
                with suppress(AuditError):
                    self._audit_and_publish(finished=False)
            raise
        self._audit_and_publish(finished)

    def _audit_and_publish(self, finished: bool) -> None:
        self._meter.show("Publishing")
        with self._meter.stage("publish"):
            link_appeals(self._store)
            lost = sweep_texts(self._store, self._texts)
            self._report_lost_texts(lost if finished else {})
            store_trials(self._store, recorded_trials(self._home))
            write = partial(publish.write_changes, self._store, self._home.published)
            self._tasks.run("audit", "changed partitions", write, "Wrote and audited {:,} partitions.".format)
        self._tasks.run("publish", "tables", partial(self._publish, finished), "Published {:,} files.".format)

    def _report_lost_texts(self, lost: dict[str, int]) -> None:
        for shard, count in islice(lost.items(), PROBLEMS_SHOWN):
            self._summary.notes.append(
                f"{self._home.texts / shard} is missing or damaged, with the texts of {count:,} documents. Put it back "
                "from a backup, or load their sources again: `ljp status` names them."
            )

    def _publish(self, finished: bool) -> int:
        store, folder, summary = self._store, self._home.published, self._summary
        end = {"status": "partial" if summary.problems else "done", "finished_at": utc_now()} if finished else {}
        update_run(store, self._number, summary.as_row() | end)
        publish.write_changes(store, folder)
        erase = bool(store.counter(erasure.OWED))
        files = publish.swap(store, folder, erase=erase)
        TracebackLog(self._home.tracebacks).erase(
            partial(erasure.withdrawn_among, store), unattributed=erase or bool(summary.counts["withdrawn"])
        )
        if erase:
            store.compact()
            store.set_counter(erasure.OWED, 0)
        return files


def _as_stored(doc_id: str) -> list[str]:
    return sorted({doc_id, NAMES.doc_id(doc_id)})
