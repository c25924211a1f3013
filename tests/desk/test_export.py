import re

import duckdb
import pytest

from flows.desk.export import export
from flows.errors import UsageError
from tests.desk.invented import NAMES
from tests.running import rows, tables
from warehouse.schema.catalog import PUBLISHED


def test_nothing_published_holds_a_name_from_a_sheet_or_complaint(home):
    published = str(tables(home))
    assert [name for name in NAMES if name in published] == []


def test_a_plain_export_holds_every_table(home, tmp_path):
    assert {path.stem for path in export(tmp_path, home)} == set(PUBLISHED)
    assert duckdb.sql(f"FROM '{tmp_path}/factors.parquet'").fetchall() == rows(home, "FROM factors")


def test_an_anonymous_export_holds_no_id_quote_or_date(home, tmp_path):
    paths = export(tmp_path, home, anonymous=True, file_format="csv")
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert not re.findall("示訴|民初|families|inbox|萬元|归还借款|2024-02-15|[0-9a-f]{32}", text)
    assert "1800000" in text


def test_anonymous_rows_still_join_through_numbers_that_do_not_follow_the_ids(home, tmp_path):
    export(tmp_path, home, anonymous=True)
    joined = duckdb.sql(
        f"""SELECT count(*) FROM '{tmp_path}/comparables.parquet' c JOIN '{tmp_path}/factors.parquet' f
            ON (f.doc_no, f.plaintiff_no, f.case_no) = (comparable_doc_no, comparable_plaintiff_no, comparable_case_no)
            WHERE awarded_twd = comparable_awarded_twd"""
    )
    assert joined.fetchall() == rows(home, "SELECT count(*) FROM comparables")
    claims = duckdb.sql(f"SELECT claimed_twd FROM '{tmp_path}/factors.parquet'").fetchall()
    in_order = rows(home, "SELECT claimed_twd FROM factors ORDER BY doc_id, plaintiff_no")
    assert claims != in_order
    assert sorted(claims) == sorted(in_order)


def test_an_export_never_mixes_with_other_files(home, tmp_path):
    (tmp_path / "older.csv").touch()
    for out in (tmp_path, home / "published/export"):
        with pytest.raises(UsageError):
            export(out, home, anonymous=True)
