"""The members of a zip file, by its directory."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.dates import from_parts
from warehouse.sources.decoding import decode_names
from warehouse.sources.members import ENCRYPTED, Member, StreamedArchive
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
            yield from StreamedArchive(source.stream, "zip", allowance)
            return
        source.stream = io.BytesIO(head)
    archive = _with_directory(source.stream)
    if archive is None:
        yield from _salvage(source.stream, allowance)
        return
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
    if any(entry.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) for entry in entries):
        source.stream.seek(0)
        yield from StreamedArchive(source.stream, "zip", allowance)
        return
    # Names without the flag are in the packer's own code page, which zipfile takes for cp437.
    legacy = [entry for entry in entries if not (entry.flag_bits & _UTF8_FLAG or entry.orig_filename.isascii())]
    if legacy:
        names = decode_names([entry.orig_filename.encode("cp437") for entry in legacy])
        for entry, name in zip(legacy, names, strict=True):
            entry.filename = name
    for entry in entries:
        yield entry.filename, from_parts(entry.date_time), partial(_open, archive, entry, allowance)


def _with_directory(stream: IO[bytes]) -> zipfile.ZipFile | None:
    opens_with_a_member = stream.read(4) == b"PK\x03\x04"
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        return None
    # In a cut archive zipfile may find the directory of a zip stored inside it, and read that one alone.
    if opens_with_a_member and not any(entry.header_offset == 0 for entry in archive.infolist()):
        return None
    return archive


def _salvage(stream: IO[bytes], allowance: limits.Allowance) -> Iterator[Member]:
    stream.seek(0)
    with suppress(InputError):
        yield from StreamedArchive(stream, "zip", allowance)
    raise InputError("the zip archive is cut short or damaged: its directory cannot be read")


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: limits.Allowance) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise InputError(ENCRYPTED)
    if entry.compress_type not in _BOUNDED_METHODS:
        method = zipfile.compressor_names.get(entry.compress_type, entry.compress_type)  # type: ignore[attr-defined]
        raise InputError(f"packed with the method {method}, which is not supported: unpack the archive first")
    allowance.spend(entry.file_size)  # zipfile reads no more than the size that is declared.
    return archive.open(entry)
