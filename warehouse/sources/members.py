"""The members of an archive that is read through libarchive: RAR, 7z, and zips without a directory."""

import ctypes
import io
import locale
import logging
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import IO, Any, Literal

from warehouse.schema.records import InputError
from warehouse.sources.dates import from_timestamp
from warehouse.sources.decoding import decode_names
from warehouse.sources.limits import IN_MEMORY_BYTES, Allowance, read_whole
from warehouse.sources.source import Source, resumed

Member = tuple[str, datetime, Callable[[], IO[bytes]]]
"""Path, modification time, and a function that opens it until the next member is taken."""

ENCRYPTED = "protected by a password: unpack the archive first"
_BLOCK = 1 << 16


class Rejected(InputError):
    """libarchive cannot unpack it."""


class StreamedArchive:
    def __init__(self, stream: IO[bytes], kind: Literal["zip", "RAR", "7z"], allowance: Allowance) -> None:
        self._stream, self._kind, self._allowance = stream, kind, allowance
        self._offsets = array("q")
        self.count = 0
        """Of the members given so far."""

    def __iter__(self) -> Iterator[Member]:
        libarchive = _load_libarchive(self._kind)
        header_position = libarchive.ffi.ffi("read_header_position", [ctypes.c_void_p], ctypes.c_longlong)
        feed = _Feed(self._stream, seeks=self._kind == "7z")
        try:
            with libarchive.stream_reader(feed, "zip" if self._kind == "zip" else "all", "none", _BLOCK) as archive:
                unpacker = _Unpacker(libarchive, archive, self._allowance)
                try:
                    for entry in archive:
                        if entry.isdir:
                            continue
                        self._offsets.append(header_position(archive._pointer))
                        self.count += 1
                        name = entry.pathname or "unnamed"
                        path = name if isinstance(name, str) else decode_names([name])[0]
                        yield path, from_timestamp(entry.mtime or 0), partial(unpacker.open, entry)
                finally:
                    self._offsets.append(header_position(archive._pointer))
        except libarchive.ArchiveError as error:
            raise feed.failure or _rejected(f"the {self._kind} archive", error.msg) from error
        if feed.failure:
            raise feed.failure

    def span(self, index: int) -> range:
        """Where a member's header and packed data lie in the stream. Known once the next header has been sought."""
        return range(self._offsets[index], self._offsets[index + 1])


def seven_zip_members(source: Source, allowance: Allowance) -> Iterator[Member]:
    stream = source.stream
    if source.member:  # Its directory is at its end.
        stream = io.BytesIO(read_whole(stream, "a 7z archive in an archive", IN_MEMORY_BYTES))
    return iter(StreamedArchive(stream, "7z", allowance))


def _load_libarchive(kind: str) -> Any:
    try:
        import libarchive
    except (ImportError, OSError, AttributeError, TypeError) as error:
        raise InputError(
            f"reading this {kind} archive needs the system library libarchive "
            "(apt install libarchive13, or brew install libarchive)"
        ) from error
    logging.getLogger("libarchive").setLevel(logging.ERROR)  # What it warns of becomes a refusal.
    # It gives names in the C library's locale, which under cron cannot spell Chinese.
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    return libarchive


def _rejected(what: str, detail: str | None) -> Rejected:
    detail = str(detail or "no detail")
    if "ncrypt" in detail or "assphrase" in detail:
        return Rejected(ENCRYPTED)
    return Rejected(f"{what} is cut short, damaged, behind a password or packed in an unsupported way ({detail})")


class _Feed:
    """Hands a stream to libarchive. An exception cannot cross its C frames, so it is kept for later."""

    def __init__(self, stream: Any, seeks: bool) -> None:
        self._stream, self._seeks = stream, seeks
        self.failure: Exception | None = None

    def seekable(self) -> bool:
        return self._seeks

    def seek(self, offset: int, whence: int) -> None:
        with suppress(OSError, ValueError, OverflowError):  # libarchive then finds itself in the wrong place.
            self._stream.seek(offset, whence)

    def tell(self) -> int:
        return int(self._stream.tell())

    def readinto(self, buffer: Any) -> int:
        try:
            return int(self._stream.readinto(buffer))
        except Exception as error:
            self.failure = error
            return -1


class _Unpacker:
    """Reads the current member. The wrapper's own `get_blocks` takes a checksum warning for data."""

    def __init__(self, libarchive: Any, archive: Any, allowance: Allowance) -> None:
        self._read_data = partial(libarchive.ffi.read_data, archive._pointer)
        self._error = libarchive.ArchiveError
        self._buffer = ctypes.create_string_buffer(_BLOCK)
        self._view = memoryview(self._buffer).cast("B")
        self._allowance, self._paid = allowance, 0

    def open(self, entry: Any) -> IO[bytes]:
        if not entry.isreg:
            raise InputError("a link or device, not a file")
        self._paid = entry.size or 0
        self._allowance.spend(self._paid)
        head = self.read(_BLOCK)
        if len(head) < _BLOCK:  # Most members: libarchive fills the buffer unless it has reached, and checked, the end.
            return io.BytesIO(head)
        return resumed(head, self.read)

    def read(self, size: int) -> bytes:
        try:
            length = self._read_data(self._buffer, min(size, _BLOCK))
        except self._error as error:
            raise _rejected("the member", error.msg) from error
        if length < 0:
            raise _rejected("the member", "wrong checksum or size")
        self._paid -= length
        if self._paid < 0:  # A streamed zip need not declare its sizes, or declare them truly.
            self._allowance.spend(-self._paid)
            self._paid = 0
        return bytes(self._view[:length])
