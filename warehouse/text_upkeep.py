"""Keeping the text shards and the warehouse in step, also after one of the shards has been lost."""

from warehouse import erasure
from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.staleness import reopen_cases
from warehouse.store import Store
from warehouse.texts import Texts

TEXT_LOST = "its stored text is lost: load its source again"


def sweep_texts(store: Store, texts: Texts) -> dict[str, int]:
    """Remove the texts that were replaced, withdrawn or never committed. Returns each lost shard's documents, counted.

    Those documents keep their rows and are marked `text_lost`, until their source is read again or the shard is back.
    """
    live = dict(store.rows("SELECT shard, count(*) FROM kept GROUP BY shard"))
    texts.remove_others(live)
    for shard, count in live.items():
        if (texts.count(shard) or 0) > count:
            texts.keep_only(shard, store.column("SELECT doc_id FROM kept WHERE shard = ?", shard))
    if store.counter(erasure.OWED):
        texts.remove_damaged()  # what can still be read of one may be the withdrawn text
    lost = {shard: count for shard, count in live.items() if not (texts.folder / shard).exists()}
    if lost or store.counter("texts_lost"):
        _mark_lost(store, lost)
    return lost


def _mark_lost(store: Store, shards: dict[str, int]) -> None:
    is_lost = f"doc_id IN (SELECT doc_id FROM kept WHERE shard IN {store.stage_ids('lost_shards', shards)})"
    newly, found = f"{is_lost} AND text_lost IS NULL", f"text_lost AND NOT {is_lost}"
    with store.transaction():
        # A source that an earlier screen read is read again, if it can be reached.
        origins = f"SELECT origin FROM documents WHERE {newly}"
        store.rows(f"UPDATE sources SET screen_version = '' WHERE origin IN ({origins})")
        store.update(DOCUMENTS, "text_lost = true", newly)
        reopen_cases(store, store.column(f"SELECT case_id FROM documents WHERE {found} AND status = 'failed'"))
        store.update(DOCUMENTS, "text_lost = NULL", found)
        store.set_counter("texts_lost", len(shards))
