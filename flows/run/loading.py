"""The first stage: read the feeds that have changed, screen each document, and store them in batches."""

from collections.abc import Iterable, Iterator, Sequence

from extractors.extractor import Extractor, screen
from flows import suits
from flows.orchestration.tasks import Tasks
from flows.run.feeds import Feed
from flows.run.summary import Summary
from warehouse.identity import Seen, source_name
from warehouse.intake import Batch, Finished, Intake
from warehouse.schema.records import Document, Refusal

BATCH_DOCUMENTS = 10_000
BATCH_KEPT_CHARACTERS = 8_000_000
BATCH_FEEDS = 2_000


def load(feeds: Iterable[Feed], intake: Intake, tasks: Tasks, summary: Summary) -> Iterator[None]:
    """Each batch is a `read` task and a commit. Pauses after each, when the caller may use the warehouse."""
    for group in _changed_in_groups(feeds, intake.loaded()):
        batches, unfinished = read_batches(suits.extractors(), group), len(group)
        while unfinished:
            batch = tasks.run("read", "documents", batches.__next__, _describe)
            unfinished -= len(batch.finished)
            for finished in batch.finished:
                for refusal in finished.refusals:
                    summary.problem("refused", source_name(finished.origin, refusal.member), refusal.cause)
            summary.counts.update(intake.commit(batch)._asdict(), read=len(batch.seen))
            del batch  # or it would stay in memory beside the next
            yield
        if stored := group[-1].stored:
            stored()


def read_batches(extractors: Sequence[Extractor], feeds: Iterable[Feed]) -> Iterator[Batch]:
    """Read and screen. This needs neither the warehouse nor Prefect, so it can run in any process."""
    batch, kept_characters = Batch(), 0
    for feed in feeds:
        refusals, months = [], feed.months or None
        for record in feed.records():
            if isinstance(record, Document):
                screening = screen(extractors, record)
                if months and (day := record.decided_on or screening.decided_on) and f"{day:%Y-%m}" not in months:
                    continue
                seen = Seen.of(record, screening, feed.name)
                batch.seen.append(seen)
                if seen.kept:
                    kept_characters += len(record.text)
                if len(batch.seen) >= BATCH_DOCUMENTS or kept_characters >= BATCH_KEPT_CHARACTERS:
                    yield batch
                    batch, kept_characters = Batch(), 0
            elif isinstance(record, Refusal):
                refusals.append(record)
            else:
                batch.withdrawals.append(record)
        batch.finished.append(Finished(feed.name, str(feed.months), feed.stamp, refusals))
    yield batch


def _changed_in_groups(feeds: Iterable[Feed], loaded: dict[tuple[str, str], str]) -> Iterator[list[Feed]]:
    """A feed that wants to know when it is stored ends its group, so that the next is not fetched before then."""
    group: list[Feed] = []
    for feed in feeds:
        key = feed.name, str(feed.months)
        if loaded.get(key) != feed.stamp:
            loaded[key] = feed.stamp
            group.append(feed)
            if feed.stored or len(group) >= BATCH_FEEDS:
                yield group
                group = []
        elif feed.stored:
            feed.stored()
    if group:
        yield group


def _describe(batch: Batch) -> str:
    kept, refused = sum(bool(seen.kept) for seen in batch.seen), sum(len(f.refusals) for f in batch.finished)
    return f"Read {len(batch.seen):,} documents: {kept:,} passed the screen. Refused {refused:,}."
