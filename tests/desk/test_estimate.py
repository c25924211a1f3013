import csv
import json
import re
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest

from flows.desk.estimate import estimate
from flows.desk.estimate_text import describe
from flows.errors import UsageError
from ljp_engine.damages.payable import Account
from tests.desk.invented import COMPLAINT, FAMILIES, run
from tests.running import rows
from warehouse.schema.records import InputError


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("families.csv").write_text(FAMILIES, encoding="utf-8")
    return tmp_path


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_fault_reduces_every_head_and_insurance_comes_off_them_together():
    account = Account.of({"funeral_claimed_twd": 400_000, "victim_fault_percent": 30, "insurance_received_twd": 10**6})
    assert account.left_to_pay(1_600_000) == 400_000
    assert account.left_to_pay(500_000) == 0


def test_a_sheet_is_estimated_with_no_home_and_keeps_the_user_s_columns(here):
    result = run("estimate", "families.csv", "--out", "out.csv")
    spouse, son, mother = read_csv("out.csv")
    assert (result.status, "錢小寶" in result.out, "no comparables" in result.err) == (0, True, True)
    assert not (here / "ljp-home").exists()
    assert (spouse["請求金額"], spouse["備註"], son["備註"]) == ("250萬", "'=1+1", "007")
    assert (son["plaintiffs"], son["total_claimed_twd"], mother["plaintiffs"]) == ("2", "4500000", "1")
    predicted = [int(row["predicted_twd"]) for row in (spouse, son, mother)]
    assert int(spouse["left_to_pay_twd"]) == pytest.approx((predicted[0] + 400_000) * 0.7 - 1_000_000, abs=1)
    assert (son["left_to_pay_twd"], son["case_left_to_pay_twd"]) == ("0", spouse["left_to_pay_twd"])
    assert (int(son["case_predicted_twd"]), int(son["total_predicted_twd"])) == (sum(predicted[:2]), sum(predicted))


def test_a_workbook_with_a_title_merged_cells_and_percentages(here):
    book = openpyxl.Workbook()
    rows = [
        ["估算表"],
        [],
        ["案件", "關係", "請求金額（萬元）", "與有過失"],
        ["甲", "配偶", 250, 0.3],
        [None, "長子", 200],
    ]
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("A4:A5")
    book.active["D4"].number_format = "0%"
    book.save("book.xlsx")
    read = [
        (each.factors["total_claimed_twd"], each.account.fault_percent) for each in estimate("book.xlsx").plaintiffs
    ]
    assert read == [(4_500_000, 30)] * 2


def test_an_estimate_s_file_can_be_estimated_again(here):
    run("estimate", "families.csv", "--out", "once.csv")
    run("estimate", "once.csv", "--out", "twice.csv")
    run("estimate", "families.csv", "--out", "once.parquet")
    assert read_csv("twice.csv") == read_csv("once.csv")
    assert pq.read_table("once.parquet")["備註"].to_pylist() == ["=1+1", "007", None]


def test_the_range_of_a_whole_sheet_is_far_narrower_than_the_sum_of_bounds(here):
    Path("book.csv").write_text("case,relation,claimed_twd\n" + "".join(f"{n},son,3000000\n" for n in range(200)))
    result = estimate("book.csv")
    assert "150 more" in describe(result)
    predicted, low, high = result.total.solatium
    assert low <= predicted <= high
    assert high - low < sum(each.solatium.high - each.solatium.low for each in result.plaintiffs) / 2


def test_an_estimate_is_what_the_nightly_run_stores(home):
    result = estimate(home / "inbox/families.csv", home)
    stored = rows(
        home, "SELECT predicted_twd, low_twd, high_twd FROM solatium WHERE doc_id = 'families' ORDER BY plaintiff_no"
    )
    nearest = rows(
        home, "SELECT comparable_doc_id FROM comparables WHERE doc_id = 'families' ORDER BY plaintiff_no, rank"
    )
    assert [each.solatium for each in result.plaintiffs] == stored
    assert [(row["doc_id"],) for each in result.plaintiffs for row in each.comparables] == nearest != []


def test_a_complaint_with_a_share_of_fault(here):
    Path("起訴狀.txt").write_text(COMPLAINT, encoding="utf-8")
    spouse, son = map(json.loads, run("estimate", "起訴狀.txt", "--fault", "二成", "--format", "json").out.splitlines())
    assert (spouse["name"], spouse["claimed_twd"], son["relation"]) == ("錢多多", 2_500_000, "child")
    assert son["left_to_pay_twd"] == round(son["predicted_twd"] * 0.8)


def test_a_mainland_hearing(home, here):
    result = run("estimate", home / "inbox/hearing.txt", "--out", "claims.csv")
    claims = read_csv("claims.csv")
    assert [claim["kind"] for claim in claims] == ["principal", "interest", "guarantee"]
    assert sum(float(claims[0][f"p_{name}"]) for name in ("reject", "partial", "support")) == pytest.approx(1)
    assert "trained on no hearing" in result.out


@pytest.mark.parametrize("options", [(), ("--chinese",), ("--injury",), ("--injury", "--chinese")])
def test_every_column_of_a_template_is_read(here, options):
    run("estimate", "--template", "blank.csv", *options)
    with Path("blank.csv").open("a", encoding="utf-8") as file:
        file.write(f"a,b,{'腦震盪' if '--injury' in options else '配偶'},50萬\n")
    result = estimate("blank.csv")
    assert [each.harm for each in result.plaintiffs] == ["injury" if "--injury" in options else "death"]
    assert not any("no factors" in note for note in result.notes)


def test_the_manual_s_sheet(here):
    manual = (Path(__file__).parents[2] / "docs/estimates.md").read_text(encoding="utf-8")
    Path("manual.csv").write_text(re.search("```csv\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    assert [each.account.fault_percent for each in estimate("manual.csv").plaintiffs] == [30, 30, 0]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--template", "families.csv"),
        ("families.csv", "--out", "families.csv"),
        ("families.csv", "--out", "a.xlsx"),
        (),
    ],
)
def test_wrong_usage_leaves_the_user_s_file_alone(here, arguments):
    with pytest.raises(UsageError):
        run("estimate", *arguments)
    assert Path("families.csv").read_text(encoding="utf-8") == FAMILIES


def test_a_bad_file_is_named_and_the_rest_is_estimated(here):
    Path("bad.csv").write_text("relation,claimed_twd\nfriend,200萬\n", encoding="utf-8")
    result = run("estimate", "families.csv", "bad.csv")
    assert (result.status, "錢小寶" in result.out, "'friend'" in result.err) == (3, True, True)
    with pytest.raises(InputError, match="row 2, column 'relation': 'friend'"):
        estimate("bad.csv")
