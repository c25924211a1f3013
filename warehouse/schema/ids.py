"""The Judicial Yuan's ids, and the Republic of China's years in which they count."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

ROC_EPOCH = 1911
"""Added to a year of the Republic (民國), it gives the Gregorian one."""

UNNUMBERED = "unnumbered-"
"""Opens the id under which pleadings without a case number wait to be joined. Several cases may share one."""

_CASE = r"([A-Z]{3,5}),(\d{1,3}),([^,]{1,30}),(\d{1,9})"
_CASE_ID = re.compile(_CASE)
_JID = re.compile(rf"(?P<case>{_CASE}),(?P<day>\d{{8}})(?:,(?P<check>\d{{1,3}}))?")


class CaseNumber(NamedTuple):
    """The parts of a case_id such as TCDV,112,訴,1."""

    court: str
    year: str
    series: str
    """字別."""
    number: str


class Jid(NamedTuple):
    """A document's id: its case_id, its date as YYYYMMDD and, mostly, a check number."""

    case_id: str
    day: str
    check: str | None

    @property
    def court(self) -> str:
        return self.case_id.partition(",")[0]

    @property
    def is_civil(self) -> bool:
        """A civil suit attached to a criminal case (附民) is filed under the criminal court's code."""
        return self.court.endswith("V") or "附民" in self.case_id

    @property
    def decided_on(self) -> date | None:
        try:
            decided_on = date.fromisoformat(self.day)
        except ValueError:
            return None
        return decided_on if ROC_EPOCH < decided_on.year < 2100 else None

    @property
    def without_check(self) -> str:
        """The id as the court's deletion list may give it."""
        return f"{self.case_id},{self.day}"


@lru_cache(maxsize=8)  # the readers and screens ask about each document in turn
def parse_jid(doc_id: str) -> Jid | None:
    match = _JID.fullmatch(doc_id)
    return Jid(*match.group("case", "day", "check")) if match else None


def parse_case_id(case_id: str) -> CaseNumber | None:
    match = _CASE_ID.fullmatch(case_id)
    return CaseNumber(*match.groups()) if match else None


def without_check_sql(column: str) -> str:
    """SQL for `Jid.without_check` of a column of ids; null where one is no JID."""
    return rf"nullif(regexp_extract({column}, '^({_CASE},\d{{8}})(?:,\d{{1,3}})?$', 1), '')"


def gregorian_year(year: int) -> int:
    """Of a year that may count from either epoch."""
    return year + ROC_EPOCH if year < 1000 else year
