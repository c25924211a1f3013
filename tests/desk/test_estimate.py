import csv
import json
import pickle
import re
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest

from extractors.language import translated
from flows.desk.estimate import estimate
from flows.desk.estimate_table import write
from flows.desk.estimate_text import describe
from flows.errors import UsageError
from tests.desk.invented import COMPLAINT, FAMILIES, run
from tests.running import judgment, rows
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import CLAIM_PREDICTIONS


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("families.csv").write_text(FAMILIES, encoding="utf-8")
    return tmp_path


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_sheet_is_estimated_with_no_home_and_keeps_the_user_s_columns(here):
    result = run("estimate", "families.csv", "--out", "out.csv")
    spouse, son, mother = read_csv("out.csv")
    assert (result.status, "錢小寶" in result.out, "no comparables" in result.err) == (0, True, True)
    assert not (here / "ljp-home").exists()
    assert (spouse["請求金額"], spouse["備註"], son["備註"]) == ("250萬", "'=1+1", "007")
    assert (son["plaintiffs"], son["total_claimed_twd"], mother["plaintiffs"]) == ("2", "4500000", "1")
    predicted = [int(row["predicted_twd"]) for row in (spouse, son, mother)]
    heads = int(spouse["funeral_predicted_twd"]) + int(spouse["solatium_predicted_twd"])
    assert int(spouse["left_to_pay_twd"]) == pytest.approx(heads * 0.7 - int(spouse["account_received_twd"]), abs=1)
    assert int(spouse["left_to_pay_at_0_twd"]) > int(spouse["left_to_pay_at_30_twd"]) == int(spouse["left_to_pay_twd"])
    assert (son["left_to_pay_twd"], son["account_fault_percent"], mother["fault_given"]) == ("0", "30.0", "false")
    assert int(son["total_left_to_pay_expected_twd"]) == sum(
        int(row["left_to_pay_expected_twd"]) for row in (spouse, son, mother)
    )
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
        (each.stated["total_claimed_twd"], each.account["victim_fault_percent"])
        for each in estimate("book.xlsx").plaintiffs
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
    orders = rows(
        home,
        "SELECT predicted_twd, expected_twd, low_twd, high_twd FROM account_predictions WHERE doc_id = 'families' "
        "ORDER BY plaintiff_no",
    )
    assert result.plaintiffs[2].left_to_pay == orders[2]  # the others type a share of fault
    assert [each.solatium for each in result.plaintiffs] == stored
    assert [(row.doc_id,) for each in result.plaintiffs for row in each.solatia[0].comparables] == nearest != []


def test_a_page_is_written(here):
    run("estimate", "families.csv", "--out", "page.html")
    likely = estimate("families.csv").plaintiffs[0].left_to_pay.predicted
    assert f"{likely:,}" in Path("page.html").read_text(encoding="utf-8")


def test_a_complaint_with_a_share_of_fault(here):
    Path("起訴狀.txt").write_text(COMPLAINT, encoding="utf-8")
    spouse, son = map(json.loads, run("estimate", "起訴狀.txt", "--fault", "二成", "--format", "json").out.splitlines())
    assert (spouse["name"], spouse["claimed_twd"], son["relation"]) == ("錢多多", 2_500_000, "child")
    assert son["left_to_pay_twd"] == round(son["solatium_predicted_twd"] * 0.8 - son["account_received_twd"])


def test_a_mainland_hearing(home, here):
    result = run("estimate", home / "inbox/hearing.txt", "--out", "claims.csv", "--lang", "en")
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
    assert [each.account["victim_fault_percent"] for each in estimate("manual.csv").plaintiffs] == [30, 30, 0]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--template", "families.csv"),
        ("families.csv", "--out", "families.csv"),
        ("families.csv", "--out", "a.docx"),
        (),
    ],
)
def test_wrong_usage_leaves_the_user_s_file_alone(here, arguments):
    with pytest.raises(UsageError):
        run("estimate", *arguments)
    assert Path("families.csv").read_text(encoding="utf-8") == FAMILIES


def test_a_bad_file_is_named_and_the_rest_is_estimated(here):
    Path("bad.csv").write_text("relation,claimed_twd\nneighbour,200萬\n", encoding="utf-8")
    result = run("estimate", "families.csv", "bad.csv")
    assert (result.status, "錢小寶" in result.out, "'neighbour'" in result.err) == (3, True, True)
    with pytest.raises(InputError, match="row 2, column 'relation': 'neighbour'"):
        estimate("bad.csv")


