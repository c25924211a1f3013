"""A worker's part in loading: read and screen feeds, and leave numbered batches in a folder for the writer."""

import os
import pickle
import signal
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from extractors.extractor import Extractor, screen
from flows.run.feeds import UNREACHABLE, Feed, Record, stamp
from warehouse.batch import Batch, Finished
from warehouse.files import whole_file
from warehouse.schema.records import Document, InputError, Refusal
from warehouse.sources import read

Position = tuple[str, str]
"""A feed's name, and an archive's member or else the empty string."""


@dataclass(frozen=True)
class Reading:
    extractors: Sequence[Extractor]
    feeds: Sequence[Feed]
    folder: Path
    to_refuse: Mapping[Position, str]
    """What has hung or killed a worker before, with the cause."""
    seconds: int
    """For any one record."""
    on_a_cluster: bool
    headers: Mapping[str, str]
    """The user's own names for a sheet's columns."""
    batch_documents: int
    batch_kept_characters: int

    def batch_file(self, number: int) -> Path:
        return self.folder / f"{number}.batch"

    def last_position(self) -> Position | None:
        """Where the worker was when it died."""
        try:
            *written, _ = (self.folder / "position").read_bytes().split(b"\0", 2)
            name, member = (part.decode(errors="surrogatepass") for part in written)
        except (OSError, ValueError):
            return None
        return name, member


def read_feeds(reading: Reading) -> None:
    if not os.access(reading.folder, os.W_OK):
        raise InputError(f"A worker cannot write in {reading.folder}. A cluster must share the home, at the same path.")
    with (reading.folder / "position").open("wb", buffering=0) as position:
        reader = _Reader(reading, position.fileno())
        for feed in reading.feeds:
            reader.read(feed)
        reader.hand_over()


class _Reader:
    def __init__(self, reading: Reading, position: int) -> None:
        self._reading, self._position = reading, position
        self._batch, self._number = Batch(), 0

    def read(self, feed: Feed) -> None:
        reading, refusals, months = self._reading, [], feed.months or None
        for record in self._records(feed, partial(self._visit, feed.name)):
            signal.alarm(reading.seconds)
            batch = self._batch
            if isinstance(record, Document):
                if reading.headers and record.form == "sheet":
                    from extractors.sheets.layout import with_headers

                    record = with_headers(record, reading.headers)
                screening = screen(reading.extractors, record)
                if months and (day := record.decided_on or screening.decided_on) and f"{day:%Y-%m}" not in months:
                    continue
                batch.add(record, screening, feed.name)
                if len(batch) >= reading.batch_documents or batch.kept_characters >= reading.batch_kept_characters:
                    self.hand_over()
            elif isinstance(record, Refusal):
                refusals.append(record)
            else:
                batch.withdrawals.append(record)
        goes_on = bool(feed.portion and feed.portion.stop is not None)
        self._batch.finished.append(Finished(feed.name, str(feed.months), feed.stamp, refusals, goes_on))

    def hand_over(self) -> None:
        file = self._reading.batch_file(self._number)
        self._batch.close(file.with_suffix(".parquet"))
        with whole_file(file) as draft:
            draft.write_bytes(pickle.dumps(self._batch))
        self._batch, self._number = Batch(), self._number + 1

    def _records(self, feed: Feed, visit: Callable[[str], None]) -> Iterable[Record]:
        try:
            visit("")
        except InputError as error:
            return [Refusal("", str(error))]
        if not isinstance(feed.content, Path):
            return feed.content
        if self._reading.on_a_cluster and feed.stamp != UNREACHABLE and not feed.content.exists():
            raise InputError(f"A worker cannot see {feed.content}. A cluster must share its inputs, at the same paths.")
        if feed.portion and not feed.stamp.startswith(stamp(feed.content)):
            return [Refusal("", "changed while it was read: run again")]
        return read(feed.content, visit, feed.portion)

    def _visit(self, name: str, member: str) -> None:
        if cause := self._reading.to_refuse.get((name, member)):
            raise InputError(cause)
        signal.alarm(self._reading.seconds)
        os.pwrite(self._position, f"{name}\0{member}\0".encode(errors="surrogatepass"), 0)
