"""The second stage: extract the cases that are missing. It runs alongside the reading, on the workers."""

import math
from functools import partial
from itertools import islice

from flows import suits
from flows.compute import jobs
from flows.compute.batches import Batches, Receiver
from flows.compute.isolation import Failure
from flows.run.summary import Meter
from warehouse.extraction_backlog import Cases, ExtractionBacklog
from warehouse.schema.records import Extraction

BATCH_CASES = 400
SMALLEST_BATCH = 40


class Extracting:
    def __init__(self, backlog: ExtractionBacklog, batches: Batches, meter: Meter, seconds: int) -> None:
        self._backlog, self._batches, self._meter, self._seconds = backlog, batches, meter, seconds
        self._job = partial(jobs.extract, suits.extractors(), suits.catalog().extracted)
        self._under_way: set[str] = set()

    def advance(self, *, has_news: bool = True) -> None:
        """Store what is ready and give idle workers more, without waiting. `has_news`: documents may have come."""
        if (self._batches.collect_finished() or has_news) and (room := self._batches.room) > 0:
            cases = self._backlog.next_cases(room * BATCH_CASES, besides=self._under_way)
            size = max(SMALLEST_BATCH, math.ceil(len(cases) / room))
            remaining = iter(cases.items())
            while batch := dict(islice(remaining, size)):
                self._under_way.update(batch)
                doc_ids = [[member.doc_id for member in members] for members in batch.values()]
                inputs, receiver = self._backlog.inputs(batch), Receiver(partial(self._commit, batch), doc_ids)
                self._batches.submit("extract", f"{len(batch):,} cases", self._job, inputs, self._seconds, receiver)

    def finish(self) -> None:
        self._meter.show("Extracting", total=self._backlog.size())
        self.advance()
        while self._batches.collect_oldest():
            self.advance()

    def _commit(self, cases: Cases, results: list[list[Extraction] | Failure]) -> str:
        extractions = [
            [Extraction(m.doc_id, "failed", result.cause) for m in members if not m.duplicate_of]
            if isinstance(result, Failure)
            else result
            for members, result in zip(cases.values(), results, strict=True)
        ]
        summary = self._meter.summary
        before = summary.counts.copy()
        for stored in self._backlog.commit(cases, extractions):
            if stored.status in ("failed", "refused"):
                summary.problem(stored.status, stored.doc_id, stored.reason)
            else:
                summary.counts["extracted"] += 1
        self._under_way.difference_update(cases)
        self._meter.advance(len(cases))
        added = summary.counts - before
        return f"Extracted {added['extracted']:,} documents. Refused {added['refused']:,}. Failed {added['failed']:,}."
