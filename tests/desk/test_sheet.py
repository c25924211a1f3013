import pytest

from tests.desk.invented import sheet
from warehouse.schema.records import InputError


def column(extraction, name, table="factors"):
    return [row[name] for row in extraction.rows[table]]


def test_rows_are_grouped_by_case_wherever_they_stand():
    read = sheet(
        "case|relation|claimed_twd|victim_age|awarded_twd",
        "錢案|spouse|300萬|68|100萬",
        "孫案|mother|100萬|22|",
        "錢案|son|200萬||",
    )
    assert column(read, "case_id") == ["sheet#1", "sheet#2", "sheet#1"]
    assert column(read, "plaintiffs") == [2, 1, 2]
    assert column(read, "total_claimed_twd") == [5_000_000, 1_000_000, 5_000_000]
    assert column(read, "victim_age") == [68, 22, 68]
    assert column(read, "awarded_twd") == [None] * 3
    assert column(read, "status") == ["open"] * 3
    assert "錢" not in str(read.rows)


def test_a_dressed_up_chinese_sheet_gives_the_plain_one_s_rows():
    plain = sheet("case|relation|claimed_twd|victim_fault_percent", "a|spouse|3000000|30", "a|child|2000000|30")
    dressed = sheet(
        "慰撫金估算表（單位：萬元）",
        "案件|關係|請求金額|被告過失比例",
        "甲|妻|300|70%",
        "|長女|200",
        "合計||500|",
        "註：僅供內部參考",
    )
    assert dressed.rows == plain.rows
    assert len(dressed.line()["notes"]) == 3


def test_with_no_case_column_the_rows_are_one_family_only_if_they_can_be():
    assert column(sheet("關係|被害人年齡", "妻|68", "子|"), "plaintiffs") == [2, 2]
    assert column(sheet("關係|被害人年齡", "妻|68", "子|50"), "plaintiffs") == [1, 1]
    assert column(sheet("關係|被害人年齡", "妻|68", "妻|68"), "plaintiffs") == [1, 1]


def test_the_paper_s_columns_stand_for_relatives_who_are_not_listed():
    [row] = sheet("plaintiffs|spouse_level|total_claimed_twd|claimed_twd|victim_age", "3|3|600萬|200萬|80").rows[
        "factors"
    ]
    assert (row["relation"], row["spouse_level"], row["plaintiffs"]) == ("spouse", 3, 3)
    assert (row["total_claimed_twd"], row["child_plaintiffs"]) == (6_000_000, None)


def test_typed_counts_give_way_to_the_rows_of_a_family():
    read = sheet("case|relation|plaintiffs", "a|son|5", "a|son|5")
    assert column(read, "plaintiffs") == [2, 2]
    assert "differs from what was typed" in read.line()["notes"][0]


def test_deaths_and_injuries_share_a_sheet():
    read = sheet("案件|關係|傷勢|酒駕|腦震盪", "a|配偶||是|", "a||左脛骨骨折||有")
    [injured] = read.rows["injury_factors"]
    assert column(read, "plaintiffs") == [1]
    assert (injured["plaintiff_no"], injured["relative_claim"], injured["drunk_driving"]) == (2, False, True)
    assert (injured["fracture"], injured["injured_leg"], injured["concussion"]) == (True, True, True)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["title", "關係|請求金額", "妻|200"], "row 3, column '請求金額': '200' could be dollars or 萬"),
        (["case|relation", "|son", "a|son"], "row 2, column 'case': the empty cell"),
        (["case|relation|victim_age", "a|son|60", "|son|70"], "row 3, column 'case'"),
        (["case|relation|victim_age", "a|son|60", "a|son|70", "a|son|"], "'70' differs from row 2"),
        (["relation|被告過失|被害人過失", "son|70|40"], "do not add up"),
        (["name|age", "a|3"], "no known layout"),
        (["relation|claimed_twd", "son|2|000|000"], "row 2 has 4 cells"),
        (["case|claimed_twd", "a|1萬"], "could be a death or an injury"),
        (["relation|住院天數", "son|3"], "could be a death or an injury"),
        (["關係|扶養義務人數", "母|2"], "needs the plaintiff's age"),
        (["零件費|車種|車齡", "1萬|Toyota|3"], "'Toyota' is not understood"),
        (["零件費|車種|出廠年月", "1萬|機車|110/3"], "needs the vehicle's age"),
    ],
)
def test_a_bad_cell_is_named(lines, message):
    read = sheet(*lines)
    assert (read.status, read.rows) == ("refused", {})
    assert message in read.line()["reason"]


