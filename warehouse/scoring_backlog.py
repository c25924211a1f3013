"""The documents that the model in use has not scored, and storing what it predicts."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc

from warehouse.duck import column_list, literal
from warehouse.schema.bookkeeping import CORRECTIONS, DOCUMENTS, IN_FORCE, PREDICTION_HISTORY
from warehouse.schema.suit import SuitTables
from warehouse.schema.table import MODEL_VERSION, Table
from warehouse.staleness import forget
from warehouse.store import Store, among, stretches, with_parts

Parts = dict[str, int]


class ScoringBacklog:
    def __init__(self, store: Store, suit: SuitTables, model_version: str) -> None:
        self._store, self._suit, self._version = store, suit, model_version
        self._receipts = suit.receipts or suit.predictions

    def missing(self) -> Iterator[Parts]:
        """The documents to score, a few parts at a time."""
        store, suit = self._store, self._suit
        for some in stretches(store, suit.inputs[0]):
            scored = f"FROM {self._receipts.name} WHERE {some} AND model_version = ?"
            given = f"FROM {suit.inputs[0].name} WHERE {some}"
            sql = f"SELECT DISTINCT doc_id, part FROM ({given}) ANTI JOIN ({scored}) USING (doc_id) ORDER BY 2, 1"
            yield dict(store.rows(sql, self._version))

    def inputs(self, batches: Sequence[Parts]) -> Iterator[dict[str, pa.Table]]:
        """What the model is given for each: nothing that the court decided, and the corrections in force.

        Batches that share a part are best asked for together, since a query reads all of it.
        """
        store, suit = self._store, self._suit
        where = among(store, {doc_id: part for parts in batches for doc_id, part in parts.items()})
        tables = {table.name: table.before_ruling(store.select(table, where)) for table in suit.inputs}
        subjects = ", ".join(literal(table.name) for table in (*suit.inputs, *suit.outputs))
        in_force = f"FROM corrections WHERE subject IN ({subjects}) AND {where} {IN_FORCE}"
        tables[CORRECTIONS.name] = store.arrow(in_force)
        for parts in batches:
            ids = pa.array(parts, pa.string())
            yield {name: rows.filter(pc.is_in(rows["doc_id"], ids)) for name, rows in tables.items()}

    def commit(self, parts: Parts, scored: Mapping[str, pa.Table], now: datetime) -> int:
        """Returns the number of predictions."""
        store, suit = self._store, self._suit
        with store.transaction():
            where = among(store, parts)
            if store.rows(f"SELECT 1 FROM {self._receipts.name} WHERE {where} LIMIT 1"):
                for table in suit.scored:
                    store.delete(table, where)
            for table in suit.outputs:
                store.insert(table, with_parts(self._stamped(scored[table.name]), parts))
            undecided = dict(store.rows(f"SELECT doc_id, part FROM documents WHERE status = 'open' AND {where}"))
            if undecided:
                self._add_history(among(store, undecided), now)
        return int(scored[suit.predictions.name].num_rows)

    def set_aside(self, parts: Parts, cause: str) -> None:
        """Take out documents that cannot be scored, until they or their extractor change or the user retries them."""
        with self._store.transaction():
            forget(self._store, parts)
            self._store.update(DOCUMENTS, "status = 'failed', reason = ?", among(self._store, parts), cause)

    def lacks_importance(self, table: Table) -> bool:
        return self._store.column(f"SELECT DISTINCT model_version FROM {table.name}") != [self._version]

    def replace_importance(self, table: Table, rows: pa.Table) -> None:
        with self._store.transaction():
            self._store.delete(table, "true")
            self._store.insert(table, self._stamped(rows).append_column("part", pa.repeat(0, rows.num_rows)))

    def _stamped(self, rows: pa.Table) -> pa.Table:
        """The version also covers the user's tables, of which the model knows only the rows."""
        position = rows.schema.get_field_index(MODEL_VERSION.name)
        return (
            rows if position < 0 else rows.set_column(position, MODEL_VERSION.name, pa.repeat(self._version, len(rows)))
        )

    def _add_history(self, where: str, now: datetime) -> None:
        """Record each prediction that differs, in input or model, from the last one for its item."""
        store, suit = self._store, self._suit
        given = " UNION ALL ".join(
            f"SELECT doc_id, row({column_list(table.names)})::VARCHAR AS line FROM {table.name} WHERE {where}"
            for table in (*suit.inputs, CORRECTIONS)
        )
        values = sorted(set(PREDICTION_HISTORY.names) & set(suit.predictions.names) - {"doc_id", "case_id"})
        items = suit.items
        # A sheet holds many cases, so a plaintiff's own row says which.
        case_id = "i.case_id" if "case_id" in items.names else "d.case_id"
        item_hash = "md5(i.text)" if "text" in items.names else "NULL"
        rows = store.arrow(
            f"""WITH hashes AS (
                    SELECT doc_id, md5(string_agg(line, '' ORDER BY line)) AS input_hash FROM ({given}) GROUP BY doc_id
                ), latest AS (
                    FROM prediction_history WHERE model = $1 AND {where}
                    QUALIFY scored_at = max(scored_at) OVER (PARTITION BY doc_id)
                )
                FROM (
                    SELECT doc_id, p.part, {case_id}, $1 AS model,
                           {suit.item_no} AS item_no, {item_hash} AS item_hash,
                           $2 AS scored_at, input_hash, {", ".join(f"p.{name}" for name in values)}
                    FROM (FROM {suit.predictions.name} WHERE {where}) p
                    JOIN (FROM {items.name} WHERE {where}) i USING (doc_id, {suit.item_no})
                    JOIN (FROM kept WHERE {where}) d USING (doc_id)
                    JOIN hashes USING (doc_id)
                ) ANTI JOIN latest USING (doc_id, input_hash, model_version)""",
            suit.model,
            now,
        )
        store.insert(PREDICTION_HISTORY, rows)
