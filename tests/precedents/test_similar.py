"""Precedents in a home, as a person asks for them."""

import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from flows import engine
from flows.desk.export import export
from flows.desk.lookup.documents import find_document
from flows.desk.lookup.precedents import stored_precedents
from flows.desk.lookup.publication import publication
from flows.errors import UsageError
from flows.home import Home
from flows.withdrawal import plan_withdrawal
from tests.desk.invented import run
from tests.precedents.invented import CLERK, DEFENDANT, JUDGE, PLAINTIFF, appeal, first_instance
from tests.precedents.test_reading import LENDING
from tests.running import rows, tables, unrelated, using_prefect, write_zip
from warehouse.schema.prices import in_todays_prices
from warehouse.schema.records import InputError
from warehouse.schema.suits.solatium import INJURY

FIRSTS = [
    first_instance(1),
    first_instance(2, "右側鎖骨骨折、膝部擦傷", "300萬", "25萬"),
    first_instance(3, "橈骨骨折", aside=f"證人周望舒見{DEFENDANT}闖越紅\r\n　　燈（a.b）。"),
    first_instance(4, "脛骨骨折、肩部擦傷"),
    first_instance(5, "肩部挫傷"),
    first_instance(5, "頭部外傷併顱內出血", court="TPEV"),
]
IDS = [each["JID"] for each in FIRSTS]
CITATION = "臺灣臺中地方法院112年度中簡字第1號民事判決"


@pytest.fixture(scope="module")
def home(tmp_path_factory, prefect_url):
    """Case 2's appeal comes a night before its first instance, and case 3's a night after."""
    root = tmp_path_factory.mktemp("precedents") / "home"
    write_zip(root / "inbox/1.zip", [appeal(2), FIRSTS[2], unrelated(7)])
    usurious = LENDING.replace("被告借款未还。", "被告于2013年1月5日借款50000元，约定月利率5%，至今未还。")
    usurious = usurious.replace("本金50000元。\n本院", "本金50000元及利息（自2013年1月5日起按月利率5%计算）。\n本院")
    for number, text in {42: usurious, 43: LENDING, 44: usurious.replace("50000", "900000")}.items():
        (root / f"inbox/loan{number}.txt").write_text(text.replace("00042", str(number)), encoding="utf-8")
    with using_prefect(prefect_url):
        engine.nightly(root, workers=1)
        assert rows(root, "SELECT first_instance_case_id, first_instance_doc_id FROM appeals") == [
            ("TCEV,112,中簡,2", None)
        ]
        write_zip(root / "inbox/2.zip", [*FIRSTS[:2], *FIRSTS[3:], appeal(3, ruling="上訴駁回。", reasons="")])
        engine.nightly(root, workers=1)
    return root


def similar(home, *arguments):
    result = run("similar", *arguments, "--format", "json", "--home", home)
    assert result.status == 0
    return [json.loads(line) for line in result.out.splitlines()]


def ids(listed):
    return [row["doc_id"] for row in listed]


def test_the_same_bone_and_part_come_before_the_same_claim(home):
    assert ids(similar(home, IDS[0], "--top", 3)) == IDS[1:4]
    with publication(Home.at(home)) as published:
        [stored] = stored_precedents(published, INJURY, IDS[0]).values()
    assert [each.doc_id for each in stored] == ids(similar(home, IDS[0]))


def test_a_precedent_shows_its_fate_whichever_came_first(home):
    changed, upheld, unknown = similar(home, IDS[0], "--top", 3)
    assert changed.items() >= {"appeal": "changed", "awarded_twd": 250_000, "appeal_awarded_twd": 300_000}.items()
    assert changed.items() >= {"citation": CITATION.replace("第1", "第2"), "judge": JUDGE}.items()
    assert (upheld["appeal"], unknown["appeal"]) == ("upheld", None)
    assert (
        "上訴審改判 300,000 元（臺灣臺中地方法院113年度簡上字第2號民事判決）"
        in run("similar", IDS[0], "--home", home).out
    )
    assert rows(home, "SELECT awarded_today_twd, appeal FROM awards WHERE doc_id = ?", IDS[1]) == [
        (in_todays_prices(250_000, 2024), "changed")
    ]
    by_judge = "SELECT cases, appealed, changed_on_appeal FROM awards_by_judge WHERE court_name LIKE '%臺中%'"
    assert rows(home, by_judge) == [(5, 2, 1)]


