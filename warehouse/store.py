"""The one writer's connection to the warehouse. Every change notes which published partitions it touches."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from warehouse import migrations
from warehouse.duck import column_list, connect, literal
from warehouse.files import remove_unfinished, whole_file
from warehouse.schema.catalog import CATALOG, HASHED, Catalog
from warehouse.schema.table import Table

PARTS_AT_ONCE = 32
_MB_A_THREAD = 128
"""With less, DuckDB runs out of memory where it could have spilled."""


class Store:
    def __init__(self, path: Path, scratch: Path, memory_mb: int, catalog: Catalog = CATALOG) -> None:
        self.path, self.catalog = path, catalog
        self._config = {
            "memory_limit": f"{memory_mb}MB",
            "temp_directory": str(scratch / "spill"),
            "threads": str(min(os.cpu_count() or 1, memory_mb // _MB_A_THREAD)),
            # Each checkpoint compresses every table's last rows again, so they are as rare as the memory allows.
            "checkpoint_threshold": f"{memory_mb // 4}MB",
        }
        self._touched: set[tuple[str, int]] | None = None
        """Within a transaction, the partitions to mark as dirty at its end."""
        remove_unfinished(path.parent)
        if not path.exists():
            migrations.create(path, catalog)
        self.connection = connect(path, **self._config)
        try:
            migrations.migrate(self.connection, path, catalog)
            self.fill_hashes()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        self._touched = touched = set[tuple[str, int]]()
        try:
            yield
            self._mark_dirty(touched)
        except BaseException:
            with suppress(duckdb.Error):  # a full disk has ended the transaction already
                self.connection.rollback()
            raise
        finally:
            self._touched = None
        self.connection.commit()

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def arrow(self, sql: str, *parameters: object) -> pa.Table:
        return self.connection.sql(sql, params=parameters or None).to_arrow_table()

    def stage(self, name: str, rows: pa.Table) -> None:
        """Let the next statements read `rows` as the table `name`."""
        self.connection.register(name, rows)

    def stage_ids(self, name: str, ids: Iterable[str] | pa.ChunkedArray) -> str:
        """Stage `ids`, and return the subquery that lists them."""
        column = ids if isinstance(ids, pa.ChunkedArray) else pa.array(list(ids), pa.string())
        self.stage(name, pa.table({"id": column}))
        return f"(SELECT id FROM {name})"

    def select(self, table: Table, where: str) -> pa.Table:
        """Rows as the schema defines them, in the order of their key."""
        return self.arrow(_select(table, where))

    def write(self, table: Table, where: str, file: Path) -> int:
        """As `select`, into a Parquet file. Returns the number of rows."""
        sql = f"COPY ({_select(table, where)}) TO {literal(file)} (FORMAT parquet, COMPRESSION zstd)"
        return int(self.column(sql)[0])

    def counter(self, name: str) -> int:
        return int(sum(self.column("SELECT value FROM meta WHERE name = ?", name)))

    def set_counter(self, name: str, value: int) -> None:
        self.rows("DELETE FROM meta WHERE name = ?", name)
        self.rows("INSERT INTO meta VALUES (?, ?)", name, value)

    def insert(self, table: Table, rows: pa.Table) -> None:
        """Add rows. A published table's rows bring their `part`."""
        if rows.num_rows:
            self.stage("inserted", rows)
            hashes = "".join(f", {_hash(name)} AS {name}_number" for name in HASHED.get(table.name, ()))
            self.rows(f"INSERT INTO {table.name} BY NAME SELECT *{hashes} FROM inserted")
            if table.name in self.catalog.published:
                self.touch(table, rows["part"].unique().to_pylist())

    def fill_hashes(self) -> None:
        """For the rows that lack them. A part at a time, since DuckDB holds an update in memory."""
        for table, names in HASHED.items():
            lacking = " OR ".join(f"{name}_number IS NULL" for name in names)
            hashes = ", ".join(f"{name}_number = {_hash(name)}" for name in names)
            for part in self.column(f"SELECT DISTINCT part FROM {table} WHERE {lacking}"):
                self.rows(f"UPDATE {table} SET {hashes} WHERE part = {part}")

    def delete(self, table: Table, where: str) -> None:
        if self._touch_where(table, where):
            self.rows(f"DELETE FROM {table.name} WHERE {where}")

    def update(self, table: Table, assignments: str, where: str, *parameters: object) -> None:
        if self._touch_where(table, where):
            self.rows(f"UPDATE {table.name} SET {assignments} WHERE {where}", *parameters)

    def touch(self, table: Table, parts: Collection[int]) -> None:
        partitions = {(table.name, part) for part in parts}
        if self._touched is None:
            self._mark_dirty(partitions)
        else:
            self._touched |= partitions

    def _mark_dirty(self, partitions: set[tuple[str, int]]) -> None:
        if partitions:
            self.rows("INSERT INTO dirty VALUES " + ", ".join(f"('{name}', {part})" for name, part in partitions))

    def _touch_where(self, table: Table, where: str) -> bool:
        parts = self.column(f"SELECT DISTINCT part FROM {table.name} WHERE {where}")
        self.touch(table, parts)
        return bool(parts)

    def compact(self) -> None:
        """Copy what is live into a new file: DuckDB keeps deleted rows' bytes in the old one, even after VACUUM."""
        [name] = self.column("SELECT current_database()")
        self.rows("CHECKPOINT")
        with whole_file(self.path, mode=0o600) as draft:
            self.rows(f"ATTACH {literal(draft)} AS compacted")
            self.rows(f'COPY FROM DATABASE "{name}" TO compacted')
            self.rows("CHECKPOINT compacted")  # detaching would hide a full disk
            self.rows("DETACH compacted")
            self.close()
        self.connection = connect(self.path, **self._config)


