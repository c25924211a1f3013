"""The first stage: read the feeds that have changed, screen each document, and store them in batches."""

from collections.abc import Iterable, Iterator

from extractors.extractor import screen
from flows import suits
from flows.run.feeds import Feed
from flows.run.summary import Summary
from warehouse.intake import Batch, Finished, Intake, Seen, place
from warehouse.schema.records import Document, Refusal

BATCH_DOCUMENTS = 10_000
BATCH_KEPT_CHARACTERS = 8_000_000
BATCH_FEEDS = 2_000


class Loading:
    def __init__(self, intake: Intake, summary: Summary) -> None:
        self._intake, self._summary = intake, summary
        self._extractors = suits.extractors()
        self._batch = Batch()
        self._kept_characters = 0

    def load(self, feeds: Iterable[Feed]) -> Iterator[None]:
        """Pauses after each commit, when the caller may use the warehouse."""
        loaded = self._intake.loaded()
        for feed in feeds:
            key = feed.name, str(feed.months)
            if loaded.get(key) != feed.stamp:
                loaded[key] = feed.stamp
                yield from self._read(feed)
                if feed.stored or len(self._batch.finished) >= BATCH_FEEDS:
                    self._commit()
                    yield
            if feed.stored:
                feed.stored()
        self._commit()

    def _read(self, feed: Feed) -> Iterator[None]:
        refusals, months = [], feed.months or None
        for record in feed.records():
            batch = self._batch
            if isinstance(record, Document):
                screening = screen(self._extractors, record)
                if months and (day := record.decided_on or screening.decided_on) and f"{day:%Y-%m}" not in months:
                    continue
                seen = Seen.of(record, screening, feed.name)
                batch.seen.append(seen)
                if seen.kept:
                    self._kept_characters += len(record.text)
                if len(batch.seen) >= BATCH_DOCUMENTS or self._kept_characters >= BATCH_KEPT_CHARACTERS:
                    self._commit()
                    yield
            elif isinstance(record, Refusal):
                refusals.append(record)
                self._summary.problem("refused", place(feed.name, record.member), record.cause)
            else:
                batch.withdrawn_ids.append(record.doc_id)
        self._batch.finished.append(Finished(feed.name, str(feed.months), feed.stamp, refusals))

    def _commit(self) -> None:
        self._summary.counts.update(self._intake.commit(self._batch)._asdict(), read=len(self._batch.seen))
        self._batch, self._kept_characters = Batch(), 0
