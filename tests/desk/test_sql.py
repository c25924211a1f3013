import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from rich.cells import cell_len

from tests.desk.invented import run
from tests.running import rows
from warehouse.schema.catalog import PUBLISHED
from warehouse.views import VIEWS

MANUAL = (Path(__file__).parents[2] / "docs/sql.md").read_text(encoding="utf-8")


@pytest.fixture
def sql(tmp_path):
    return lambda *arguments: run("sql", *arguments, "--home", tmp_path)


def test_with_no_query_the_tables_and_views_are_listed(sql):
    result = sql("--format", "json")
    assert [json.loads(line)["name"] for line in result.out.splitlines()] == [*PUBLISHED, *(v.name for v in VIEWS)]
    assert "Nothing is published" in result.err


def test_a_table_aligns_chinese_and_spells_out_control_characters(sql):
    lines = sql(
        "-- a comment\nFROM (VALUES ('臺中地院', 1), ('x' || chr(27) || chr(10), 200)) t(法院, n)"
    ).out.splitlines()
    assert len({cell_len(line) for line in lines}) == 1
    assert lines[3].startswith(r"x\x1b\n")


def test_csv_is_safe_in_a_spreadsheet(sql):
    out = sql("SELECT '=1+1' AS \"@a\", ' -cmd', -5, '-5', '中文', NULL, 'a' || chr(13) || '=b'", "--format", "csv").out
    header, row = csv.reader(io.StringIO(out.removeprefix("\ufeff"), newline=""))
    assert (out[0], header[0]) == ("\ufeff", "'@a")
    assert row == ["'=1+1", "' -cmd", "-5", "-5", "中文", "", "a\r=b"]


def test_json_keeps_every_value(sql):
    out = sql("SELECT 1.5 AS a, '=中' AS a, (2 ** 70)::HUGEINT AS b, DATE '2024-01-02' AS c", "--format", "json").out
    assert json.loads(out) == {"a": 1.5, "a_1": "=中", "b": 2**70, "c": "2024-01-02"}


@pytest.mark.parametrize(("output", "heading_lines"), [("table", 2), ("csv", 1), ("json", 0)])
@pytest.mark.parametrize("count", [0, 5000])
def test_no_row_is_lost(sql, output, heading_lines, count):
    assert len(sql(f"FROM range({count})", "--format", output).out.splitlines()) == count + heading_lines


def test_it_imports_nothing_heavy(home):
    code = "import sys, flows.cli as c; c.app(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", code, "sql", "FROM awards_by_year", "--home", home], text=True)
    assert "median_twd" in out
    assert not set(out.split()) & {"pandas", "numpy", "pyarrow", "prefect"}


def test_awards_by_relation_hold_the_invented_awards(home):
    assert rows(home, "SELECT plaintiffs, median_twd FROM awards_by_relation WHERE relation = 'parent'") == rows(
        home, "SELECT count(*), median(awarded_twd) FROM factors WHERE relation = 'parent' AND status = 'assessed'"
    )


def test_views_leave_out_what_was_trained_on_flagged_or_decided():
    connection = duckdb.connect()
    stored = {
        "factors": [
            {"doc_id": name, "plaintiff_no": 1, "status": "assessed", "awarded_twd": award, "review": review}
            for name, award, review in (("near", 11, None), ("far", 1, None), ("seen", 99, None), ("odd", 99, "why"))
        ],
        "damages_predictions": [
            {"doc_id": name, "plaintiff_no": 1, "predicted_twd": 10, "in_training": name == "seen"}
            for name in ("near", "far", "seen", "odd")
        ],
        "cases": [{"doc_id": status, "status": status} for status in ("open", "decided")],
        "claims": [{"doc_id": doc_id, "claim_no": number} for doc_id in ("open", "decided") for number in (1, 2)],
        "claim_predictions": [
            {"doc_id": doc_id, "claim_no": n, "p_support": n / 3} for doc_id in ("open", "decided") for n in (1, 2)
        ],
    }
    for name, table in PUBLISHED.items():
        connection.register(name, table.from_rows(stored.get(name, ())))
    for view in VIEWS:
        connection.execute(f"CREATE VIEW {view.name} AS {view.sql}")
    assert connection.sql("SELECT doc_id FROM largest_surprises").fetchall() == [("far",), ("near",)]
    assert connection.sql("SELECT doc_id, claim_no FROM claims_at_risk").fetchall() == [("open", 1)]
    assert connection.sql("SELECT doc_id, reason FROM rows_to_review").fetchall() == [("odd", "why")]


@pytest.mark.parametrize("recipe", re.findall("```sql\n(.*?)```", MANUAL, re.DOTALL), ids=lambda sql: sql[:30])
def test_each_recipe_of_the_manual_gives_rows(home, recipe):
    assert rows(home, recipe)


def test_the_manual_s_way_in_from_duckdb_and_pandas(home, monkeypatch):
    pytest.importorskip("pandas")
    monkeypatch.chdir(home.parent)
    names = {}
    exec(re.search("```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    assert [(len(names["both"]), len(names["awards"]))] == rows(
        home, "SELECT count(*), count(awarded_twd) FROM factors"
    )
    assert all(f"`{view.name}`" in MANUAL for view in VIEWS)
