"""Which id a document gets, which of its versions counts, and which copy of a text. With or without a warehouse."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from warehouse.schema.ids import UNNUMBERED
from warehouse.schema.records import Document, Screening


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-16-le", "surrogatepass")).hexdigest()[:24]


def source_name(origin: str, member: str) -> str:
    """A file's name and, after `!`, where in it something lies."""
    return f"{origin}!{member}" if member else origin


class Seen(NamedTuple):
    """A document after the screen. Its text, if it is kept, travels apart."""

    doc_id: str
    content_hash: str
    issued_at: datetime
    origin: str
    source: str
    named_by_file: bool
    is_whole_file: bool
    screening: Screening
    text_hash: str | None
    """The same however its lines wrap. None for a document that is not kept."""
    text_no: int = 0
    """Its text's row in the shard of its batch."""

    @classmethod
    def of(cls, document: Document, screening: Screening, origin: str) -> "Seen":
        d = document
        fields = f"{d.form}|{d.title}|{d.cause}|{d.procedure}|{d.court}|{d.case_number}|{d.decided_on}|{d.text}"
        source = source_name(origin, d.member) if screening.kind or d.named_by_file else origin
        text_hash = _hash("".join(d.text.split())) if screening.kind else None
        if not text_hash:
            screening = Screening(None, screening.reason)
        return cls(
            d.doc_id, _hash(fields), d.issued_at, origin, source, d.named_by_file, not d.member, screening, text_hash
        )

    @property
    def case_number(self) -> str | None:
        """The case's own id, where it has one."""
        return None if self.screening.case_id == self.doc_id else self.screening.case_id

    @property
    def case_id(self) -> str:
        return self.case_number or self.doc_id

    @property
    def version(self) -> "Version":
        return Version(self.content_hash, self.issued_at, self.origin, self.source, self.case_number)

    @property
    def suffixed_id(self) -> str:
        return suffixed(self.doc_id, self.source, self.case_number)

    def renamed(self, doc_id: str) -> "Seen":
        screening = replace(self.screening, case_id=self.case_number)
        return self._replace(doc_id=doc_id, screening=screening)


def suffixed(doc_id: str, source: str, case_number: str | None) -> str:
    """The id of a document whose file has the same name as another's."""
    return f"{doc_id}~{_hash(f'{source}|{case_number}')[:8]}"


class Version(NamedTuple):
    """What holds an id."""

    content_hash: str
    issued_at: datetime
    origin: str
    source: str
    case_number: str | None


def with_free_id(seen: Seen, holders: Mapping[str, Version]) -> Seen:
    """Give a suffix to a document whose file's name is already another document's id."""
    if not seen.named_by_file:
        return seen
    doc_id, holder = seen.suffixed_id, holders.get(seen.doc_id)
    if doc_id not in holders:
        if holder is None or holder.content_hash == seen.content_hash:
            return seen
        cases = {case for case in (holder.case_number, seen.case_number) if case and not case.startswith(UNNUMBERED)}
        if holder.source == seen.source and len(cases) < 2:
            return seen
    return seen.renamed(doc_id)


def supersedes(seen: Seen, holder: Version) -> bool:
    """The later issue counts. Ties go by the source's name, so that the order of arrival never matters."""
    if seen.is_whole_file and seen.origin == holder.origin:
        return True  # the user put this in the old one's place, whatever its date
    return (seen.issued_at, seen.origin) >= (holder.issued_at, holder.origin)


class Copy(NamedTuple):
    doc_id: str
    case_id: str
    text_hash: str

    @property
    def rank(self) -> tuple[bool, bool]:
        """Least with a case number. A document that is named after its case seems to lack one."""
        return self.case_id.startswith(UNNUMBERED), self.case_id == self.doc_id


def duplicates(copies: Iterable[Copy]) -> dict[str, str]:
    """Each duplicate's original, given documents in order of arrival.

    Of those with one text, the earliest that has a case number is the original, or else the earliest.
    """
    ranked, originals = sorted(copies, key=lambda copy: copy.rank), dict[str, str]()
    pairs = ((copy.doc_id, originals.setdefault(copy.text_hash, copy.doc_id)) for copy in ranked)
    return {doc_id: original for doc_id, original in pairs if doc_id != original}
