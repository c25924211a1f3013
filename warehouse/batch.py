"""Screened documents on their way from the process that read them to the one that writes the warehouse."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from warehouse.identity import Seen
from warehouse.schema.records import Document, Refusal, Screening, Withdrawal
from warehouse.texts import write_shard


class Finished(NamedTuple):
    """A source that has been read to its end."""

    origin: str
    months: str
    stamp: str
    refusals: list[Refusal]


@dataclass
class Batch:
    seen: list[Seen] = field(default_factory=list)
    withdrawals: list[Withdrawal] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    shard: Path | None = None
    """The kept documents' texts, once they are written."""
    kept_characters: int = 0
    _kept: list[Document] = field(default_factory=list)

    def add(self, document: Document, screening: Screening, origin: str) -> None:
        seen = Seen.of(document, screening, origin)
        if seen.text_hash:
            seen = seen._replace(text_no=len(self._kept))
            self._kept.append(document)
            self.kept_characters += len(document.text)
        self.seen.append(seen)

    def write_texts(self, shard: Path) -> None:
        """Call once, after the last `add`. The file must lie on the home's file system."""
        if self._kept:
            write_shard(shard, self._kept, [seen.content_hash for seen in self.seen if seen.text_hash])
            self.shard, self._kept = shard, []
