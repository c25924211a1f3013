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
from warehouse.sources.discovery import is_litter
from warehouse.sources.members import ENCRYPTED, Member, StreamedArchive
from warehouse.sources.source import Portion, Source

_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile unpacks bzip2 and LZMA with no bound on memory."""
_NESTED_IN_MEMORY = 64 * limits.MB
_MOST_PORTIONS = 16
"""Each one's reader parses the whole directory."""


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
    entries = _files(archive)
    if _is_for_libarchive(entries):
        source.stream.seek(0)
        yield from StreamedArchive(source.stream, "zip", allowance)
        return
    _respell_legacy_names(entries)
    portion = source.portion or Portion(0)
    for entry in entries[: portion.start]:
        with suppress(InputError):
            allowance.spend(entry.file_size)
    entries = entries[portion.start : portion.stop]
    archive.filelist, archive.NameToInfo = [], {}  # a month's directory takes 90 MB, and `open` does not need it
    for entry in entries:
        yield entry.filename, from_parts(entry.date_time), partial(_open, archive, entry, allowance)


def zip_portions(source: Source, size: int) -> Iterator[Portion]:
    """Of equal packed sizes, as far as the members allow. Each opens with a member that is read."""
    archive = _with_directory(source.stream)
    if archive is None or _is_for_libarchive(entries := _files(archive)):
        return
    packed = sum(entry.compress_size for entry in entries)
    filled = share = packed / max(1, min(_MOST_PORTIONS, packed // size))
    for number, entry in enumerate(entries):
        if filled >= share and (parts := entry.filename.replace("\\", "/").split("/"))[-1] and not is_litter(parts):
            yield Portion(number)
            filled = 0
        filled += entry.compress_size


def _files(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [entry for entry in archive.infolist() if not entry.filename.endswith("/")]


def _respell_legacy_names(entries: list[zipfile.ZipInfo]) -> None:
    """Names without the UTF-8 flag are in the packer's own code page, which zipfile takes for cp437."""
    if legacy := [entry for entry in entries if not (entry.flag_bits & _UTF8_FLAG or entry.orig_filename.isascii())]:
        names = decode_names([entry.orig_filename.encode("cp437") for entry in legacy])
        for entry, name in zip(legacy, names, strict=True):
            entry.filename = name


def _is_for_libarchive(entries: list[zipfile.ZipInfo]) -> bool:
    return any(entry.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) for entry in entries)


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
