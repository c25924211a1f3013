"""What a run reads: named streams of records, each with a stamp that changes when its content does."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from flows.errors import UsageError
from flows.home import Home
from warehouse.schema.records import Document, Refusal, Withdrawal
from warehouse.sources import Portion, discover, printable

Record = Document | Refusal | Withdrawal

UNREACHABLE = "unreachable"
_MONTH = re.compile(r"(\d{4})[-/.]?(0?[1-9]|1[0-2])")
_MONTH_ARCHIVE = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])(?:--.*)?\.(?:rar|zip)", re.IGNORECASE)


@dataclass(frozen=True)
class Months:
    """A span of months as YYYY-MM, both ends included; an empty end is open."""

    first: str = ""
    last: str = ""

    @classmethod
    def parse(cls, first: str | None, last: str | None) -> "Months":
        months = cls(_month(first), _month(last))
        if months.first and months.last and months.first > months.last:
            raise UsageError(f"--from {first} is after --to {last}.")
        return months

    def __contains__(self, month: str) -> bool:
        return self.first <= month <= (self.last or month)

    def __bool__(self) -> bool:
        return bool(self.first or self.last)

    def __str__(self) -> str:
        return f"{self.first}..{self.last}"


ALL_MONTHS = Months()


@dataclass(frozen=True)
class Feed:
    name: str
    """Published as the documents' `source`."""
    stamp: str
    content: Path | Sequence[Record]
    """A file is read only if the feed is new, has changed, or was not loaded whole."""
    months: Months = ALL_MONTHS
    """Documents decided outside these are passed over."""
    stored: Callable[[], None] | None = None
    """Called once all that it gave is committed, or at once if it need not be read."""
    portion: Portion | None = None
    """Of a large file, the range that one task reads."""

    @property
    def size(self) -> int:
        """Of its file, in bytes."""
        with suppress(OSError):
            return self.content.stat().st_size if isinstance(self.content, Path) else 0
        return 0


def file_feeds(home: Home, paths: Iterable[Path], months: Months) -> Iterator[Feed]:
    for path in discover(Path(os.path.abspath(path)) for path in paths):  # noqa: PTH100 - a link keeps its own name
        if home.owns(path):
            continue
        if not (archive := _MONTH_ARCHIVE.fullmatch(path.name)):
            yield file_feed(home, path, months)
        elif "-".join(archive.groups()) in months:
            yield file_feed(home, path, ALL_MONTHS)


def file_feed(home: Home, path: Path, months: Months) -> Feed:
    # Files in the home go by their path within it, so that the home can move.
    name = path.relative_to(home.root) if path.is_relative_to(home.root) else path
    return Feed(printable(name), stamp(path), path, months)


def stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return UNREACHABLE  # the reader will say why
    return f"{status.st_size}/{status.st_mtime_ns}/{status.st_ctime_ns}"


def _month(text: str | None) -> str:
    if text is None:
        return ""
    if not (match := _MONTH.fullmatch(text.strip())):
        raise UsageError(f"{text!r} is not a month: write it as YYYY-MM, such as 2020-01.")
    return f"{match[1]}-{match[2]:0>2}"
