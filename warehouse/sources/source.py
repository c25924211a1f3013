"""An open file or archive member, as every reader receives it."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any, NamedTuple

from warehouse.schema.records import Document, Form, Refusal, Withdrawal

Item = Document | Refusal | Withdrawal


class Portion(NamedTuple):
    """A range of a zip's members, of a CSV's bytes or of a Parquet file's row groups."""

    start: int
    rows_before: int = 0
    stop: int | None = None
    """None for the last."""


@dataclass(slots=True)
class Source:
    stream: IO[bytes]
    name: str
    """The file's own name, without folders."""
    member: str
    issued_at: datetime
    portion: Portion | None = None
    """All that is to be read of it."""

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    def at(self, location: str) -> str:
        """The `member` of a line, row or archive member in this file."""
        return f"{self.member}!{location}" if self.member and location else self.member or location

    def document(self, doc_id: str, text: str, location: str = "") -> Document:
        return Document(doc_id, text, member=self.at(location), file_name=self.name, issued_at=self.issued_at)

    def unnamed_document(self, text: str, form: Form = "text", key: str = "", location: str = "") -> Document:
        """A document with no id of its own. It takes the file's name, and `key` where the file holds many."""
        document = self.document(f"{self.stem}:{key}" if key else self.stem, text, location)
        document.form, document.named_by_file = form, True
        return document

    def peek(self, size: int) -> bytes:
        """The first bytes, left in the stream."""
        head = self.stream.read(size)
        self.put_back(head)
        return head

    def put_back(self, head: bytes) -> None:
        """Undo the reading of the file's first bytes."""
        if self.stream.seekable():
            self.stream.seek(0)
        else:
            self.stream = resumed(head, self.stream.read)


def resumed(head: bytes, read_rest: Callable[[int], bytes]) -> IO[bytes]:
    """A stream of `head`, then of all that `read_rest` gives, which may be more than it is asked for."""
    return io.BufferedReader(_Resumed(head, read_rest))


class _Resumed(io.RawIOBase):
    def __init__(self, head: bytes, read_rest: Callable[[int], bytes]) -> None:
        self._head, self._read_rest = io.BytesIO(head), read_rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._read_rest(len(buffer))
        if len(data) > len(buffer):
            data, self._head = data[: len(buffer)], io.BytesIO(data[len(buffer) :])
        buffer[: len(data)] = data
        return len(data)
