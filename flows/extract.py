"""Extraction without a home, for `ljp extract`, estimates and the starter models: a run's rules, with no warehouse."""

from __future__ import annotations

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING

from extractors.cases import extract_case
from extractors.extractor import screen
from extractors.mainland.extractor import cases_to_pool
from flows import suits
from flows.compute.isolation import Failure
from warehouse.identity import Copy, Seen, Version, duplicates, source_name, supersedes, with_free_id
from warehouse.schema.records import Document, Extraction, Kind, Refusal
from warehouse.schema.table import Row
from warehouse.sources import discover, printable, read
from warehouse.sources.source import Item

if TYPE_CHECKING:
    import pyarrow as pa

_BYTES_IN_MEMORY = 64_000_000


def extractions(
    paths: Iterable[Path | str], *, distinct: bool = False, reader: Callable[[Path], Iterable[Item]] = read
) -> Iterator[Extraction]:
    """One for every document, including the screened out and the refused, in order of arrival but by case.

    Of a document's versions only the latest issue is read. A duplicate is read by itself; `distinct` leaves it out.
    """
    # A later file may hold a later issue or another document of a case, so the texts wait until all are read.
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as spool:
        documents = _Documents(spool)
        for path in discover(paths):
            documents.take(path, reader(path))
        yield from documents.extract(distinct)


def extract_tables(paths: Iterable[Path | str]) -> dict[str, pa.Table]:
    """The extracted tables by name, in which each text counts once."""
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for extraction in extractions(paths, distinct=True):
        for name, new in extraction.rows.items():
            rows[name] += new
    return {name: table.from_rows(rows[name]) for name, table in suits.catalog().extracted.items()}


class _Documents:
    def __init__(self, spool: IO[bytes]) -> None:
        self._spool, self._extractors, self._tables = spool, suits.extractors(), suits.catalog().extracted
        self._holders: dict[str, Version] = {}
        self._arrived: dict[str, Copy | Extraction] = {}
        """By id: each kept document, and the verdict on each other."""
        self._offsets: dict[str, int] = {}
        self._kinds: dict[str, Kind | None] = {}

    def take(self, path: Path, records: Iterable[Item]) -> None:
        origin = printable(path)
        for record in records:
            if isinstance(record, Refusal):
                name = source_name(origin, record.member)
                self._arrived.setdefault(name, Extraction(name, "refused", record.cause))
            elif isinstance(record, Document):
                seen = Seen.of(record, screen(self._extractors, record), origin)
                self._add(with_free_id(seen, self._holders), record)

    def extract(self, distinct: bool) -> Iterator[Extraction]:
        kept = [each for each in self._arrived.values() if isinstance(each, Copy)]
        repeated, cases = duplicates(kept), defaultdict(list)
        for copy in kept:
            if copy.doc_id not in repeated:
                cases[copy.case_id].append(copy.doc_id)
        pooled = cases_to_pool({case: {self._kinds[doc_id] for doc_id in ids} for case, ids in cases.items()})
        pool = [doc_id for case in pooled for doc_id in cases[case]]
        for doc_id, each in self._arrived.items():
            if isinstance(each, Extraction):
                yield each
            elif doc_id not in repeated and each.case_id in pooled:
                yield from self._extract(pool)
                pool = []
            elif doc_id not in repeated:
                yield from self._extract(cases.pop(each.case_id, []))
            elif not distinct:
                yield from self._extract([doc_id])

    def _add(self, seen: Seen, document: Document) -> None:
        if (holder := self._holders.get(seen.doc_id)) and not supersedes(seen, holder):
            return
        self._holders[seen.doc_id] = seen.version
        if seen.text_hash:
            self._arrived[seen.doc_id] = Copy(seen.doc_id, seen.case_id, seen.text_hash)
            self._offsets[seen.doc_id] = self._spool.tell()
            self._kinds[seen.doc_id] = seen.screening.kind
            pickle.dump((replace(document, doc_id=seen.doc_id), seen.screening.kind), self._spool)
        else:
            self._arrived[seen.doc_id] = Extraction(seen.doc_id, "out_of_scope", seen.screening.reason)

    def _extract(self, doc_ids: list[str]) -> list[Extraction]:
        case: list[tuple[Document, Kind]] = []
        for doc_id in doc_ids:
            self._spool.seek(self._offsets[doc_id])
            case.append(pickle.load(self._spool))
        try:
            return extract_case(self._extractors, self._tables, case)
        except Exception as error:
            failure = Failure.of(error)
            if failure.is_fatal:
                raise
            return [Extraction(doc_id, "failed", failure.cause) for doc_id in doc_ids]
