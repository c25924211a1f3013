"""The one writer's connection to the warehouse. Every change notes which published partitions it touches."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from warehouse import migrations
from warehouse.duck import column_list, connect, literal
from warehouse.files import remove_unfinished, whole_file
from warehouse.schema.catalog import CATALOG, Catalog
from warehouse.schema.table import Table


class Store:
    def __init__(self, path: Path, scratch: Path, memory_mb: int, catalog: Catalog = CATALOG) -> None:
        self.path, self.catalog = path, catalog
        self._config = {"memory_limit": f"{memory_mb}MB", "temp_directory": str(scratch / "spill")}
        remove_unfinished(path.parent)
        if not path.exists():
            migrations.create(path, catalog)
        self.connection = connect(path, **self._config)
        try:
            migrations.migrate(self.connection, path, catalog)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):  # a full disk has ended the transaction already
                self.connection.rollback()
            raise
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

    def stage_ids(self, name: str, ids: Iterable[str]) -> str:
        """Stage `ids`, and return the subquery that lists them."""
        self.stage(name, pa.table({"id": pa.array(list(ids), pa.string())}))
        return f"(SELECT id FROM {name})"

    def select(self, table: Table, where: str) -> pa.Table:
        """Rows as the schema defines them, in the order of their key."""
        sql = f"SELECT {column_list(table.names)} FROM {table.name} WHERE {where} ORDER BY {column_list(table.key)}"
        return self.arrow(sql)

    def counter(self, name: str) -> int:
        return int(sum(self.column("SELECT value FROM meta WHERE name = ?", name)))

    def set_counter(self, name: str, value: int) -> None:
        self.rows("DELETE FROM meta WHERE name = ?", name)
        self.rows("INSERT INTO meta VALUES (?, ?)", name, value)

    def insert(self, table: Table, rows: pa.Table) -> None:
        """Add rows. A published table's rows bring their `part`."""
        if rows.num_rows:
            self.stage("inserted", rows)
            self.rows(f"INSERT INTO {table.name} BY NAME FROM inserted")
            if table.name in self.catalog.published:
                self.touch(table, rows["part"].unique().to_pylist())

    def delete(self, table: Table, where: str) -> None:
        if self._touch_where(table, where):
            self.rows(f"DELETE FROM {table.name} WHERE {where}")

    def update(self, table: Table, assignments: str, where: str, *parameters: object) -> None:
        if self._touch_where(table, where):
            self.rows(f"UPDATE {table.name} SET {assignments} WHERE {where}", *parameters)

    def touch(self, table: Table, parts: Sequence[int]) -> None:
        if parts:
            self.rows("INSERT INTO dirty VALUES " + ", ".join(f"('{table.name}', {part})" for part in parts))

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


def among(store: Store, parts: dict[str, int]) -> str:
    """The condition for the rows of these documents, given each one's part, which spares DuckDB a full scan.

    It holds until the next call.
    """
    if not parts:
        return "false"
    ids = store.stage_ids("chosen", parts)
    return f"part BETWEEN {min(parts.values())} AND {max(parts.values())} AND doc_id IN {ids}"


def with_parts(rows: pa.Table, parts: dict[str, int]) -> pa.Table:
    """Rows with the part of the document that each belongs to."""
    ids = rows["doc_id"].combine_chunks().dictionary_encode()
    return rows.append_column(
        "part", pa.array([parts[i] for i in ids.dictionary.to_pylist()], pa.int64()).take(ids.indices)
    )