def _select(table: Table, where: str) -> str:
    return f"SELECT {column_list(table.names)} FROM {table.name} WHERE {where} ORDER BY {column_list(table.key)}"


def _hash(column: str) -> str:
    """DuckDB's own `hash` may change from one release to the next."""
    return f"('0x' || md5({column})[:15])::BIGINT"


def in_parts(parts: Iterable[int]) -> str:
    """The condition for the rows of these parts, which spares DuckDB the others."""
    listed = ", ".join(map(str, sorted(set(parts))))
    return f"part IN ({listed})" if listed else "false"


def stretches(store: Store, table: Table) -> Iterator[str]:
    """Conditions that together cover the table, each for few enough parts that its ids fit in memory."""
    parts = store.column(f"SELECT DISTINCT part FROM {table.name} ORDER BY part")
    return (in_parts(parts[start : start + PARTS_AT_ONCE]) for start in range(0, len(parts), PARTS_AT_ONCE))


def among(store: Store, parts: dict[str, int]) -> str:
    """The condition for the rows of these documents, given each one's part. It holds until the next call."""
    return f"{in_parts(parts.values())} AND doc_id IN {store.stage_ids('chosen', parts)}" if parts else "false"


def holding(store: Store, table: Table, column: str, values: Iterable[str] | pa.ChunkedArray, where: str = "") -> str:
    """The condition for the rows that have one of `values` in a `HASHED` column. It holds until the next call."""
    where = f"({where}) AND " if where else ""
    sought = store.stage_ids("sought", values)
    hashed = f"{column}_number IN (SELECT {_hash('id')} FROM sought)"
    parts = store.column(f"SELECT DISTINCT part FROM {table.name} WHERE {where}{hashed}")
    return f"{where}{in_parts(parts)} AND {column} IN {sought}"


def with_parts(rows: pa.Table, parts: dict[str, int]) -> pa.Table:
    """Rows with the part of the document that each belongs to."""
    ids = rows["doc_id"].combine_chunks().dictionary_encode()
    return rows.append_column(
        "part", pa.array([parts[i] for i in ids.dictionary.to_pylist()], pa.int64()).take(ids.indices)
    )
