"""The cases that the present extractors have not read, and storing what they make of them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from warehouse.duck import literal
from warehouse.extracted import Extracted
from warehouse.schema.bookkeeping import DOCUMENTS, IN_FORCE, KEPT
from warehouse.schema.citations import reference_of_jid
from warehouse.schema.ids import UNNUMBERED
from warehouse.schema.records import Document, Extraction, Kind
from warehouse.schema.table import Row
from warehouse.staleness import forget
from warehouse.store import Store, among, holding, in_parts, with_parts
from warehouse.text_upkeep import TEXT_LOST
from warehouse.texts import Texts


class Member(NamedTuple):
    """A kept document. Its shard changes whenever its text does."""

    doc_id: str
    case_id: str
    kind: Kind
    shard: str
    duplicate_of: str | None
    part: int


Cases = dict[str, list[Member]]
CaseInput = tuple[list[tuple[Document, Kind]], list[Row]]
"""A case's documents, less the duplicates and those whose text is lost, and their corrections in force."""


class Order(NamedTuple):
    """Cases to extract, with all that a worker needs to fetch their inputs."""

    cases: Cases
    corrections: list[Row]
    texts: Texts

    def inputs(self, read: Callable[[Texts, str, list[str]], list[Document]]) -> dict[str, CaseInput]:
        """By case. `read` is the method of `Texts` that the calling process may use."""
        shards, corrections = defaultdict(list), defaultdict(list)
        for member in _all(self.cases):
            if not member.duplicate_of:
                shards[member.shard].append(member.doc_id)
        documents = {d.doc_id: d for shard, ids in shards.items() for d in read(self.texts, shard, ids)}
        for row in self.corrections:
            corrections[row["doc_id"]].append(row)
        return {
            case_id: (
                [(documents[member.doc_id], member.kind) for member in members if member.doc_id in documents],
                [row for member in members for row in corrections[member.doc_id]],
            )
            for case_id, members in self.cases.items()
        }


class ExtractionBacklog:
    def __init__(self, store: Store, texts: Texts, versions: dict[Kind, str]) -> None:
        self._store, self._texts, self._versions = store, texts, versions
        wanted = ", ".join(map(literal, sorted(set(versions.values()))))
        # An earlier extractor's rows are better than none.
        lost = "SELECT case_id FROM kept WHERE doc_id IN (SELECT doc_id FROM documents WHERE text_lost)"
        stays = f"extractor_version NOT NULL AND case_id IN ({lost})"
        self._stale = f"(extractor_version IS NULL OR extractor_version NOT IN ({wanted}))"
        self._stale_if_lost = f"{self._stale} AND NOT ({stays})"

    def _to_extract(self) -> str:
        return self._stale_if_lost if self._store.counter("texts_lost") else self._stale

    def size(self) -> int:
        return int(self._store.column(f"SELECT count(*) FROM kept WHERE {self._to_extract()}")[0])

    def next_cases(self, limit: int, besides: Collection[str]) -> Cases:
        """The cases of up to `limit` stale documents, in the order in which they are stored."""
        busy = self._store.stage_ids("busy", besides)
        stale = f"SELECT case_id FROM kept WHERE {self._to_extract()} AND case_id NOT IN {busy} LIMIT ?"
        return self._members(self._store.column(stale, limit))

    def order(self, cases: Cases) -> Order:
        corrections = self._store.arrow(f"FROM corrections WHERE {among(self._store, _parts(cases))} {IN_FORCE}")
        return Order(cases, corrections.to_pylist(), self._texts)

    def commit(self, cases: Cases, extracted: Extracted) -> list[Extraction]:
        """Store these cases' results, and return what was stored. A case that changed meanwhile stays missing."""
        store, now = self._store, self._members(cases)
        cases = {case: members for case, members in cases.items() if now.get(case) == members}
        extractions = [extraction for case in cases for extraction in extracted.verdicts[case]]
        parts = _parts(cases)
        if not parts:
            return []
        ids = pa.array(parts, pa.string())
        with store.transaction():
            done_before = f"SELECT doc_id, part FROM kept WHERE {among(store, parts)} AND extractor_version NOT NULL"
            forget(store, dict(store.rows(done_before)))
            for name, rows in extracted.rows.items():
                current = rows.filter(pc.is_in(rows["doc_id"], ids))
                store.insert(store.catalog.extracted[name], with_parts(current, parts))
            self._mark_done(cases, extractions)
        return extractions

    def _mark_done(self, cases: Cases, extractions: list[Extraction]) -> None:
        store, parts = self._store, _parts(cases)
        verdicts = {extraction.doc_id: (extraction.status, extraction.reason) for extraction in extractions}
        references = {extraction.doc_id: extraction.reference for extraction in extractions}
        rows, lost = [], ("failed", TEXT_LOST)
        for member in _all(cases):
            status, reason = ("duplicate", "same text") if member.duplicate_of else verdicts.get(member.doc_id, lost)
            done = {"status": status, "reason": reason, "version": self._versions[member.kind]}
            reference = references.get(member.doc_id) or reference_of_jid(member.doc_id)
            rows.append(member._asdict() | reference._asdict() | done)
        store.stage("done", pa.Table.from_pylist(rows).drop_columns("part"))
        match = f"t.doc_id = done.doc_id AND {in_parts(parts.values())}"
        store.rows(f"UPDATE kept t SET extractor_version = done.version FROM done WHERE {match}")
        store.rows(
            f"""UPDATE documents t SET status = done.status, reason = done.reason, duplicate_of = done.duplicate_of,
                                       extractor_version = done.version, citation = done.citation,
                                       court_name = done.court_name, judge = done.judge,
                                       case_id = if(starts_with(done.case_id, '{UNNUMBERED}'), t.doc_id, t.case_id)
                FROM done WHERE {match}"""
        )
        store.touch(DOCUMENTS, set(parts.values()))

    def _members(self, case_ids: Collection[str]) -> Cases:
        """An extractor's documents in one case are all stale, or none is."""
        cases: Cases = {}
        stale = holding(self._store, KEPT, "case_id", case_ids, self._to_extract())
        sql = f"SELECT {', '.join(Member._fields)} FROM kept WHERE {stale} ORDER BY arrival_no"
        for row in self._store.rows(sql):
            member = Member(*row)
            cases.setdefault(member.case_id, []).append(member)
        return cases


def _all(cases: Cases) -> Iterator[Member]:
    return (member for members in cases.values() for member in members)


def _parts(cases: Cases) -> dict[str, int]:
    return {member.doc_id: member.part for member in _all(cases)}