def typed(*lines, **options):
    Path("typed.csv").write_text("\n".join(lines), encoding="utf-8")
    return estimate("typed.csv", **options)


def test_a_row_needs_no_solatium(here):
    result = typed(
        "案件,傷勢,請求慰撫金,醫療費,車損,聲明金額",
        "a,骨折,0,10萬,,",
        "b,骨折,,10萬,,10萬",
        "c,,,,5萬,",
        "d,骨折,,10萬,,",
    )
    assert [each.solatium.predicted > 0 for each in result.plaintiffs] == [False, False, False, True]
    assert all(0 < each.left_to_pay.predicted <= 100_000 for each in result.plaintiffs[:3])
    assert [each.harm for each in result.plaintiffs] == ["injury", "injury", "property", "injury"]


def test_age_wage_and_percentage_give_the_head_with_its_working(here):
    result = typed("傷勢,原告年齡,月收入,勞減比例", "左脛骨骨折,35,50000,10%")
    [head] = (head for head in result.plaintiffs[0].heads if head.by_formula)
    assert (head.name, head.claimed) == ("lost_capacity", 1_117_759)
    assert "60,000 × 18.62931362（30 年之霍夫曼累計係數）＝ 1,117,759 元" in describe(result)


def test_a_policy_limit_caps_what_is_covered_and_not_the_order(here):
    total = typed("案件,關係,請求慰撫金,強制險,保額", "a,配偶,300萬,0,50萬", "a,長子,300萬,0,").total
    assert total.covered.expected < total.covered.high == 500_000 < total.left_to_pay.predicted


def test_a_relative_with_no_right_gets_nothing_and_the_reason(here):
    result = typed("case,relation,claimed_twd", "a,brother,2000000", "b,mother,2000000")
    brother, mother = result.plaintiffs
    assert (brother.solatium, brother.left_to_pay, result.total.solatium.predicted) == (
        (0, 0, 0),
        (0, 0, 0, 0),
        mother.solatium.predicted,
    )
    assert "art. 194" in describe(result)


def test_an_unclear_diagnosis_is_flagged_and_a_death_asks_for_a_relation(here):
    diagnoses = ("左脛骨骨折", "詳如附件", "顱內出血，送醫不治死亡")
    result = typed("案件,傷勢", *(f"{number},{each}" for number, each in enumerate(diagnoses)))
    _, unclear = result.plaintiffs
    assert unclear.solatia[0].prediction["out_of_range"]
    assert "`relation`" in result.problems[0]


def test_what_a_complaint_leaves_over_is_shown_and_its_file_gives_the_same_order(here):
    Path("起訴狀.txt").write_text(COMPLAINT.replace("290萬", "320萬"), encoding="utf-8")
    assert "300,000 元未列項目" in run("estimate", "起訴狀.txt", "--out", "read.csv").out
    first, again = (estimate(name).plaintiffs[0] for name in ("起訴狀.txt", "read.csv"))
    assert [head[:2] for head in first.heads] == [head[:2] for head in again.heads]
    assert sum(head.claimed for head in first.heads) == 3_200_000


def test_what_is_read_from_an_injury_s_complaint_can_be_estimated_again(here):
    injured = COMPLAINT.replace("林美麗傷重不治死亡，死亡時年68歲", "原告錢多多受有左脛骨骨折之傷害").replace(
        "194", "195"
    )
    Path("起訴狀.txt").write_text(injured.replace("殯葬費", "醫療費"), encoding="utf-8")
    run("estimate", "起訴狀.txt", "--out", "read.csv")
    again = estimate("read.csv")
    assert (again.problems, again.plaintiffs[0].stated["fracture"]) == ([], True)


def test_the_language_follows_the_input_unless_it_is_chosen(here):
    assert "預估判賠" in run("estimate", "families.csv").out
    assert "likely order" in run("estimate", "families.csv", "--lang", "en").out
    assert "likely order" in describe(typed("relation,claimed_twd", "配偶,200萬"))
    Path("ljp-home").mkdir()
    Path("ljp-home/ljp.toml").write_text('lang = "zh"')
    assert "預估判賠" in describe(estimate("typed.csv"))


