from contextlib import closing
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest

from warehouse import migrations
from warehouse.schema.catalog import CATALOG, Catalog
from warehouse.schema.factor import Factor, label
from warehouse.schema.records import InputError
from warehouse.schema.suits.solatium import DEATH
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
    store.rows("INSERT INTO withdrawals (doc_id) VALUES ('a')")
    store.rows("INSERT INTO published_files (table_name, part) VALUES ('documents', 3)")
    store.close()
    step = "ALTER TABLE withdrawals ADD why VARCHAR"
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, step))
    for _ in range(2):
        with closing(Store(store.path, tmp_path, 256)) as later:
            assert (later.rows("SELECT doc_id, why FROM withdrawals"), later.rows("FROM dirty")) == (
                [("a", None)],
                [("documents", 3)],
            )


def test_a_later_format_is_refused(store, tmp_path):
    store.set_counter("format_version", 99)
    store.close()
    with pytest.raises(InputError, match="format 99"):
        Store(store.path, tmp_path, 256)


def test_a_new_factor_needs_no_step_and_an_older_release_refuses_a_new_table(store, tmp_path):
    store.close()
    factor = Factor("helmet", "BOOLEAN", "victim", "before_ruling", label("helmet", "安全帽"), "Whether one was worn.")
    wider = replace(DEATH.items, columns=(*DEATH.items.columns, factor))
    death = replace(DEATH, inputs=(wider,), also_extracted=(replace(wider, name="passengers"),))
    with closing(Store(store.path, tmp_path, 256, Catalog([*CATALOG.suits, death]))) as later:
        assert later.rows("SELECT helmet FROM factors UNION SELECT helmet FROM passengers") == []
    with pytest.raises(InputError, match=r"later release \(passengers\)"):
        Store(store.path, tmp_path, 256)
