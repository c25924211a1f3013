"""The members of a RAR archive.

libarchive streams in flat memory, but rejects solid RAR 4 and some valid short members. rars reads those, at twice the
size of what it is given, so it is given only what libarchive left.
"""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import IO, Any, NoReturn

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.dates import from_parts
from warehouse.sources.members import ENCRYPTED, Member, Rejected, StreamedArchive
from warehouse.sources.source import Source, resumed

_RAR4_PREAMBLE = b"Rar!\x1a\x07\x00\xcf\x90\x73\x00\x00\x0d" + bytes(7)
"""The signature and a plain archive header. With one member's bytes after it, it is an archive."""
_RAR5_SIGNATURE = b"Rar!\x1a\x07\x01\x00"
_RAR5_NUMBER = re.compile(rb"[\x80-\xff]*[\x00-\x7f]")


def rar_members(source: Source, allowance: limits.Allowance) -> Iterator[Member]:
    if _is_a_volume(source.peek(64)):
        raise InputError("one of several volumes of a RAR archive: unpack them and give the folder")
    stream = source.stream
    archive = StreamedArchive(stream, "RAR", allowance)
    rejected: list[tuple[int, str, datetime, Rejected]] = []
    failure = None
    try:
        for index, (path, modified, open_member) in enumerate(archive):
            try:
                yield path, modified, partial(_given, _unpacked_early(open_member()))
            except Rejected as error:
                rejected.append((index, path, modified, error))
            except InputError as error:
                yield path, modified, partial(_refuse, error)
    except Rejected as error:
        failure = error
    if failure and "solid" in str(failure) and stream.seekable():
        # libarchive stops at the second member, and may have rejected the first.
        yield from _solid_members(stream, archive.count - len(rejected), allowance)
        return
    for index, path, modified, cause in rejected:
        yield path, modified, partial(_second_try, stream, archive.span(index), cause)
    if failure:
        raise failure


def _is_a_volume(head: bytes) -> bool:
    """By the lowest of the archive's flags. In RAR 5 they follow the header's size, type, flags and extra size."""
    if not head.startswith(_RAR5_SIGNATURE):
        return head.startswith(_RAR4_PREAMBLE[:7]) and len(head) > 10 and bool(head[10] & 1)
    numbers = _RAR5_NUMBER.findall(head, len(_RAR5_SIGNATURE) + 4)
    return len(numbers) > 4 and numbers[1] == b"\x01" and bool(numbers[3 + (numbers[2][0] & 1)][0] & 1)


def _unpacked_early(member: IO[bytes]) -> IO[bytes]:
    """Unpacks all but a very large member at once, so that a rejection comes before any of it is used."""
    if isinstance(member, io.BytesIO):
        return member
    head = member.read(limits.DOCUMENT_BYTES)
    return io.BytesIO(head) if len(head) < limits.DOCUMENT_BYTES else resumed(head, member.read)


def _given(member: IO[bytes]) -> IO[bytes]:
    return member


def _refuse(error: InputError) -> NoReturn:
    raise error


def _second_try(stream: IO[bytes], span: range, cause: Rejected) -> IO[bytes]:
    import rars

    if stream.seekable() and len(span) <= limits.IN_MEMORY_BYTES:
        stream.seek(span.start)
        with suppress(rars.Error, MemoryError, IndexError, OSError, ValueError):
            alone = rars.RarFile.from_bytes((_RAR4_PREAMBLE if span.start else b"") + stream.read(len(span)))
            if alone.needs_password:
                raise InputError(ENCRYPTED)
            return io.BytesIO(_unpack(alone, _files(alone)[:1])[0])
    raise cause


def _solid_members(stream: IO[bytes], done: int, allowance: limits.Allowance) -> Iterator[Member]:
    import rars

    stream.seek(0)
    try:
        archive = rars.RarFile.from_bytes(limits.read_whole(stream, "a solid RAR 4 archive", limits.SOLID_RAR_BYTES))
        entries = _files(archive)[done:]
        size = sum(entry.file_size for entry in entries)
        if size > limits.SOLID_RAR_UNPACKED_BYTES:
            raise limits.too_large("an unpacked solid RAR 4 archive", limits.SOLID_RAR_UNPACKED_BYTES)
        allowance.spend(size)
        for batch in _batches(entries):
            contents = _unpack(archive, batch)[::-1]
            for entry in batch:
                yield entry.filename, from_parts(entry.date_time or ()), partial(io.BytesIO, contents.pop())
    except (rars.Error, MemoryError) as error:
        raise InputError("the solid RAR archive is cut short, damaged or behind a password") from error


def _batches(entries: list[Any]) -> Iterator[list[Any]]:
    """Each batch unpacks a solid archive from its start again, so they are few and large."""
    batch: list[Any] = []
    size = 0
    for entry in entries:
        if batch and size + entry.file_size > limits.IN_MEMORY_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(entry)
        size += entry.file_size
    yield batch


def _files(archive: Any) -> list[Any]:
    return [entry for entry in archive.infolist() if not entry.is_dir()]


def _unpack(archive: Any, entries: list[Any]) -> list[bytes]:
    import rars

    if any(entry.file_size > limits.IN_MEMORY_BYTES for entry in entries):
        raise limits.too_large("a member that cannot be streamed", limits.IN_MEMORY_BYTES)
    bounds = rars.ReadOptions(max_member_output_bytes=limits.IN_MEMORY_BYTES)
    return list(archive.read_many(entries, options=bounds))
