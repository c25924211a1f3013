"""Extraction without a home: for `ljp extract`, estimates and the starter models."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from extractors.cases import extract_case
from extractors.extractor import screen
from flows import suits
from flows.compute.isolation import Failure
from warehouse.intake import Seen, place, text_fingerprint
from warehouse.schema.records import Document, Extraction, Kind, Refusal
from warehouse.schema.table import Row
from warehouse.sources import discover, printable, read

Case = list[tuple[Document, Kind]]


def extractions(paths: Iterable[Path | str], *, distinct: bool = False) -> Iterator[Extraction]:
    """One for every document, including the screened out and the refused. `distinct` leaves out repeated texts."""
    ids = _Ids(distinct)
    open_cases: defaultdict[str, Case] = defaultdict(list)
    with_mainland_judgments: dict[Path, None] = {}
    for path in discover(paths):
        for record in read(path):
            if isinstance(record, Refusal):
                yield Extraction(place(printable(path), record.member), "refused", record.cause)
            elif isinstance(record, Document):
                screening = screen(suits.extractors(), record)
                if not screening.kind:
                    yield Extraction(record.doc_id, "out_of_scope", screening.reason)
                elif screening.kind == "cn_judgment":
                    with_mainland_judgments[path] = None
                elif document := ids.admit(Seen.of(record, screening, printable(path))):
                    if screening.kind in ("cn_hearing", "cn_complaint"):
                        open_cases[screening.case_id or document.doc_id].append((document, screening.kind))
                    else:
                        yield from _extract([(document, screening.kind)])
    # A judgment joins its hearings, wherever they stand. Reading it twice keeps a gigabyte of them out of memory.
    for path in with_mainland_judgments:
        for record in read(path):
            if (
                not isinstance(record, Document)
                or (screening := screen(suits.extractors(), record)).kind != "cn_judgment"
            ):
                continue
            if document := ids.admit(Seen.of(record, screening, printable(path))):
                yield from _extract([*open_cases.pop(screening.case_id or "", ()), (document, "cn_judgment")])
    for case in open_cases.values():
        yield from _extract(case)


def extract_tables(paths: Iterable[Path | str]) -> dict[str, pa.Table]:
    """The extracted tables by name, in which each text counts once."""
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for extraction in extractions(paths, distinct=True):
        for name, new in extraction.rows.items():
            rows[name] += new
    return {table.name: table.from_rows(rows[table.name]) for table in suits.catalog().extracted.values()}


def answer(extraction: Extraction) -> Row:
    """The line that `ljp extract` prints."""
    return extraction.line()


class _Ids:
    """Keeps apart the documents whose files share a name."""

    def __init__(self, distinct: bool) -> None:
        self._distinct = distinct
        self._ids: set[str] = set()
        self._texts: set[str] = set()

    def admit(self, seen: Seen) -> Document | None:
        document = seen.kept
        if document and seen.named_by_file and seen.doc_id in self._ids:
            document = replace(document, doc_id=seen.suffixed_id)
        if document and self._distinct:
            text = text_fingerprint(document.text)
            if text in self._texts or document.doc_id in self._ids:
                return None
            self._texts.add(text)
        self._ids.add(seen.doc_id)
        return document


def _extract(case: Case) -> list[Extraction]:
    try:
        return extract_case(suits.extractors(), suits.catalog().extracted, case)
    except Exception as error:
        failure = Failure.of(error)
        if failure.is_fatal:
            raise
        return [Extraction(document.doc_id, "failed", failure.cause) for document, _ in case]
