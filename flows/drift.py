"""Sudden falls in a factor's coverage or a model's accuracy: the cases decided last against those before them."""

import math
from collections.abc import Iterator

from warehouse.duck import Connection
from warehouse.schema.catalog import CATALOG
from warehouse.schema.suit import Watch
from warehouse.schema.table import Row

RECENT_DOCUMENTS = 50
EARLIER_DOCUMENTS = 500
FEWEST_DOCUMENTS = 20
SMALLEST_FALL = 0.25
"""Of the earlier figure."""
STANDARD_ERRORS = 4
"""Some 150 figures are watched every night, so an ordinary threshold would cry wolf."""


def alerts(db: Connection) -> list[Row]:
    return [alert for suit in CATALOG.suits for watch in suit.watches for alert in _falls(db, watch)]


def _falls(db: Connection, watch: Watch) -> Iterator[Row]:
    # A document is one observation: relatives' values go together.
    means = ", ".join(f"avg({score})" for score in watch.scores.values())
    documents = db.execute(
        f"""WITH watched AS NOT MATERIALIZED ({watch.rows}),
                 latest AS (SELECT doc_id, decided_on FROM documents SEMI JOIN watched USING (doc_id)
                            WHERE decided_on NOT NULL AND status <> 'open'
                            ORDER BY decided_on DESC, doc_id LIMIT {RECENT_DOCUMENTS + EARLIER_DOCUMENTS})
            SELECT {means} FROM watched JOIN latest USING (doc_id)
            GROUP BY doc_id, latest.decided_on ORDER BY latest.decided_on DESC, doc_id"""
    ).fetchall()
    cut = min(RECENT_DOCUMENTS, len(documents) // 2)
    if cut < FEWEST_DOCUMENTS:
        return
    for name, values in zip(watch.scores, zip(*documents, strict=True), strict=True):
        recent, earlier, overall = (sum(part) / len(part) for part in (values[:cut], values[cut:], values))
        variance = sum((value - overall) ** 2 for value in values) / len(values)
        error = math.sqrt(variance * (1 / cut + 1 / (len(values) - cut)))
        if earlier - recent > max(SMALLEST_FALL * earlier, STANDARD_ERRORS * error):
            message = f"{watch.kind} of {name} fell from {earlier:.0%} to {recent:.0%} in the {cut} newest judgments"
            yield {"kind": watch.kind, "name": name, "earlier": earlier, "recent": recent, "message": message}
