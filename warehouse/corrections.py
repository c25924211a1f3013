"""Storing a person's corrections. The documents that they concern are extracted and scored again."""

from collections.abc import Sequence
from datetime import datetime

from warehouse.schema.bookkeeping import CORRECTIONS
from warehouse.schema.table import Row
from warehouse.staleness import reopen_cases
from warehouse.store import Store, with_parts


def add_corrections(store: Store, corrections: Sequence[Row], made_at: datetime) -> None:
    """Adding the same request twice, as after a crash, adds nothing."""
    with store.transaction():
        if store.rows("SELECT 1 FROM corrections WHERE corrected_at = ?", made_at):
            return
        for correction in corrections:
            doc_id = correction["doc_id"]
            # No row if the document was withdrawn meanwhile.
            for case_id, part in store.rows("SELECT case_id, part FROM kept WHERE doc_id = ?", doc_id):
                [earlier] = store.column("SELECT count(*) FROM corrections WHERE doc_id = ?", doc_id)
                row = {**correction, "correction_no": earlier + 1, "corrected_at": made_at}
                store.insert(CORRECTIONS, with_parts(CORRECTIONS.from_rows([row]), {doc_id: part}))
                reopen_cases(store, [case_id])
