"""Alerts on the figures that the suits watch: a factor's coverage, or a model's accuracy."""

from collections.abc import Iterator

from flows import suits
from ljp_engine.monitoring import EARLIER_DOCUMENTS, RECENT_DOCUMENTS, sudden_fall
from warehouse.duck import Connection
from warehouse.schema.suit import Watch
from warehouse.schema.table import Row


def alerts(db: Connection) -> list[Row]:
    return [alert for suit in suits.SUITS for watch in suit.tables.watches for alert in _falls(db, watch)]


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
    for column, name in enumerate(watch.scores):
        if fall := sudden_fall([document[column] for document in documents]):
            earlier, recent, count = fall
            message = f"{watch.kind} of {name} fell from {earlier:.0%} to {recent:.0%} in the {count} newest judgments"
            yield {"kind": watch.kind, "name": name, "earlier": earlier, "recent": recent, "message": message}
