"""Storing a batch of screened documents, and taking back what that makes stale."""

import zlib
from collections.abc import Container, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from warehouse import erasure
from warehouse.batch import Batch, Finished, as_seen, as_table
from warehouse.duck import literal
from warehouse.file_names import FileNames, hide_stored
from warehouse.identity import Seen, Version, source_name, supersedes, with_free_id
from warehouse.schema.bookkeeping import DOCUMENTS, KEPT, SOURCES
from warehouse.schema.records import Screening
from warehouse.schema.table import Row
from warehouse.staleness import mark_duplicates, release, reopen_cases
from warehouse.store import Store, among, holding, in_parts
from warehouse.texts import Texts

PART_WEIGHT = 50_000
KEPT_WEIGHT = 10
"""A part holds 50,000 documents, or 5,000 kept ones: little enough to rewrite each night."""


class Stored(NamedTuple):
    new: int
    kept: int
    withdrawn: int


class _Known(NamedTuple):
    version: Version
    screen_version: str | None
    """None where its text is not here, so that even the same document is stored anew."""
    part: int | None
    is_kept: bool


class Intake:
    def __init__(self, store: Store, texts: Texts, screen_version: str, names: FileNames) -> None:
        self._store, self._texts, self._screen_version = store, texts, screen_version
        self._names = names
        if store.counter("names_hidden_by") != (version := zlib.crc32(screen_version.encode())):
            hide_stored(store, texts, names)
            store.set_counter("names_hidden_by", version)
        self._withdrawals = erasure.Withdrawals(store)
        self._weight = store.counter("part_weight")
        self.barred = 0
        """How many documents were kept out because they had been withdrawn."""

    def loaded(self) -> dict[tuple[str, str], str]:
        """The stamp, by origin and months, of each source that need not be read again unless it has changed."""
        sql = "SELECT origin, months, stamp FROM sources WHERE loaded AND screen_version = ?"
        return {(origin, months): stamp for origin, months, stamp in self._store.rows(sql, self._screen_version)}

    def screened_earlier(self) -> list[tuple[str, str]]:
        """The origin and months of each source that an earlier screen read."""
        sql = "SELECT origin, months FROM sources WHERE screen_version <> ? ORDER BY ALL"
        return self._store.rows(sql, self._screen_version)

    def refused_origins(self) -> list[str]:
        return self._store.column("SELECT DISTINCT origin FROM sources WHERE NOT loaded")

    def drop_refusals(self, origin: str) -> None:
        with self._store.transaction():
            self._store.delete(DOCUMENTS, f"content_hash IS NULL AND origin = {literal(origin)}")
            self._store.rows("DELETE FROM sources WHERE origin = ?", origin)

    def commit(self, batch: Batch) -> Stored:
        store = self._store
        with store.transaction():
            withdrawn = self._withdrawals.add(batch.withdrawals)
            stored = self._add(batch.documents, batch.shard) if len(batch) else Stored(0, 0, 0)
            if batch.finished:
                self._finish(batch.finished)
            store.set_counter("part_weight", self._weight)
        return stored._replace(withdrawn=withdrawn + stored.withdrawn)

    def _add(self, batch: pa.Table, shard: Path | None) -> Stored:
        """Most documents are new, screened out and alone under their id. Only the others are looked at one by one."""
        store, ids = self._store, batch["doc_id"]
        store.stage("batch", batch)
        repeated = store.column("SELECT doc_id FROM batch GROUP BY doc_id HAVING count(*) > 1")
        contested = [*repeated, *self._withdrawals.named_among("batch")]
        arriving = self._seen_where(batch, pc.or_(batch["named_by_file"], batch["text_hash"].is_valid()))
        withdrawn = self._withdrawals.learn_texts(arriving.values())
        before = self._look_up(ids, [seen for seen in arriving.values() if seen.named_by_file])
        is_contested = pc.is_in(
            ids, pa.array([*contested, *before, *(s.doc_id for s in arriving.values())], pa.string())
        )
        arriving |= self._seen_where(batch, is_contested, besides=arriving)
        changed, first_places = self._settle(arriving, before)

        weights = np.ones(len(batch), np.int64)
        weights[list(arriving)] = 0
        is_plain = weights == 1
        for place, weight in first_places.values():
            weights[place] = weight
        new_parts = (self._weight + weights.cumsum() - 1) // PART_WEIGHT
        self._weight += int(weights.sum())
        parts = {i: old.part for i, old in before.items() if old.part is not None}
        parts |= {i: int(new_parts[place]) for i, (place, _) in first_places.items()}

        self._insert(self._with_hidden_names(batch.filter(is_plain)), new_parts[is_plain])
        if changed:
            self._replace(changed, parts, before, shard)
        return Stored(int(is_plain.sum()) + len(changed), sum(bool(s.text_hash) for s in changed.values()), withdrawn)

    def _seen_where(self, batch: pa.Table, wanted: pa.Array, besides: Container[int] = ()) -> dict[int, Seen]:
        """By their places in the batch."""
        places = [place for place in pc.indices_nonzero(wanted).to_pylist() if place not in besides]
        documents = map(self._names.seen, as_seen(batch.take(pa.array(places, pa.int64()))))
        return dict(zip(places, documents, strict=True))

    def _with_hidden_names(self, documents: pa.Table) -> pa.Table:
        sources = documents["source"].combine_chunks().dictionary_encode()
        hidden = pa.array(map(self._names.source, sources.dictionary.to_pylist()), pa.string())
        return documents.drop_columns("source").append_column("source", hidden.take(sources.indices))

    def _settle(
        self, arriving: dict[int, Seen], before: dict[str, _Known]
    ) -> tuple[dict[str, Seen], dict[str, tuple[int, int]]]:
        """The documents to store, and for each new id its place in the batch and its weight."""
        known, holders = dict(before), {doc_id: old.version for doc_id, old in before.items()}
        changed, first_places = dict[str, Seen](), {}
        for place in sorted(arriving):
            seen = with_free_id(arriving[place], holders)
            old = known.get(seen.doc_id)
            if self._withdrawals.bars(seen):
                self.barred += 1
                if old:
                    continue
                seen = seen._replace(screening=Screening(None, erasure.REASON, seen.case_number), text_hash=None)
            is_same = old and seen.content_hash == old.version.content_hash
            if old and not supersedes(seen, held := old.version):
                if not is_same:
                    continue
                seen = seen._replace(issued_at=held.issued_at, origin=held.origin, source=held.source)
            if not (old and is_same and old.screen_version == self._screen_version) or seen.doc_id in changed:
                changed[seen.doc_id] = seen
            if not old:
                first_places[seen.doc_id] = place, KEPT_WEIGHT if seen.text_hash else 1
            holders[seen.doc_id] = version = seen.version
            known[seen.doc_id] = _Known(version, self._screen_version, old.part if old else None, bool(seen.text_hash))
        self._reissue(
            {i: known[i] for i, old in before.items() if i not in changed and holders[i][:4] != old.version[:4]}
        )
        return changed, first_places

    def _look_up(self, ids: pa.ChunkedArray, named_by_file: list[Seen]) -> dict[str, _Known]:
        others = [doc_id for seen in named_by_file for doc_id in (seen.doc_id, seen.suffixed_id)]
        stored = holding(self._store, DOCUMENTS, "doc_id", pa.chunked_array([*ids.chunks, others], pa.string()))
        rows = self._store.rows(
            f"""SELECT doc_id, content_hash, issued_at, origin, source, nullif(case_id, doc_id),
                       if(text_lost OR status = '{erasure.WITHDRAWN}', NULL, screen_version), part,
                       kind NOT NULL
                FROM documents WHERE {stored}"""
        )
        return {row[0]: _Known(Version(*row[1:6]), *row[6:]) for row in rows}

    def _next_part(self) -> int:
        self._weight += 1
        return (self._weight - 1) // PART_WEIGHT

    def _reissue(self, known: dict[str, _Known]) -> None:
        """The same content in a later issue: only its date and source move on."""
        if known:
            store = self._store
            store.stage(
                "reissued", pa.Table.from_pylist([{"doc_id": i, **k.version._asdict()} for i, k in known.items()])
            )
            parts = {k.part for k in known.values() if k.part is not None}
            store.rows(
                f"""UPDATE documents SET issued_at = r.issued_at, origin = r.origin, source = r.source
                    FROM reissued r WHERE documents.doc_id = r.doc_id AND {in_parts(parts)}"""
            )
            store.touch(DOCUMENTS, parts)

    def _replace(
        self, changed: dict[str, Seen], parts: dict[str, int], before: dict[str, _Known], shard: Path | None
    ) -> None:
        store = self._store
        replaced = {doc_id: parts[doc_id] for doc_id in changed if doc_id in before}
        were_kept = {doc_id: part for doc_id, part in replaced.items() if before[doc_id].is_kept}
        arrivals = dict(store.rows(f"SELECT (doc_id, text_hash), arrival_no FROM kept WHERE {among(store, were_kept)}"))
        text_hashes = release(store, were_kept)
        if any(not changed[doc_id].text_hash for doc_id in were_kept):
            # Nothing would show that such a document once had rows, were it withdrawn later.
            store.set_counter(erasure.OWED, 1)
        store.delete(DOCUMENTS, among(store, replaced))
        self._insert(as_table(list(changed.values())), [parts[doc_id] for doc_id in changed])
        if shard and (kept := [seen for seen in changed.values() if seen.text_hash]):
            name = self._texts.adopt(shard, {seen.text_no: seen.doc_id for seen in kept})
            first = store.counter("arrivals")
            store.set_counter("arrivals", first + len(kept))
            rows: list[Row] = []
            for number, seen in enumerate(kept, first):
                rows.append(
                    {
                        "doc_id": seen.doc_id,
                        "case_id": seen.case_id,
                        "part": parts[seen.doc_id],
                        "arrival_no": arrivals.get((seen.doc_id, seen.text_hash), number),
                        "kind": seen.screening.kind,
                        "shard": name,
                        "text_hash": seen.text_hash,
                    }
                )
            store.insert(KEPT, KEPT.from_rows(rows))
            reopen_cases(store, [row["case_id"] for row in rows])
            text_hashes += [row["text_hash"] for row in rows]
        if text_hashes:
            mark_duplicates(store, text_hashes)

    def _insert(self, documents: pa.Table, parts: Iterable[int]) -> None:
        left = pc.if_else(pc.equal(documents["reason"], erasure.REASON), erasure.WITHDRAWN, "screened_out")
        as_they_are = (
            "doc_id",
            "kind",
            "reason",
            "court",
            "decided_on",
            "source",
            "content_hash",
            "origin",
            "issued_at",
        )
        columns = {name: documents[name] for name in as_they_are} | {
            "case_id": pc.coalesce(documents["case_id"], documents["doc_id"]),
            "status": pc.if_else(documents["text_hash"].is_valid(), "pending", left),
            "screen_version": pa.repeat(self._screen_version, len(documents)),
            "part": pa.array(parts, pa.int64()),
        }
        self._store.insert(DOCUMENTS, pa.table(columns))

    def _finish(self, finished: list[Finished]) -> None:
        store = self._store
        origins = store.stage_ids("finished", [source.origin for source in finished])
        self._record_refusals(finished, origins)
        rows = [{**s._asdict(), "screen_version": self._screen_version, "loaded": not s.refusals} for s in finished]
        store.stage("sources_read", SOURCES.from_rows(rows))
        store.rows("DELETE FROM sources WHERE (origin, months) IN (SELECT (origin, months) FROM sources_read)")
        store.rows("INSERT INTO sources FROM sources_read")

    def _record_refusals(self, finished: list[Finished], origins: str) -> None:
        """Replace what was refused in these sources before by what is refused now."""
        store = self._store
        where = f"content_hash IS NULL AND origin IN {origins}"
        parts = {}
        if store.rows(f"SELECT 1 FROM sources WHERE NOT loaded AND origin IN {origins}"):
            parts = dict(store.rows(f"SELECT doc_id, part FROM documents WHERE {where}"))
            store.delete(DOCUMENTS, where)
        rows: dict[str, Row] = {}
        for source in finished:
            for refusal in source.refusals:
                name = self._names.source(source_name(source.origin, refusal.member))
                rows.setdefault(
                    name,
                    {
                        **dict.fromkeys(("doc_id", "case_id", "source"), name),
                        "status": "refused",
                        "reason": refusal.cause,
                        "origin": source.origin,
                        "part": parts[name] if name in parts else self._next_part(),
                    },
                )
        store.insert(DOCUMENTS, pa.Table.from_pylist(list(rows.values())))
