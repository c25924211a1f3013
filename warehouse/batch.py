"""Screened documents on their way from the process that read them to the one that writes the warehouse."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from warehouse.identity import Seen
from warehouse.schema.records import Document, Refusal, Screening, Withdrawal
from warehouse.texts import write_shard

_SEEN = pa.schema(
    [("doc_id", pa.string()), ("content_hash", pa.string()), ("issued_at", pa.timestamp("us"))]
    + [("origin", pa.string()), ("source", pa.string()), ("named_by_file", pa.bool_()), ("is_whole_file", pa.bool_())]
    + [(name, pa.string()) for name in ("kind", "reason", "case_id", "court")]
    + [("decided_on", pa.date32()), ("text_hash", pa.string()), ("text_no", pa.int64())]
)
"""The fields of `Seen`, with those of its screening spread out."""
_SCREENING = slice(7, 12)


def as_table(documents: Sequence[Seen]) -> pa.Table:
    rows = [
        (*seen[: _SCREENING.start], s.kind, s.reason, s.case_id, s.court, s.decided_on, seen.text_hash, seen.text_no)
        for seen in documents
        for s in [seen.screening]
    ]
    return pa.table(list(zip(*rows, strict=True)), schema=_SEEN) if rows else _SEEN.empty_table()


def as_seen(documents: pa.Table) -> list[Seen]:
    rows = zip(*(column.to_pylist() for column in documents.columns), strict=True)
    return [
        Seen._make((*row[: _SCREENING.start], Screening(*row[_SCREENING]), *row[_SCREENING.stop :])) for row in rows
    ]


class Finished(NamedTuple):
    """A source that has been read to its end."""

    origin: str
    months: str
    stamp: str
    refusals: list[Refusal]
    goes_on: bool = False
    """Only a portion has ended, and another follows."""


@dataclass
class Batch:
    withdrawals: list[Withdrawal] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    documents: pa.Table = field(default_factory=_SEEN.empty_table)
    """From `as_table`, once it is closed."""
    shard: Path | None = None
    """The kept documents' texts, once it is closed."""
    kept_characters: int = 0
    _seen: list[Seen] = field(default_factory=list)
    _kept: list[Document] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self._seen) or len(self.documents)

    def add(self, document: Document, screening: Screening, origin: str) -> None:
        seen = Seen.of(document, screening, origin)
        if seen.text_hash:
            seen = seen._replace(text_no=len(self._kept))
            self._kept.append(document)
            self.kept_characters += len(document.text)
        self._seen.append(seen)

    def close(self, shard: Path) -> None:
        """Call once, after the last `add`. The texts go to `shard`, which must lie on the home's file system."""
        if self._kept:
            write_shard(shard, self._kept, [seen.content_hash for seen in self._seen if seen.text_hash])
            self.shard = shard
        self.documents, self._seen, self._kept = as_table(self._seen), [], []
