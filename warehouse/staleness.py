"""Taking back what was made from a document, so that the run finds it missing and makes it again."""

from collections.abc import Collection

import pyarrow as pa

from warehouse.identity import Copy, duplicates
from warehouse.schema.bookkeeping import DOCUMENTS, KEPT
from warehouse.store import Store, among, holding, in_parts


def forget(store: Store, parts: dict[str, int]) -> None:
    """Delete these documents' extracted and scored rows, and every list of comparables that names one of them."""
    if not parts:
        return
    where = among(store, parts)
    for table in store.catalog.extracted.values():
        store.delete(table, where)
    for suit in store.catalog.suits:
        for table in suit.scored:
            store.delete(table, where)
        if lists := suit.comparables:
            citing = f"SELECT doc_id FROM {lists.name} WHERE comparable_doc_id IN (SELECT id FROM chosen)"
            store.delete(lists, f"doc_id IN ({citing})")


def reopen_cases(store: Store, case_ids: Collection[str]) -> None:
    """A case's documents are extracted together, so a change to one of them makes all of them pending."""
    extracted = holding(store, KEPT, "case_id", case_ids, "extractor_version NOT NULL")
    parts = dict(store.rows(f"SELECT doc_id, part FROM kept WHERE {extracted}"))
    if parts:
        forget(store, parts)
        where = among(store, parts)
        store.rows(f"UPDATE kept SET extractor_version = NULL WHERE {where}")
        store.update(DOCUMENTS, "status = 'pending', extractor_version = NULL", where)


def reopen_failed(store: Store) -> None:
    with store.transaction():
        failed = "SELECT doc_id FROM documents WHERE status = 'failed'"
        reopen_cases(store, store.column(f"SELECT case_id FROM kept WHERE doc_id IN ({failed})"))


def release(store: Store, parts: dict[str, int]) -> list[str]:
    """Stop keeping these documents. Returns their text hashes, for `mark_duplicates`."""
    released = store.rows(f"SELECT case_id, text_hash FROM kept WHERE {among(store, parts)}")
    if released:
        reopen_cases(store, [case_id for case_id, _ in released])
        store.rows(f"DELETE FROM kept WHERE {among(store, parts)}")
    return [text_hash for _, text_hash in released]


def mark_duplicates(store: Store, text_hashes: Collection[str]) -> None:
    """Bring `duplicate_of` up to date for the documents that have these texts."""
    copies = holding(store, KEPT, "text_hash", text_hashes)
    sql = f"SELECT doc_id, case_id, text_hash, duplicate_of, part FROM kept WHERE {copies} ORDER BY arrival_no"
    marked = {Copy(*row[:3]): row[3:] for row in store.rows(sql)}
    originals = duplicates(marked)
    if changed := {copy: part for copy, (original, part) in marked.items() if originals.get(copy.doc_id) != original}:
        reopen_cases(store, [copy.case_id for copy in changed])
        ids = [copy.doc_id for copy in changed]
        store.stage("changed", pa.table({"id": ids, "original": pa.array(map(originals.get, ids), pa.string())}))
        match = f"doc_id = changed.id AND {in_parts(changed.values())}"
        store.rows(f"UPDATE kept SET duplicate_of = original FROM changed WHERE {match}")
