"""The members of a zip file, by its directory."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from typing import IO

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.decoding import decode_names
from warehouse.sources.members import ENCRYPTED, Member, stream_members
from warehouse.sources.source import Source

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile unpacks bzip2 and LZMA with no bound on memory."""
_NESTED_IN_MEMORY = 64 * limits.MB


def zip_members(source: Source, allowance: limits.Allowance) -> Iterator[Member]:
    if source.member:
        # Seeking back in a packed stream unpacks it again, so a large inner zip is read front to back.
        head = source.stream.read(_NESTED_IN_MEMORY)
        if len(head) == _NESTED_IN_MEMORY:
            source.put_back(head)
            del head
            yield from stream_members(source.stream, "zip", allowance)
            return
        source.stream = io.BytesIO(head)
    try:
        archive = zipfile.ZipFile(source.stream)
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        yield from _salvage(source.stream, allowance)
        return
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
    if any(entry.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) for entry in entries):
        source.stream.seek(0)
        yield from stream_members(source.stream, "zip", allowance)
        return
    # Names without the flag are in the packer's own code page, which zipfile takes for cp437.
    legacy = [entry for entry in entries if not (entry.flag_bits & _UTF8_FLAG or entry.orig_filename.isascii())]
    if legacy:
        names = decode_names([entry.orig_filename.encode("cp437") for entry in legacy])
        for entry, name in zip(legacy, names, strict=True):
            entry.filename = name
    for entry in entries:
        yield entry.filename, _modified(entry.date_time), partial(_open, archive, entry, allowance)


def _salvage(stream: IO[bytes], allowance: limits.Allowance) -> Iterator[Member]:
    stream.seek(0)
    with suppress(InputError):
        yield from stream_members(stream, "zip", allowance)
    raise InputError("the zip archive is cut short or damaged: its directory cannot be read")


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: limits.Allowance) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise InputError(ENCRYPTED)
    if entry.compress_type not in _BOUNDED_METHODS:
        method = zipfile.compressor_names.get(entry.compress_type, entry.compress_type)  # type: ignore[attr-defined]
        raise InputError(f"packed with the method {method}, which is not supported: unpack the archive first")
    allowance.spend(entry.file_size)  # zipfile reads no more than the size that is declared.
    return archive.open(entry)


@lru_cache(maxsize=256)
def _modified(parts: tuple[int, int, int, int, int, int]) -> datetime:
    try:
        return datetime(*parts)
    except ValueError:
        return datetime.min
