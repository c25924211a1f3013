"""The first stage: have workers read the feeds that have changed, and store their batches in the feeds' order."""

import pickle
import shutil
import tempfile
import zlib
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from flows import suits
from flows.compute.batches import Batches, Task
from flows.compute.isolation import Failure
from flows.compute.reading import Position, Reading, read_feeds
from flows.orchestration.tasks import log
from flows.run.feeds import Feed
from flows.run.summary import Summary
from flows.settings import Settings
from warehouse.batch import Batch
from warehouse.identity import source_name
from warehouse.intake import Intake
from warehouse.schema.records import InputError, Refusal
from warehouse.sources import can_be_cut, limits, portions
from warehouse.sources.tables import TABLE_SUFFIXES

BATCH_DOCUMENTS = 25_000
BATCH_KEPT_CHARACTERS = 8_000_000
TASK_FEEDS = 2_000
TASK_BYTES = 32_000_000
PORTION_BYTES = 48_000_000
_POLL_SECONDS = 0.1


class Loading:
    def __init__(self, intake: Intake, batches: Batches, summary: Summary, scratch: Path, settings: Settings) -> None:
        self._intake, self._batches, self._summary, self._scratch = intake, batches, summary, scratch
        self._seconds, self._headers = 3 * settings.document_seconds, settings.headers
        self._under_way: deque[tuple[Reading, Task]] = deque()
        self._refused_so_far: list[Refusal] = []
        """In the earlier portions of a file."""

    def load(self, feeds: Iterable[Feed]) -> Iterator[bool]:
        """Pauses, so that the caller may use the warehouse: with True after each commit, with False while it waits."""
        for group in _changed_in_groups(map(self._restamped, feeds), self._intake.loaded()):
            *small, last = (replace(feed, stored=None) for feed in group)
            first, *others = yield from self._cut(last)
            for task_feeds in [[*small, first], *([feed] for feed in others)]:
                self._under_way.append(self._start(task_feeds, {}))
                yield from self._store_all_but(self._batches.width)
            if stored := group[-1].stored:
                yield from self._store_all_but(0)
                stored()
        yield from self._store_all_but(0)

    def _restamped(self, feed: Feed) -> Feed:
        """What may be a sheet is read again when the user's headers change."""
        is_table = feed.name.rpartition(".")[2].lower() in TABLE_SUFFIXES
        if self._headers and is_table and feed.size <= limits.DOCUMENT_BYTES:
            return replace(feed, stamp=f"{feed.stamp}/{zlib.crc32(repr(sorted(self._headers.items())).encode())}")
        return feed

    def _cut(self, feed: Feed) -> Generator[bool, None, list[Feed]]:
        """By size alone, so that the batches are the same however many workers there are."""
        if not (isinstance(feed.content, Path) and feed.size >= 2 * PORTION_BYTES and can_be_cut(feed.content)):
            return [feed]
        cut = partial(portions, size=PORTION_BYTES)
        task = self._batches.start("read", "a large file's outline", cut, [feed.content], self._seconds, 1)
        while not self._batches.wait(task, _POLL_SECONDS):
            yield from self._store(*self._under_way.popleft()) if self._under_way else [False]
        [found] = self._batches.answers(task)
        # What went wrong, the reading of the whole file will say.
        return [feed] if isinstance(found, Failure) or not found else [replace(feed, portion=each) for each in found]

    def _store_all_but(self, left: int) -> Iterator[bool]:
        while len(self._under_way) > left:
            yield from self._store(*self._under_way.popleft())

    def _start(self, feeds: list[Feed], to_refuse: dict[Position, str]) -> tuple[Reading, Task]:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        options = self._seconds, self._batches.is_cluster, self._headers, BATCH_DOCUMENTS, BATCH_KEPT_CHARACTERS
        reading = Reading(suits.extractors(), feeds, folder, to_refuse, *options)
        # A task that loses its worker is begun again from here, where it is known what has been stored.
        return reading, self._batches.start("read", f"{len(feeds):,} sources", read_feeds, [reading], self._seconds, 1)

    def _store(self, reading: Reading, task: Task) -> Iterator[bool]:
        """One death may be the machine's doing. After a second at the same file or member, that one is refused."""
        suspects: Counter[Position | None] = Counter()
        while True:
            before, finished = self._summary.counts.copy(), 0
            for batch in self._arriving(reading, task):
                finished += 0 if batch is None else self._commit(batch)
                yield batch is not None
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
        """Returns the number of feeds, or portions, that it ends."""
        ended, batch.finished = batch.finished, []
        for finished in ended:
            for refusal in finished.refusals:
                self._summary.problem("refused", source_name(finished.origin, refusal.member), refusal.cause)
            self._refused_so_far += finished.refusals
            if not finished.goes_on:
                batch.finished.append(finished._replace(refusals=self._refused_so_far))
                self._refused_so_far = []
        self._summary.counts.update(self._intake.commit(batch)._asdict(), read=len(batch))
        if batch.shard:
            batch.shard.unlink(missing_ok=True)  # it may hold texts that were kept out
        return len(ended)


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
