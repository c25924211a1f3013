"""The second stage: extract the cases that are missing. It runs alongside the reading, on the workers."""

import math
from functools import partial

from flows import suits
from flows.compute import jobs
from flows.compute.batches import Batches, Receiver
from flows.compute.isolation import Failure
from flows.run.summary import Meter
from warehouse.extracted import Extracted
from warehouse.extraction_backlog import Cases, ExtractionBacklog
from warehouse.schema.records import Extraction
from warehouse.texts import Texts

BATCH_CASES = 1000
SMALLEST_BATCH = 80


class Extracting:
    def __init__(self, backlog: ExtractionBacklog, batches: Batches, meter: Meter, seconds: int) -> None:
        self._backlog, self._batches, self._meter, self._seconds = backlog, batches, meter, seconds
        self._tables = suits.catalog().extracted
        self._extract = partial(jobs.extract, suits.extractors(), self._tables)
        self._under_way: set[str] = set()

    def advance(self, *, has_news: bool = True) -> None:
        """While the reading goes on: store what is ready, and start more. `has_news`: documents may have come."""
        if self._batches.collect_finished() or has_news:
            # Each commit costs the writer much the same whatever its size, so short batches go only to idle workers.
            self._fill(whole_batches_only=not self._batches.is_idle)

    def finish(self) -> None:
        self._meter.show("Extracting", total=self._backlog.size())
        self._fill(whole_batches_only=False)
        while self._batches.collect_oldest():
            self._fill(whole_batches_only=False)

    def _fill(self, *, whole_batches_only: bool) -> None:
        """Otherwise the batches shrink as the backlog does, so that the workers finish together."""
        while self._batches.room > 0:
            waiting = self._backlog.size() - len(self._under_way)
            if whole_batches_only and waiting < BATCH_CASES:
                return
            share = BATCH_CASES if whole_batches_only else math.ceil(waiting / self._batches.width)
            if not self._submit(min(BATCH_CASES, max(SMALLEST_BATCH, share))):
                return

    def _submit(self, size: int) -> bool:
        """Whether any case was waiting."""
        if cases := self._backlog.next_cases(size, besides=self._under_way):
            self._under_way.update(cases)
            job = partial(jobs.extract_stored, self._extract, self._tables, self._seconds)
            receiver = Receiver(partial(self._receive, cases), [], is_first_try=True)
            order = self._backlog.order(cases)
            self._batches.submit("extract", f"{len(cases):,} cases", job, [order], self._seconds, receiver)
        return bool(cases)

    def _receive(self, cases: Cases, results: list[Extracted | Failure]) -> str:
        """What the worker did not get through is sent again case by case, which shows the case that is to blame."""
        [result] = results
        extracted = Extracted({}, {}) if isinstance(result, Failure) else result
        line = self._commit({case: cases[case] for case in extracted.verdicts}, extracted)
        if left := {case: members for case, members in cases.items() if case not in extracted.verdicts}:
            inputs = list(self._backlog.order(left).inputs(Texts.read).values())
            doc_ids = [[member.doc_id for member in members] for members in left.values()]
            receiver = Receiver(partial(self._receive_singly, left), doc_ids)
            self._batches.submit("extract", f"{len(left):,} cases", self._extract, inputs, self._seconds, receiver)
        return line

    def _receive_singly(self, cases: Cases, results: list[list[Extraction] | Failure]) -> str:
        extractions = {
            case: [Extraction(m.doc_id, "failed", result.cause) for m in members if not m.duplicate_of]
            if isinstance(result, Failure)
            else result
            for (case, members), result in zip(cases.items(), results, strict=True)
        }
        return self._commit(cases, Extracted.of(extractions.items(), self._tables))

    def _commit(self, cases: Cases, extracted: Extracted) -> str:
        summary = self._meter.summary
        before = summary.counts.copy()
        for stored in self._backlog.commit(cases, extracted):
            if stored.status in ("failed", "refused"):
                summary.problem(stored.status, stored.doc_id, stored.reason)
            else:
                summary.counts["extracted"] += 1
        self._under_way.difference_update(cases)
        self._meter.advance(len(cases))
        added = summary.counts - before
        return f"Extracted {added['extracted']:,} documents. Refused {added['refused']:,}. Failed {added['failed']:,}."