def test_words_in_the_wrong_column_are_shown_but_never_stored():
    read = sheet("relation|claimed_twd", "錢多多|200萬")
    assert "錢多多" in read.line()["reason"]
    assert read.reason.startswith("row 2, column 'relation': the value is not understood")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["relation|claimed_twd"], "no plaintiffs"),
        (["relation|claimed_twd|請求金額", "son|1萬|2萬"], "both mean claimed_twd"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(lines, message):
    with pytest.raises(InputError, match=message):
        sheet(*lines)


@pytest.mark.parametrize("relation", ["哥哥", "胞妹", "外孫", "媳婦", "岳母", "同居人", "未婚夫", "繼子", "Fiancée"])
def test_those_whom_the_law_does_not_name_are_other(relation):
    assert column(sheet("關係|請求慰撫金", f"{relation}|200萬", "母親|200萬"), "relation") == ["other", "parent"]


@pytest.mark.parametrize("claim", ["三四百萬", "兩三百萬", "200~300萬"])
def test_a_range_is_refused(claim):
    assert "two ways" in sheet("關係|請求慰撫金", f"配偶|{claim}").details.reason


def test_a_small_fare_is_in_dollars():
    assert column(sheet("傷勢|交通費", "左脛骨骨折|90"), "transport_claimed_twd", "injury_factors") == [90]


def test_a_share_of_fault_must_say_whose_it_is():
    with pytest.raises(InputError, match="either side"):
        sheet("傷勢|醫療費|肇責", "左脛骨骨折|100000|100%")


def test_a_diagnosis_that_ends_in_death_is_a_death_and_needs_a_relation():
    assert "`relation`" in sheet("傷勢|原告年齡", "顱內出血，送醫不治死亡|25").details.reason
    assert column(sheet("傷勢|關係", "顱內出血，送醫不治死亡|配偶"), "relation") == ["spouse"]


def test_a_diagnosis_that_is_not_understood_is_marked():
    assert column(sheet("傷勢|原告年齡", "詳如附件|25"), "diagnosis_unclear", "injury_factors") == [True]


def test_an_official_opinion_on_fault():
    (plaintiff,) = sheet("傷勢|鑑定意見", "左脛骨骨折|被告主因").line()["plaintiffs"]
    assert plaintiff["fault_opinion"] == "defendant_main"


def test_a_row_gives_an_account_and_its_heads():
    read = sheet("傷勢|請求慰撫金|醫療費|將來醫療費|其他損害|已獲賠償|聲明金額", "骨折|30萬|5萬|2萬|1萬|4萬|50萬")
    [account] = read.rows["accounts"]
    assert (account["paid_received_twd"], account["unitemised_twd"], account["status"]) == (40_000, 120_000, "open")
    heads = {row["head"]: row["claimed_twd"] for row in read.rows["heads"]}
    assert heads == {"medical": 70_000, "solatium": 300_000, "other": 10_000}


def test_a_descriptive_cell_that_no_formula_needs_does_not_stop_the_sheet():
    read = sheet("傷勢|車種|事故日期|事故型態", "骨折|Toyota|上週|擦撞")
    assert (read.status, len(read.line()["notes"])) == ("open", 3)


def test_a_bad_cell_in_an_unnamed_family_leaves_no_part_of_it():
    assert sheet("關係|請求慰撫金", "妻|200萬", "長子|200").details.rest is None
    assert len(sheet("傷勢|請求慰撫金", "骨折|20萬", "骨折|200").details.rest.rows["accounts"]) == 1


def test_units_in_a_second_row_of_the_header():
    read = sheet("關係|請求慰撫金|被害人年齡|被害人過失", "|(萬元)|歲|%", "妻|200|68|30")
    assert column(read, "claimed_twd") == [2_000_000]


def test_a_small_sum_is_dollars_only_among_dollars():
    dollars = sheet("傷勢|其他損害", "骨折|12000", "骨折|3,500", "骨折|8000", "骨折|400")
    assert column(dollars, "other_claimed_twd", "accounts")[-1] == 400
    assert sheet("傷勢|其他損害", "骨折|12萬", "骨折|8000", "骨折|400").status == "refused"
