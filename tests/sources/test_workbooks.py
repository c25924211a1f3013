"""A workbook is read as Excel shows it."""

import io

import openpyxl
import pytest

from extractors.sheets.sheet import extract_sheet
from tests.sources.samples import FILES, MAINLAND_TEXT, refusals
from warehouse.sources import read
from warehouse.sources.number_formats import with_unit
from warehouse.sources.tables import read_rows


def estimated(name):
    (document,) = read(FILES / name)
    return extract_sheet(document)


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (3, '0"成"', "3成"),
        (0.01, "0.0%", "1%"),
        (0.5, '0.0"%"', "0.5%"),
        (200, r"#,##0\萬\元_);[Red]\(#,##0\)", "200萬元"),
        (2_000_000, "#,##0,", "2000000元"),
        (2_000_000, r'0\.0,"萬"', "2000000元"),
        (2_000_000, '0"."0000"萬"', "2000000元"),
        (1234.5, '_-"NT$"* #,##0_-;-"NT$"* #,##0_-', "1234.5"),
        (68, "General", "68"),
    ],
)
def test_number_formats(number, number_format, text):
    assert with_unit(number, number_format) == text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a-errors.xlsx", "row 2, column '被害人過失比例': '#REF!' is an Excel error"),
        ("a-uncomputed-formula.xlsx", "row 2, column '已領強制險': '=1500000/3' is a formula with no stored value"),
    ],
)
def test_a_cell_without_a_value_is_named(name, cause):
    assert estimated(name).details.reason.startswith(cause)


@pytest.mark.parametrize(("name", "plaintiffs"), [("a-format-cheng.xlsx", 3), ("a-big5-sheet.csv", 1)])
def test_the_share_of_fault(name, plaintiffs):
    assert [row["victim_fault_percent"] for row in estimated(name).rows["factors"]] == [30] * plaintiffs


def test_a_hidden_row_is_passed_over_with_a_note():
    extraction = estimated("a-hidden-row.xlsx")
    assert len(extraction.rows["factors"]) == 2
    assert extraction.line()["notes"] == ["Row 4 is passed over: it is hidden."]


def test_the_binary_format():
    assert list(read_rows(FILES / "old.xls"))[1:] == [(2, ["配偶", "3成"]), (4, ["長女", "#REF!"])]


def test_a_judgment_is_refused_only_for_an_error_in_a_field_that_it_needs(items):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["案号", "全文", "备注"], ["1号", MAINLAND_TEXT, "#N/A"], ["2号", "=B2"]):
        workbook.active.append(row)
    workbook.active.row_dimensions[2].hidden = True
    workbook.save(file)
    document, refusal = items("a.xlsx", file.getvalue())
    assert (document.text, list(refusals([refusal]))) == (MAINLAND_TEXT, ["Sheet row 3"])
