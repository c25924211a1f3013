import resource
import signal
import subprocess
import sys
from contextlib import suppress

import duckdb
import pyarrow as pa
import pytest

from warehouse import publish
from warehouse.audit import AuditError
from warehouse.query import CATALOG, open_published, query
from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.schema.catalog import PUBLISHED
from warehouse.schema.taiwan import FACTORS


def add(store, table, **row):
    store.insert(table, pa.Table.from_pylist([{"part": 0, **row}]))


def publish_all(store, folder):
    publish.write_changes(store, folder)
    publish.swap(store, folder)


def ids(folder):
    return query(folder, "SELECT doc_id FROM documents ORDER BY 1")["doc_id"].to_pylist()


def test_every_table_has_its_schema_before_and_after_the_first_run(store, tmp_path):
    for _ in range(2):
        for table in PUBLISHED.values():
            assert query(tmp_path / "published", f"FROM {table.name}").schema.names == list(table.names)
        publish_all(store, tmp_path / "published")


@pytest.mark.parametrize(
    ("table", "row", "fault"),
    [
        (DOCUMENTS, {"doc_id": "a", "status": "assessed"}, "repeat the key"),
        (DOCUMENTS, {"doc_id": "b", "status": "pending"}, "never extracted"),
        (FACTORS, {"doc_id": "b", "plaintiff_no": 1}, "belong to no document"),
        (FACTORS, {"doc_id": "a", "plaintiff_no": 1}, "have no prediction"),
    ],
)
def test_rows_that_fail_the_audit_replace_nothing(store, tmp_path, table, row, fault):
    folder = tmp_path / "published"
    add(store, DOCUMENTS, doc_id="a", status="assessed")
    publish_all(store, folder)
    before = sorted(folder.glob("*/*.parquet"))
    add(store, table, **row)
    with pytest.raises(AuditError, match=fault):
        publish_all(store, folder)
    assert (sorted(folder.glob("*/*.parquet")), ids(folder)) == (before, ["a"])


def test_a_reader_keeps_its_publication_while_a_new_one_takes_its_place(store, tmp_path, monkeypatch):
    folder = tmp_path / "published"
    add(store, DOCUMENTS, doc_id="a", status="assessed")
    publish_all(store, folder)
    with open_published(folder) as reader:
        add(store, DOCUMENTS, doc_id="b", status="assessed")
        publish.write_changes(store, folder)
        assert ids(folder) == ["a"]
        publish.swap(store, folder)
        assert (reader.sql("SELECT doc_id FROM documents").fetchall(), ids(folder)) == ([("a",)], ["a", "b"])
    monkeypatch.setattr(publish, "GRACE_SECONDS", -1)
    publish.swap(store, folder)
    assert len(list(folder.glob(".snapshots/documents-*"))) == 1


@pytest.mark.parametrize("room", [20_000, 300_000, 500_000])
def test_a_catalog_that_does_not_fit_on_the_disk_replaces_nothing(store, tmp_path, room):
    folder = tmp_path / "published"
    add(store, DOCUMENTS, doc_id="a", status="assessed")
    publish_all(store, folder)
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with suppress(OSError, duckdb.Error):
            publish.swap(store, folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert ids(folder) == ["a"]


def test_an_erasure_lets_another_programs_query_finish(store, tmp_path):
    folder = tmp_path / "published"
    add(store, DOCUMENTS, doc_id="a", status="assessed")
    publish_all(store, folder)
    code = """import duckdb, sys, time
catalog = duckdb.connect(sys.argv[1], read_only=True)
print(flush=True), time.sleep(1), print(catalog.sql("SELECT doc_id FROM documents").fetchall())"""
    add(store, DOCUMENTS, doc_id="b", status="assessed")
    publish.write_changes(store, folder)
    with subprocess.Popen([sys.executable, "-c", code, folder / CATALOG], stdout=subprocess.PIPE, text=True) as reader:
        reader.stdout.readline()
        publish.swap(store, folder, erase=True)
        assert (reader.stdout.read(), len(list(folder.glob(".snapshots/documents-*")))) == ("[('a',)]\n", 1)
