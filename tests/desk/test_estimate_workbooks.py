"""An insurer's own workbook in, and ours out."""

import json
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from flows.desk.estimate import estimate
from flows.errors import UsageError
from tests.desk.invented import FAMILIES, run
from warehouse.schema.records import InputError

THEIRS = [
    ["賠案", "傷況", "體傷醫療(仟元)", "體傷醫材", "精神賠償", "請求金額"],
    ["C1", "左脛骨骨折", 120, 8000, "50萬", "99萬"],
]
MAPPING = {
    "賠案": "case",
    "傷況": "傷勢",
    "體傷醫療(仟元)": "medical_claimed_twd",
    "體傷醫材": "醫療費",
    "精神賠償": "claimed_twd",
    "請求金額": "",
}
LINES = "\n".join(f'"{theirs}" = "{ours}"' for theirs, ours in MAPPING.items())


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    return "book.xlsx"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ljp-home/ljp.toml", f"[headers]\n{LINES}"),
        ("map.toml", LINES),
        ("map.csv", "\n".join(map(",".join, MAPPING.items()))),
    ],
)
def test_headers_are_mapped_with_their_units(name, content):
    Path("ljp-home").mkdir()
    Path(name).write_text(content, encoding="utf-8")
    options = () if "home" in name else ("--headers", name)
    row = json.loads(run("estimate", save(a=THEIRS), "--format", "json", *options).out)
    assert (row["賠案"], row["account_other_heads_twd"], row["basis"]) == ("C1", 128_000, "with_claim")
    assert row["high_twd"] <= 500_000


def test_unknown_headers_get_suggestions_and_a_wrong_mapping_is_named():
    with pytest.raises(InputError, match='"精神賠償" = "claimed_twd"'):
        estimate(save(a=THEIRS))
    with pytest.raises(UsageError, match="Perhaps medical_claimed_twd"):
        estimate("book.xlsx", headers={"體傷醫材": "medicl_claimed_twd"})


def test_the_worksheet_is_found_or_chosen():
    def claims(sum_twd):
        return [["關係", "請求慰撫金"], ["配偶", sum_twd]]

    def claimed(result):
        return [each.account["solatium_claimed_twd"] for each in result.plaintiffs]

    cover = [["部門", "理賠部"], ["期間", "第一季"]]
    alone = estimate(save(封面=cover, 一月=claims(2_000_000)))
    assert (claimed(alone), alone.problems) == ([2_000_000], [])
    save(封面=cover, 一月=claims(2_000_000), 二月=claims(3_000_000))
    assert "--sheet" in estimate("book.xlsx").problems[0]
    assert claimed(estimate("book.xlsx", worksheets=["二月"])) == [3_000_000]
    assert claimed(estimate("book.xlsx", worksheets=["2", "3"])) == [2_000_000, 3_000_000]
    with pytest.raises(UsageError, match="封面, 一月, 二月"):
        estimate("book.xlsx", worksheets=["三月"])


def test_every_bad_cell_is_named_and_the_other_cases_are_estimated():
    rows = [["甲", "配偶", "200", "7:3"], ["甲", "長子", "200萬"], ["乙", "母親", "200萬"], ["丙", "鄰居", "200萬"]]
    result = run("estimate", save(a=[["案件", "關係", "請求慰撫金", "被害人過失"], *rows]), "--format", "json")
    [row] = map(json.loads, result.out.splitlines())
    assert (result.status, row["案件"], row["total_is_partial"]) == (3, "乙", True)
    assert all(cell in result.err for cell in ("'200'", "'7:3'", "'鄰居'"))
    assert "總計僅為部分" in run("estimate", "book.xlsx").out


@pytest.mark.parametrize(
    ("lang", "rows", "title"), [("zh", "原告明細", "預估慰撫金"), ("en", "Plaintiffs", "predicted_twd")]
)
def test_our_workbook_has_typed_cells_no_formula_and_can_be_estimated_again(lang, rows, title):
    Path("families.csv").write_text(FAMILIES.replace("孫大有案", "=SUM(A1)"), encoding="utf-8")
    run("estimate", "families.csv", "--out", "out.xlsx", "--lang", lang)
    book, first = openpyxl.load_workbook("out.xlsx"), estimate("families.csv")
    header, *body = book[rows].values
    spouse, son, _ = (dict(zip(header, row, strict=True)) for row in body)
    assert (spouse[title], spouse["死者年齡"]) == (first.plaintiffs[0].solatium.predicted, 68)
    assert (spouse["備註"], son["備註"], son["請求金額"]) == ("=1+1", "007", 2_000_000)
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    assert any(first.total.left_to_pay.expected in row for row in book.worksheets[0].values)
    again = estimate("out.xlsx")
    assert (again.total.left_to_pay, again.problems) == (first.total.left_to_pay, [])


def test_dates_in_cells_give_the_age_and_the_vehicle_s_months():
    header = ["事故日期", "出生日期", "勞減比例", "月薪", "零件費", "車種", "出廠年月"]
    row = [datetime(2024, 3, 1), "49/3/1", "10%", 50_000, 10_000, "普通重型機車", "111年9月"]
    [plaintiff] = estimate(save(a=[header, row])).plaintiffs
    assert [(each.head, each.amount) for each in plaintiff.workings] == [("lost_capacity", 60_000), ("property", 3396)]
