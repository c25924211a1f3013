"""Taking back what was made from a document, so that the run finds it missing and makes it again."""

from collections.abc import Collection

from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.store import Store, among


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
    cases = store.stage_ids("reopened", case_ids)
    parts = dict(store.rows(f"SELECT doc_id, part FROM kept WHERE case_id IN {cases} AND extractor_version NOT NULL"))
    if parts:
        forget(store, parts)
        where = among(store, parts)
        store.rows(f"UPDATE kept SET extractor_version = NULL WHERE {where}")
        store.update(DOCUMENTS, "status = 'pending', extractor_version = NULL", where)


def reopen_failed(store: Store) -> None:
    with store.transaction():
        reopen_cases(store, store.column("SELECT case_id FROM documents WHERE status = 'failed'"))


def release(store: Store, doc_ids: Collection[str]) -> list[str]:
    """Stop keeping these documents. Returns their text hashes, for `mark_duplicates`."""
    ids = store.stage_ids("released", doc_ids)
    released = store.rows(f"SELECT case_id, text_hash FROM kept WHERE doc_id IN {ids}")
    if released:
        reopen_cases(store, [case_id for case_id, _ in released])
        store.rows(f"DELETE FROM kept WHERE doc_id IN {ids}")
        store.set_counter("unswept", 1)
    return [text_hash for _, text_hash in released]


def mark_duplicates(store: Store, text_hashes: Collection[str]) -> None:
    """Of the documents with one text, the earliest that has a case number counts, or else the earliest."""
    hashes = store.stage_ids("copied_texts", text_hashes)
    changed = store.arrow(
        f"""SELECT doc_id, case_id, nullif(first_value(doc_id) OVER copies, doc_id) AS first
            FROM kept WHERE text_hash IN {hashes}
            WINDOW copies AS (PARTITION BY text_hash ORDER BY case_id = doc_id, arrival_no)
            QUALIFY first IS DISTINCT FROM duplicate_of"""
    )
    if changed.num_rows:
        reopen_cases(store, changed["case_id"].to_pylist())
        store.stage("changed", changed)
        store.rows("UPDATE kept SET duplicate_of = first FROM changed WHERE kept.doc_id = changed.doc_id")
