"""Withdrawal: a document leaves the tables at once, and the bytes of every file by the end of the run."""

from collections.abc import Collection

import pyarrow as pa

from warehouse.schema.bookkeeping import CORRECTIONS, DOCUMENTS, PREDICTION_HISTORY, WITHDRAWALS
from warehouse.schema.ids import parse_jid, without_check_sql
from warehouse.staleness import mark_duplicates, release
from warehouse.store import Store, among
from warehouse.texts import Texts

WITHDRAWN = "withdrawn"
REASON = "withdrawn from the warehouse"
OWED = "erasure_owed"
"""Set while deleted rows may survive in the warehouse's file or in retired Parquet."""


def is_withdrawn(doc_id: str, withdrawals: Collection[str]) -> bool:
    """The court's deletion list gives some JIDs without their check number, and some documents have none."""
    if doc_id in withdrawals:
        return True
    jid = parse_jid(doc_id) if withdrawals else None
    return jid is not None and jid.without_check in withdrawals


def withdraw(store: Store, doc_ids: Collection[str]) -> int:
    """Erase these documents and bar their return. Returns how many were there. Call within a transaction."""
    ids = store.stage_ids("withdrawing", doc_ids)
    new = set(doc_ids) - set(store.column(f"SELECT doc_id FROM withdrawals WHERE doc_id IN {ids}"))
    if not new:
        return 0
    store.insert(WITHDRAWALS, pa.table({"doc_id": sorted(new)}))
    near = f"doc_id IN {ids} OR {without_check_sql('doc_id')} IN {ids}"
    found = store.rows(f"SELECT doc_id, part FROM documents WHERE status <> '{WITHDRAWN}' AND ({near})")
    parts = {doc_id: part for doc_id, part in found if is_withdrawn(doc_id, new)}
    if text_hashes := release(store, parts):
        mark_duplicates(store, text_hashes)
        store.set_counter(OWED, 1)
    where = among(store, parts)
    store.delete(PREDICTION_HISTORY, where)
    store.delete(CORRECTIONS, where)
    # The case_id stays: it tells this document from another that is later saved under its file's name.
    blanks = ", ".join(
        f"{name} = NULL" for name in ("kind", "court", "decided_on", "duplicate_of", "extractor_version")
    )
    store.update(DOCUMENTS, f"status = ?, reason = ?, {blanks}", where, WITHDRAWN, REASON)
    return len(parts)


def withdrawn_among(store: Store, doc_ids: Collection[str]) -> list[str]:
    ids = store.stage_ids("perhaps_withdrawn", doc_ids)
    return store.column(f"SELECT doc_id FROM documents WHERE status = '{WITHDRAWN}' AND doc_id IN {ids}")


def sweep_texts(store: Store, texts: Texts) -> None:
    """Remove the texts that were replaced or withdrawn, or that a killed run wrote and never committed."""
    live = dict(store.rows("SELECT shard, count(*) FROM kept GROUP BY shard"))
    texts.remove_others(live)
    if store.counter("unswept"):
        for shard, count in live.items():
            if texts.count(shard) > count:
                texts.keep_only(shard, store.column("SELECT doc_id FROM kept WHERE shard = ?", shard))
        store.set_counter("unswept", 0)
