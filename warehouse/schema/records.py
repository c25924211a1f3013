"""What readers yield and what extractors return."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple

from warehouse.schema.table import Row

Form = Literal["text", "turns", "msjudge", "sheet"]
Kind = str
"""What a kept document is, such as tw_judgment. Each extractor lists the kinds that it reads."""


class InputError(Exception):
    """The user's file, data or request cannot be used. The message names the cause and is shown as it is."""


@dataclass(slots=True)
class Document:
    """One document as its source gave it. Extraction can be repeated from this alone."""

    doc_id: str
    text: str
    form: Form = "text"
    """How `text` is laid out.

    text: prose as published. turns: a table's hearing, a `speaker：words` line a turn. msjudge: one record of the
    MSJudge release, as JSON. sheet: a table of no known layout, as JSON `[[row number, [cell, ...]], ...]`.
    """
    title: str | None = None
    """JTITLE or 案件名称."""
    cause: str | None = None
    """案由."""
    procedure: str | None = None
    """审理程序."""
    court: str | None = None
    case_number: str | None = None
    decided_on: date | None = None
    member: str = ""
    """Where it lies inside the file that was read: archive members joined by `!`, then any line or record."""
    file_name: str = ""
    """The innermost file's name."""
    named_by_file: bool = False
    """`doc_id` comes from a file's name, so that another document may have the same one."""
    issued_at: datetime = datetime.min
    """When this version was issued, in naive UTC. Of two versions the later one counts."""


@dataclass(frozen=True, slots=True)
class Refusal:
    """A file, member or record that could not be read."""

    member: str
    """As `Document.member`; empty for the file as a whole."""
    cause: str


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """An order to erase a document. A JID without its check number covers every check number."""

    doc_id: str
    missing_since: datetime | None = None
    """Set where the court's API merely lacked it: that concerns this id alone, until the court serves it again."""


@dataclass(frozen=True, slots=True)
class Screening:
    """The cheap first look at a document."""

    kind: Kind | None
    """None where the document is screened out."""
    reason: str
    """Why it is kept or left: a short fixed phrase, never a quote."""
    case_id: str | None = None
    court: str | None = None
    decided_on: date | None = None


class Details:
    """What an extractor read beyond its rows. It may hold names, so it never leaves a worker and is never stored."""

    def line(self) -> Row:
        """What `ljp extract` prints beside the id, status and reason, in the answer keys' format."""
        return {}

    def trace(self) -> list[Row]:
        """For `ljp extract --trace`: the readings that were weighed, and why each won or lost."""
        return []


class Reference(NamedTuple):
    """The columns of `documents` by which lawyers know one."""

    citation: str | None = None
    court_name: str | None = None
    judge: str | None = None


@dataclass(slots=True)
class Extraction:
    """All that was read from one kept document."""

    doc_id: str
    status: str
    """assessed, not_assessed, injury_assessed, decided, open, out_of_scope, or refused where it cannot be used."""
    reason: str
    rows: dict[str, list[Row]] = field(default_factory=dict)
    """By table name."""
    details: Details = field(default_factory=Details)
    reference: Reference = field(default_factory=Reference)

    def line(self) -> Row:
        """The line that `ljp extract` prints."""
        return {"id": self.doc_id, "status": self.status, "reason": self.reason} | self.details.line()
