"""JSON and JSON Lines: one record, an array of them, or an object from key to record."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO

import orjson

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.decoding import SAMPLE_BYTES, UNDECODABLE, encoding_of, text_stream
from warehouse.sources.layouts import open_data_document, read_records
from warehouse.sources.source import Item, Source, resumed

Records = Iterator[tuple[str, object]]

_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_MANY_RECORDS = re.compile(rb'\[|\{\s*"[^"]*"\s*:\s*\{')


def read_json(source: Source) -> Iterable[Item]:
    data = source.stream.read(limits.DOCUMENT_BYTES + 1)
    whole = _parse(data)
    if isinstance(whole, str):  # The wenshu site sends JSON as a JSON string.
        data = whole.encode()
        source.stream = resumed(b"", lambda _: b"")
        whole = _parse(data)
    if isinstance(whole, dict) and "JID" in whole and "JFULL" in whole:
        # A monthly archive's member, spared the search for a layout.
        return [open_data_document(source, whole["JID"], whole["JFULL"], whole.get("JTITLE"), whole.get("JDATE"), "")]
    if not isinstance(whole, InputError) and not _holds_many(whole):
        return read_records(source, [("", whole)])
    source.put_back(data)
    if isinstance(whole, InputError) and _recode(source, data[:SAMPLE_BYTES]):
        return read_json(source)
    first_line, _, rest = data.partition(b"\n")
    if rest.strip() and isinstance(_parse(first_line), dict):
        return read_json_lines(source)
    opening = data.removeprefix(codecs.BOM_UTF8).lstrip()[:200]
    if not _MANY_RECORDS.match(opening):
        if len(data) > limits.DOCUMENT_BYTES:
            raise limits.too_large("the document", limits.DOCUMENT_BYTES)
        if isinstance(whole, InputError):
            raise whole
    if data.startswith(codecs.BOM_UTF8):
        source.stream.read(len(codecs.BOM_UTF8))
    return read_records(source, _streamed(source.stream, is_array=opening.startswith(b"[")))


def read_json_lines(source: Source) -> Iterable[Item]:
    _recode(source, source.peek(SAMPLE_BYTES))
    if source.peek(1) == b"[":
        return read_json(source)
    return read_records(source, _lines(source.stream))


def _recode(source: Source, sample: bytes) -> bool:
    """Turn what Notepad or PowerShell saved in another encoding into UTF-8. Returns whether it had to."""
    encoding = encoding_of(sample)
    if encoding == "utf_8":
        return False
    text = text_stream(source.stream, encoding)

    def read(size: int) -> bytes:
        # Damage stays damage, so that the parser names its line.
        return text.read(size).encode().replace(UNDECODABLE.encode(), b"\xff")

    source.stream = resumed(b"", read)
    return True


def _holds_many(value: object) -> bool:
    if isinstance(value, dict):
        return all(isinstance(record, dict) for record in value.values())
    return isinstance(value, list)


def _parse(data: bytes) -> object:
    """The value, or an `InputError` that says why there is none."""
    try:
        return orjson.loads(data.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        if "UTF-8" in error.msg:
            return InputError("not valid UTF-8: it is cut short, damaged or in a mix of encodings")
        return InputError(f"not valid JSON at character {error.pos + 1}: {error.msg}")


def _lines(stream: IO[bytes]) -> Records:
    for number in count(1):
        line = stream.readline(limits.DOCUMENT_BYTES + 1)
        if not line:
            return
        if len(line) > limits.DOCUMENT_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(limits.MB)
            yield f"line {number}", limits.too_large("the line", limits.DOCUMENT_BYTES)
        elif not line.isspace():
            yield f"line {number}", _parse(line)


def _streamed(stream: IO[bytes], is_array: bool) -> Records:
    import ijson

    meter = _RecordMeter(stream)
    records = (
        enumerate(ijson.items(meter, "item", use_float=True), 1)
        if is_array
        else ijson.kvitems(meter, "", use_float=True)
    )
    try:
        for key, record in records:
            meter.reset()
            yield f"record {key}", record
    except (ijson.JSONError, UnicodeDecodeError):
        yield "", InputError(f"not valid UTF-8 JSON, or cut short, within its first {meter.total:,} bytes")
    except InputError as error:
        yield "", error


class _RecordMeter:
    """Stops the parser before a single record fills the memory."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.total = self._size = self._depth = 0

    def reset(self) -> None:
        self._size = self._depth = 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self.total += len(data)
        self._size += len(data)
        brackets = data.translate(None, _ALL_BUT_BRACKETS)
        self._depth += 2 * (brackets.count(b"[") + brackets.count(b"{")) - len(brackets)
        if self._size > limits.DOCUMENT_BYTES:
            raise limits.too_large("a record", limits.DOCUMENT_BYTES)
        limits.check_depth(self._depth)
        return data