def test_a_copy_or_a_second_judgment_is_not_reserved_for_twice(here):
    text = judgment(1)["JFULL"]
    files = {"a.txt": COMPLAINT, "b.txt": COMPLAINT.replace("\n", "\n\n"), "c.txt": text, "copy.csv": FAMILIES}
    for name, content in (files | {"d.txt": text.replace("68歲", "69歲")}).items():
        Path(name).write_text(content, encoding="utf-8")
    once, twice = estimate(["a.txt", "c.txt", "families.csv"]), estimate(["families.csv", *files, "d.txt"])
    assert twice.total.left_to_pay.expected == pytest.approx(once.total.left_to_pay.expected, abs=5)
    assert len([note for note in twice.notes if "is a copy of" in note]) == 2
    assert twice.problems == ["d: it is of the same case as c: estimate it by itself"]


def test_messages_are_in_chinese_where_it_is_chosen(here):
    rows = ["案件,關係,請求金額,年齡,備註", "a,配偶,200萬,50,", ",長子,200萬,,", "b,父\x1b子,200,,", "合計,,,,"]
    Path("a.csv").write_text("\n".join(rows), encoding="utf-8")
    Path("b.csv").write_text("過失比例,關係,請求金額\n30%,配偶,200萬", encoding="utf-8")
    english, chinese = (run("estimate", "a.csv", "b.csv", *more).err for more in ([], ["--lang", "zh"]))
    assert "Not estimated: a: row 4, column '請求金額': '200' could be dollars or 萬" in english
    assert "未能估算：a：第 4 列「請求金額」欄：「200」可能是元或萬元" in chinese and "\x1b" not in chinese
    assert len(chinese.splitlines()) == len(english.splitlines()) >= 8
    assert not any(line[0].isascii() for line in chinese.splitlines())
    assert not [word for word in ("row", "column", "type") if word in chinese]
    with pytest.raises(InputError, match="沒有可估算之案件。b：第 1 列：「過失比例」欄無法判斷"):
        run("estimate", "b.csv", "--lang", "zh")
    result = estimate("a.csv")
    write(result, "a.xlsx")
    assert any("略過第 5 列" in row[1] for row in openpyxl.load_workbook("a.xlsx")["說明"].values)
    copied = pickle.loads(pickle.dumps(result.problems))
    assert [translated(each, "zh-Hant") for each in copied] == [translated(each, "zh-Hant") for each in result.problems]


UNDATED = """民事起诉状
原告：闵秋白，女，1990年5月6日生，汉族。
被告：邰南星，男，1988年2月1日生，汉族。
诉讼请求：
一、判令被告邰南星偿还借款本金100000元；
二、判令被告支付利息（以100000元为基数，按年利率24%自2019年3月1日起计算至实际清偿之日止）。
事实与理由：
2019年3月1日，被告向原告借款100000元，出具借条，约定月利率2%，于2019年9月1日归还。到期后被告至今未还。
此致
青河市西山区人民法院
具状人：闵秋白
年  月  日
"""


def test_an_undated_draft_is_judged_as_filed_on_the_day_given(here):
    Path("draft.txt").write_text(UNDATED, encoding="utf-8")
    _, early = map(json.loads, run("estimate", "draft.txt", "--on", "2020-03-01", "--format", "json").out.splitlines())
    assert (early["principal_due_cny"], early["interest_due_cny"]) == (100_000, round(24_000 * 366 / 365))
    assert set(CLAIM_PREDICTIONS.names) < set(early)
    late = run("estimate", "draft.txt", "--on", "2040/1/1", "--out", "late.xlsx").out
    assert (
        late.index("截至2040年1月1日应还") < late.index("LPR表截至") < late.index("应予调减") < late.index("本息计算表")
    )
    assert openpyxl.load_workbook("late.xlsx").sheetnames == ["摘要", "诉讼请求", "本息计算表"]
    with pytest.raises(UsageError, match="two ways"):
        run("estimate", "draft.txt", "--on", "01/02/2027")


def test_a_catastrophic_diagnosis_alone_is_priced_as_such(here):
    *grave, fracture = typed("案件,傷勢", "a,植物人狀態", "b,雙眼失明", "c,左脛骨骨折").plaintiffs
    assert all(each.left_to_pay.predicted > 3 * fracture.left_to_pay.predicted for each in grave)
