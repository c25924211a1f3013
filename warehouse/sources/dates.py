"""Dates in a source's fields and in archives' names."""

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any

from warehouse.schema.ids import ROC_EPOCH, gregorian_year

_YEAR_FIRST = re.compile(r"(?:民國)?(\d{3,4})(?:(\d\d)(\d\d)|\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?))(?!\d)")
_DAY_OR_MONTH_FIRST = re.compile(r"(?:(?:0?[1-9]|1[0-2])[-/.]){2}\d\d")
_EXCEL_EPOCH = date(1899, 12, 30)
_EXCEL_SERIAL = re.compile(r"([3-5]\d{4})(?:\.\d+)?")
_REISSUE = re.compile(r"(\d{8})\s*Update", re.IGNORECASE)
_FIRST_ISSUE = re.compile(r"((?:19|20)\d{4})(?:裁判書)?(?: ?\(\d+\))?")


@lru_cache(maxsize=4096)
def parse_date(spelling: str) -> date | None:
    """None where it is no date, or can be read in two ways (01/02/2024)."""
    spelling = unicodedata.normalize("NFKC", spelling[:40]).strip()
    try:
        if match := _YEAR_FIRST.match(spelling):
            year, month, day = (int(part) for part in match.groups() if part)
            found = date(gregorian_year(year), month, day)
        elif match := _EXCEL_SERIAL.fullmatch(spelling):
            found = _EXCEL_EPOCH + timedelta(int(match[1]))
        else:
            found = _parse_year_last(spelling)
    except (ValueError, OverflowError):
        return None
    return found if ROC_EPOCH < found.year < 2100 else None


def has_two_readings(spelling: str) -> bool:
    """As 01/02/2024 has."""
    return _DAY_OR_MONTH_FIRST.match(spelling) is not None and parse_date(spelling) is None


def _parse_year_last(spelling: str) -> date:
    from dateutil.parser import parse

    # Different defaults expose a part that the spelling leaves out.
    one = parse(spelling, default=datetime(2000, 1, 1), ignoretz=True)
    other = parse(spelling, default=datetime(2004, 3, 3), ignoretz=True, dayfirst=True)
    if one != other or str(one.year) not in spelling:
        raise ValueError("ambiguous date")
    return date(one.year, one.month, one.day)


def issue_date(archive_stem: str) -> datetime | None:
    """When the court issued a monthly archive. A first issue counts from its month's start, before any re-issue."""
    if match := _REISSUE.search(archive_stem):
        day = parse_date(match[1])
    elif match := _FIRST_ISSUE.fullmatch(archive_stem):
        day = parse_date(match[1] + "01")
    else:
        return None
    return datetime(day.year, day.month, day.day) if day else None


@lru_cache(maxsize=256)
def from_timestamp(seconds: float) -> datetime:
    """An impossible time counts as the oldest, here and in `from_parts`."""
    try:
        return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
    except (ValueError, OverflowError, OSError):
        return datetime.min


@lru_cache(maxsize=256)
def from_parts(year_to_second: tuple[Any, ...]) -> datetime:
    try:
        return datetime(*year_to_second)
    except (TypeError, ValueError):
        return datetime.min
