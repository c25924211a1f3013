"""The members of an archive that is read front to back, through libarchive: RAR, and zips without a directory."""

import ctypes
import io
import locale
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import IO, Any, Literal, NamedTuple

from warehouse.schema.records import InputError
from warehouse.sources.dates import from_timestamp
from warehouse.sources.decoding import decode
from warehouse.sources.limits import Allowance

ENCRYPTED = "protected by a password: unpack the archive first"
_BLOCK = 1 << 16


class Member(NamedTuple):
    path: str
    modified: datetime
    open: Callable[[], IO[bytes]]
    """Valid until the next member is taken."""


def stream_members(stream: IO[bytes], kind: Literal["zip", "RAR"], allowance: Allowance) -> Iterator[Member]:
    try:
        import libarchive
    except (ImportError, OSError, AttributeError, TypeError) as error:
        raise InputError(
            f"reading this {kind} archive needs the system library libarchive "
            "(apt install libarchive13, or brew install libarchive)"
        ) from error
    _use_utf8_names()
    feed = _Feed(stream)
    try:
        with libarchive.custom_reader(feed.next_block, "zip" if kind == "zip" else "all", "none") as archive:
            for entry in archive:
                if not entry.isdir:
                    name = entry.pathname or "unnamed"
                    path = name if isinstance(name, str) else decode(name)
                    yield Member(path, from_timestamp(entry.mtime or 0), partial(_open, entry, allowance))
    except libarchive.ArchiveError as error:
        raise feed.failure or _damaged(f"the {kind} archive", error) from error
    if feed.failure:
        raise feed.failure


def _use_utf8_names() -> None:
    """libarchive gives names in the C library's locale, which under cron cannot spell Chinese."""
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")


def _damaged(what: str, error: Any) -> InputError:
    detail = str(error.msg or "no detail")
    if "ncrypt" in detail or "assphrase" in detail:
        return InputError(ENCRYPTED)
    return InputError(f"{what} is cut short, damaged or packed in an unsupported way ({detail})")


def _open(entry: Any, allowance: Allowance) -> IO[bytes]:
    if not entry.isreg:
        raise InputError("a link or device, not a file")
    declared = entry.size or 0
    allowance.spend(declared)
    return io.BufferedReader(_Unpacked(entry, declared, allowance))


class _Feed:
    """Hands a stream to libarchive. An exception cannot cross its C frames, so it is kept for later."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._block = stream, b""
        self.failure: Exception | None = None

    def next_block(self, _archive: int, _context: int, address: Any) -> int:
        try:
            self._block = self._stream.read(_BLOCK)
        except Exception as error:
            self.failure = error
            return -1
        address[0] = ctypes.cast(self._block, ctypes.c_void_p)
        return len(self._block)


class _Unpacked(io.RawIOBase):
    def __init__(self, entry: Any, declared: int, allowance: Allowance) -> None:
        self._blocks = entry.get_blocks(min(declared + 1, _BLOCK) if declared else _BLOCK)
        self._block, self._paid, self._allowance = b"", declared, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._block or self._next_block()
        size = min(len(block), len(buffer))
        buffer[:size], self._block = block[:size], block[size:]
        return size

    def _next_block(self) -> bytes:
        try:
            block: bytes = next(self._blocks, b"")
        except Exception as error:
            raise _damaged("the member", error) from error
        self._paid -= len(block)
        if self._paid < 0:  # A streamed zip need not declare its sizes, or declare them truly.
            self._allowance.spend(-self._paid)
            self._paid = 0
        return block
