"""Keeping every plaintiff's comparables the nearest in the whole warehouse, while searching for few of them."""

from pathlib import Path

import pyarrow as pa

from warehouse.duck import column_list
from warehouse.schema.suits.solatium import NEIGHBOURS
from warehouse.schema.table import Table
from warehouse.store import Store, among, with_parts


class ComparablesBacklog:
    """A plaintiff lacks a list if it is new, was scored again, or had a comparable that changed or went.

    New plaintiffs are therefore among those that lack one, and only they can enter another plaintiff's list.
    """

    def __init__(self, store: Store, factors: Table, comparables: Table) -> None:
        self._store, self._factors, self._comparables = store, factors, comparables
        self._listed = f"doc_id IN (SELECT doc_id FROM {comparables.name})"

    def documents(self, *, listed: bool) -> dict[str, int]:
        """The part of each of the documents that have their lists, or of those that lack them."""
        where = self._listed if listed else f"NOT {self._listed}"
        sql = f"SELECT DISTINCT doc_id, part FROM {self._factors.name} WHERE {where} ORDER BY 2, 1"
        return dict(self._store.rows(sql))

    def plaintiffs(self, parts: dict[str, int]) -> pa.Table:
        return self._store.select(self._factors, among(self._store, parts))

    def write_pool(self, file: Path, *, only_unlisted: bool) -> int:
        """The decided plaintiffs, and their number. Every search needs them all, so they do not travel with it."""
        where = "status = 'assessed'" + (f" AND NOT {self._listed}" if only_unlisted else "")
        return self._store.write(self._factors, where, file)

    def drop_outdated(self, parts: dict[str, int], distances: pa.Table) -> None:
        """Drop the lists that a newcomer may enter, given each plaintiff's distance to the nearest one."""
        store, table = self._store, self._comparables
        store.stage("distances", distances)
        key = column_list(self._factors.key)
        # The margin lets a tie through however its square root was rounded.
        outdated = store.rows(
            f"""WITH lists AS (SELECT {key}, count(*) AS size, max(distance) AS worst
                               FROM {table.name} WHERE {among(store, parts)} GROUP BY ALL)
                SELECT DISTINCT doc_id FROM distances JOIN lists USING ({key})
                WHERE isfinite(distance) AND (size < {NEIGHBOURS} OR distance <= worst + 1e-6)"""
        )
        with store.transaction():
            store.delete(table, among(store, {doc_id: parts[doc_id] for (doc_id,) in outdated}))

    def commit(self, parts: dict[str, int], rows: pa.Table) -> None:
        with self._store.transaction():
            self._store.insert(self._comparables, with_parts(rows, parts))