def test_a_file_is_compared_without_being_stored(home, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text("傷勢,請求金額\n脛骨骨折,10萬\n", encoding="utf-8")
    assert ids(similar(home, sheet, "--top", 1)) == [IDS[3]]


def test_a_sheet_is_read_as_an_estimate_reads_it(home, tmp_path):
    shutil.copytree(home / "published", tmp_path / "home/published")
    (tmp_path / "home/ljp.toml").write_text('lang = "zh"\n[headers]\n"體況" = "傷勢"', encoding="utf-8")
    (folder := tmp_path / "files").mkdir()
    typed = "案件,姓名,體況,請求金額\n甲案,甲一,左脛骨骨折及肩部擦傷,10萬\n乙案,乙一,肩部挫傷,10\n"
    (folder / "sheet.csv").write_text(typed, encoding="utf-8")
    result = run("similar", folder, "--top", 1, "--home", tmp_path / "home")
    assert result.status == 3 and "未能比對：sheet：第 3 列「請求金額」欄：「10」可能是元或萬元" in result.err
    assert "原告 1（甲案 甲一）：脛骨骨折、肩部擦傷" in result.out and CITATION.replace("第1", "第4") in result.out


@pytest.mark.parametrize(
    ("option", "value", "found"),
    [
        ("--where", f"judge = '{JUDGE}' AND court_name LIKE '%臺北%'", [5]),
        ("--where", "appeal = 'changed' -- only", [1]),
        ("--where", "year < 2020", []),
        ("--words", "闖越紅燈 車禍", [2]),
        ("--words", "(A.B)", [2]),
        ("--words", "闖.紅燈", []),
        ("--words", "');--", []),
    ],
)
def test_narrowing(home, option, value, found):
    assert ids(similar(home, IDS[0], option, value)) == [IDS[number] for number in found]


@pytest.mark.parametrize("condition", ["nonsense >", "no_such_column = 1", "true; SELECT 1", "true) OR (true"])
def test_a_condition_is_one_expression(home, condition):
    with pytest.raises(UsageError, match=r"The columns are .*judge"):
        similar(home, IDS[0], "--where", condition)


@pytest.mark.parametrize("word", ["闖越紅燈", "周望舒"])
def test_only_masked_text_comes_out(home, word):
    [row] = similar(home, IDS[0], "--words", word)
    assert (word in row["passage"]) == (word == "闖越紅燈")
    assert not [name for name in ("周望舒", PLAINTIFF, DEFENDANT) if name in str(row)]


def test_lending_cases_are_near_by_their_points_of_law(home):
    assert ids(similar(home, "(2014) 青民一（民）初字第４２号")) == ["loan44", "loan43"]
    [row] = similar(home, Path(home, "inbox/loan42.txt"), "--words", "900000", "--where", "year = 2014")
    assert row["citation"] == "江南省青河市人民法院（2014）青民一（民）初字第44号民事判决书"
    assert "林远岫" not in str(row)


@pytest.mark.parametrize(
    "typed",
    [
        CITATION,
        "台中地院 １１２ 年度中簡字第 １ 號",
        "（112年度中簡字第1號）",
        "112中簡1",
        "臺中簡易庭一一二年度中簡字第一號",
    ],
)
def test_a_citation_names_a_document(home, typed):
    with publication(Home.at(home)) as published:
        assert find_document(published, typed)["doc_id"] == IDS[0]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("112年度中簡字第5號", f"(?s)several documents.*{IDS[4]}.*{IDS[5]}"),
        ("高雄地院112年度中簡字第1號", "No document"),
        ("智慧財產法院112年度中簡字第1號", "No document"),
    ],
)
def test_a_citation_that_fits_no_one_document_does_nothing(home, typed, message):
    with pytest.raises(InputError, match=message):
        similar(home, typed)
    with pytest.raises(InputError, match=message):
        plan_withdrawal(Home.at(home), [IDS[0], typed])


def test_a_citation_finds_appeals_and_the_screened_out(home):
    with pytest.raises(InputError, match=f"on appeal.*{IDS[1]}"):
        similar(home, "113年度簡上字第2號")
    assert plan_withdrawal(Home.at(home), ["112年度示促字第7號"]) == ([unrelated(7)["JID"]], [])


@pytest.mark.usefixtures("prefect_server")
def test_withdrawing_either_judgment_unlinks_it(home, tmp_path):
    copy = shutil.copytree(home, tmp_path / "home")
    engine.withdraw(["臺中地院112年度中簡字第3號", "113年度簡上字第2號"], copy)
    assert rows(copy, "SELECT doc_id, first_instance_doc_id FROM appeals") == [(appeal(3)["JID"], None)]
    assert rows(copy, "SELECT count(appeal) FROM solatium") == [(0,)]
    assert rows(copy, "SELECT DISTINCT citation, judge FROM documents WHERE status = 'withdrawn'") == [(None, None)]


def test_only_the_judge_is_named_and_not_in_an_anonymous_export(home, tmp_path):
    published = str(tables(home))
    assert JUDGE in published
    assert not [name for name in (CLERK, PLAINTIFF, DEFENDANT, "江汀蘭", "沈听澜", "江春雨") if name in published]
    exported = str([pq.read_table(path).to_pylist() for path in export(tmp_path / "out", home, anonymous=True)])
    assert not [words for words in (JUDGE, "白汀兰", "中簡字", "中簡,", "簡上", "初字", "審酌") if words in exported]
