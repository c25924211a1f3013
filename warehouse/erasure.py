"""Withdrawal: a document leaves the tables at once, and the bytes of every file by the end of the run."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from warehouse.identity import Seen
from warehouse.schema.bookkeeping import CORRECTIONS, DOCUMENTS, PREDICTION_HISTORY, WITHDRAWALS
from warehouse.schema.ids import parse_jid, without_check_sql
from warehouse.schema.records import Withdrawal
from warehouse.staleness import mark_duplicates, release
from warehouse.store import Store, among

WITHDRAWN = "withdrawn"
REASON = "withdrawn from the warehouse"
OWED = "erasure_owed"
"""Set while deleted rows may survive in the warehouse's file or in retired Parquet."""
COURT = "court:"
"""Opens the name of each source that is one of the court's own services."""
_KEPT_OF_THE_WITHDRAWN = ("doc_id", "case_id", "status", "reason", "source", "content_hash", "screen_version")


class Withdrawals:
    """What has been erased, and must be kept out. Call the methods that change it within a transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store
        rows = store.rows("SELECT doc_id, missing_since, text_hash FROM withdrawals")
        self._since: dict[str, datetime | None] = {doc_id: since for doc_id, since, _ in rows}
        self._text_hashes: dict[str, str] = {doc_id: hashed for doc_id, _, hashed in rows if hashed}
        self._texts = set(self._text_hashes.values())
        # Format 1 kept no hash of a withdrawn text, but that of the whole document finds an exact copy.
        unhashed = "SELECT doc_id FROM withdrawals WHERE text_hash IS NULL"
        sql = f"SELECT content_hash FROM documents WHERE status = '{WITHDRAWN}' AND doc_id IN ({unhashed})"
        self._contents = set(store.column(sql) if rows else ())

    def add(self, orders: Iterable[Withdrawal]) -> int:
        """Erase these documents, with their copies that have no JID. Returns how many were there."""
        store = self._store
        new = {
            order.doc_id: order.missing_since
            for order in sorted(orders, key=lambda order: order.missing_since is None)
            if self._since.get(order.doc_id, datetime.min) is not None
        }
        if not new:
            return 0
        self._since |= new
        ids = store.stage_ids("withdrawing", new)
        for_good = store.stage_ids("for_good", (doc_id for doc_id, since in new.items() if since is None))
        named = f"doc_id IN {ids} OR {without_check_sql('doc_id')} IN {for_good}"
        hashes = dict(store.rows(f"SELECT doc_id, text_hash FROM kept WHERE {named}"))
        self._record(dict.fromkeys(new) | hashes)
        return self._erase(named, hashes.values())

    def bars(self, seen: Seen) -> bool:
        """Whether an arriving document is kept out. One that the court serves again, after lacking it, is let in."""
        if not self._since:
            return False
        if self._is_named(seen.doc_id):
            since = self._since.get(seen.doc_id)
            if since and seen.origin.startswith(COURT) and seen.issued_at > since:
                del self._since[seen.doc_id]
                self._texts.discard(self._text_hashes.pop(seen.doc_id, ""))
                self._store.rows("DELETE FROM withdrawals WHERE doc_id = ?", seen.doc_id)
                return self._is_named(seen.doc_id)
            return True
        if not seen.text_hash or parse_jid(seen.doc_id):
            return False
        return seen.content_hash in self._contents or seen.text_hash in self._texts

    def named_among(self, staged: str) -> list[str]:
        """The ids of a staged table that a withdrawal may name."""
        if not self._since:
            return []
        named = (f"{id_} IN (SELECT doc_id FROM withdrawals)" for id_ in ("doc_id", without_check_sql("doc_id")))
        return self._store.column(f"SELECT doc_id FROM {staged} WHERE {' OR '.join(named)}")

    def learn_texts(self, arriving: Iterable[Seen]) -> int:
        """Where a withdrawal came before its document, bar and erase that one's copies now. Returns their number."""
        unknown = (seen for seen in arriving if self._since and seen.text_hash and seen.doc_id not in self._text_hashes)
        hashes = {s.doc_id: s.text_hash for s in unknown if s.text_hash and self._is_named(s.doc_id)}
        if not hashes:
            return 0
        self._record(hashes)
        return self._erase("false", hashes.values())

    def _is_named(self, doc_id: str) -> bool:
        """The deletion list gives some JIDs without their check number. The API's word holds for one id alone."""
        jid = parse_jid(doc_id)
        return doc_id in self._since or (jid is not None and self._since.get(jid.without_check, datetime.min) is None)

    def _record(self, hashes: Mapping[str, str | None]) -> None:
        self._text_hashes |= {doc_id: hashed for doc_id, hashed in hashes.items() if hashed}
        self._texts = set(self._text_hashes.values())
        rows = [
            {"doc_id": i, "text_hash": self._text_hashes.get(i), "missing_since": self._since.setdefault(i, None)}
            for i in sorted(hashes)
        ]
        self._store.rows(f"DELETE FROM withdrawals WHERE doc_id IN {self._store.stage_ids('recorded', hashes)}")
        self._store.insert(WITHDRAWALS, WITHDRAWALS.from_rows(rows))

    def _erase(self, named: str, text_hashes: Iterable[str]) -> int:
        store = self._store
        copies = f"""SELECT doc_id FROM kept WHERE text_hash IN {store.stage_ids("erased_texts", text_hashes)}
                     AND {without_check_sql("doc_id")} IS NULL"""
        present = f"status <> '{WITHDRAWN}' AND ({named} OR doc_id IN ({copies}))"
        parts = dict(store.rows(f"SELECT doc_id, part FROM documents WHERE {present}"))
        if released := release(store, parts):
            mark_duplicates(store, released)
            store.set_counter(OWED, 1)
        where = among(store, parts)
        store.delete(PREDICTION_HISTORY, where)
        store.delete(CORRECTIONS, where)
        # The case_id stays: it tells this document from another that is later saved under its file's name.
        blanks = ", ".join(f"{name} = NULL" for name in DOCUMENTS.names if name not in _KEPT_OF_THE_WITHDRAWN)
        store.update(DOCUMENTS, f"status = ?, reason = ?, {blanks}", where, WITHDRAWN, REASON)
        return len(parts)


def withdrawn_among(store: Store, doc_ids: Collection[str]) -> list[str]:
    ids = store.stage_ids("perhaps_withdrawn", doc_ids)
    return store.column(f"SELECT doc_id FROM documents WHERE status = '{WITHDRAWN}' AND doc_id IN {ids}")
