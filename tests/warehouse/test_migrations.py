from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from warehouse import migrations
from warehouse.schema.records import InputError
from warehouse.store import Store

COLUMNS = "SELECT table_name, column_name, data_type FROM information_schema.columns ORDER BY ALL"


@pytest.mark.parametrize("released", sorted(Path(__file__).parent.glob("formats/*.sql")), ids=lambda path: path.stem)
def test_each_released_format_opens_as_the_present_schema(released, store, tmp_path):
    """If this fails after a change of schema, add a migration. The files in formats/ never change."""
    with duckdb.connect(tmp_path / "old.duckdb") as old:
        old.execute(released.read_text(encoding="utf-8"))
    with closing(Store(tmp_path / "old.duckdb", tmp_path, 256)) as migrated:
        assert migrated.rows(COLUMNS) == store.rows(COLUMNS)


def test_a_step_runs_once_keeps_the_rows_and_has_everything_published_again(store, tmp_path, monkeypatch):
    store.rows("INSERT INTO withdrawals VALUES ('a'); INSERT INTO published_files VALUES ('documents', 3, 'f')")
    store.close()
    step = "ALTER TABLE withdrawals ADD why VARCHAR"
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, step))
    for _ in range(2):
        with closing(Store(store.path, tmp_path, 256)) as later:
            assert (later.rows("FROM withdrawals"), later.rows("FROM dirty")) == ([("a", None)], [("documents", 3)])


def test_a_later_format_is_refused(store, tmp_path):
    store.set_counter("format_version", 99)
    store.close()
    with pytest.raises(InputError, match="format 99"):
        Store(store.path, tmp_path, 256)
