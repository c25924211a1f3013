"""The first stage: have workers read the feeds that have changed, and store their batches in the feeds' order."""

import pickle
import shutil
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from flows import suits
from flows.compute.batches import Batches, Task
from flows.compute.isolation import Failure
from flows.compute.reading import Position, Reading, read_feeds
from flows.orchestration.tasks import log
from flows.run.feeds import Feed
from flows.run.summary import Summary
from warehouse.batch import Batch
from warehouse.identity import source_name
from warehouse.intake import Intake
from warehouse.schema.records import InputError

BATCH_DOCUMENTS = 10_000
BATCH_KEPT_CHARACTERS = 8_000_000
TASK_FEEDS = 2_000
TASK_BYTES = 32_000_000
_POLL_SECONDS = 0.1


class Loading:
    def __init__(self, intake: Intake, batches: Batches, summary: Summary, scratch: Path, seconds: int) -> None:
        self._intake, self._batches, self._summary, self._scratch = intake, batches, summary, scratch
        self._seconds = seconds

    def load(self, feeds: Iterable[Feed]) -> Iterator[bool]:
        """Pauses, so that the caller may use the warehouse: with True after each commit, with False while it waits."""
        under_way: deque[tuple[Reading, Task]] = deque()
        for group in _changed_in_groups(feeds, self._intake.loaded()):
            under_way.append(self._start([replace(feed, stored=None) for feed in group], {}))
            stored = group[-1].stored
            while len(under_way) > (0 if stored else self._batches.width):
                yield from self._store(*under_way.popleft())
            if stored:
                stored()
        while under_way:
            yield from self._store(*under_way.popleft())

    def _start(self, feeds: list[Feed], to_refuse: dict[Position, str]) -> tuple[Reading, Task]:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        sizes = BATCH_DOCUMENTS, BATCH_KEPT_CHARACTERS
        reading = Reading(suits.extractors(), feeds, folder, to_refuse, self._seconds, self._batches.is_cluster, *sizes)
        # A task that loses its worker is begun again from here, where it is known what has been stored.
        return reading, self._batches.start("read", f"{len(feeds):,} sources", read_feeds, [reading], self._seconds, 1)

    def _store(self, reading: Reading, task: Task) -> Iterator[bool]:
        """One death may be the machine's doing. After a second at the same file or member, that one is refused."""
        suspects: Counter[Position | None] = Counter()
        while True:
            before, finished = self._summary.counts.copy(), 0
            for batch in self._arriving(reading, task):
                finished += self._commit(batch) if batch else 0
                yield bool(batch)
            [failure] = self._batches.results(task, [[]])
            position = reading.last_position()
            shutil.rmtree(reading.folder, ignore_errors=True)
            added = self._summary.counts - before
            log(f"Read {added['read']:,} documents. Refused {added['refused']:,}.", task.task_run_id)
            if not isinstance(failure, Failure) or finished == len(reading.feeds):
                return
            suspects[position] += 1
            to_refuse = dict(reading.to_refuse)
            if suspects[position] > 1:
                if not position or position in to_refuse:
                    raise InputError(f"Reading failed: {failure.cause}")
                to_refuse[position] = f"cannot be read: {failure.cause}"
            reading, task = self._start(list(reading.feeds[finished:]), to_refuse)

    def _arriving(self, reading: Reading, task: Task) -> Iterator[Batch | None]:
        """The task's batches as it leaves them, and None now and then while there is none."""
        number, is_done = 0, False
        while True:
            if (file := reading.batch_file(number)).exists():
                yield pickle.loads(file.read_bytes())
                number += 1
            elif is_done:
                return
            elif not (is_done := self._batches.wait(task, _POLL_SECONDS)):
                yield None

    def _commit(self, batch: Batch) -> int:
        """Returns the number of feeds that it ends."""
        for finished in batch.finished:
            for refusal in finished.refusals:
                self._summary.problem("refused", source_name(finished.origin, refusal.member), refusal.cause)
        self._summary.counts.update(self._intake.commit(batch)._asdict(), read=len(batch.seen))
        if batch.shard:
            batch.shard.unlink(missing_ok=True)  # it may hold texts that were kept out
        return len(batch.finished)


def _changed_in_groups(feeds: Iterable[Feed], loaded: dict[tuple[str, str], str]) -> Iterator[list[Feed]]:
    """A feed that wants to know when it is stored ends its group, so that the next is not fetched before then."""
    group: list[Feed] = []
    size = 0
    for feed in feeds:
        key = feed.name, str(feed.months)
        if loaded.get(key) != feed.stamp:
            loaded[key] = feed.stamp
            group.append(feed)
            size += feed.size
            if feed.stored or len(group) >= TASK_FEEDS or size >= TASK_BYTES:
                yield group
                group, size = [], 0
        elif feed.stored:
            feed.stored()
    if group:
        yield group
