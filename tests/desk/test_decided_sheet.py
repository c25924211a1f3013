import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.sheets.decided import read_decided
from extractors.sheets.paper_headings import HEADINGS, column_for
from extractors.sheets.template import template
from warehouse.schema.records import InputError
from warehouse.schema.suits.solatium import DEATH, INJURY


def read(*lines, suit=DEATH):
    return read_decided(suit, list(enumerate(map(list, lines), 1)))


def test_every_heading_of_the_paper_names_its_own_column():
    assert {column_for(heading): heading for heading in HEADINGS.values()} == HEADINGS


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        ("The mental suffering damages that the plaintiff claims (in TWD ten thousand)", "claimed_twd"),
        ("The plaintiff is the victim’s spouse (including the duration of marriage)", "spouse_level"),
        ("the total number of plaintiffs who are victim’s parents in the same case", "parent_plaintiffs"),
        ("The_defendant's_income", "defendant_monthly_income_twd"),
        ("The discretionary damages of mental suffering", "awarded_twd"),
        ("X5", "victim_age"),
        ("35", None),
        ("備註", None),
    ],
)
def test_headings(heading, column):
    assert column_for(heading) == column


def test_the_papers_units_become_twd():
    headings = (HEADINGS["claimed_twd"], "y", HEADINGS["monthly_income_twd"], "in_debt", "remark")
    factors, notes = read(headings, ("200", "87.5", "35,000", "Yes", "x"), ("1,000", "150", "NA", "0", ""))
    assert factors.select(["claimed_twd", "awarded_twd", "monthly_income_twd", "in_debt"]).to_pydict() == {
        "claimed_twd": [2_000_000, 10_000_000],
        "awarded_twd": [875_000, 1_500_000],
        "monthly_income_twd": [35_000, None],
        "in_debt": [True, False],
    }
    assert "Read in units of 10,000 TWD: claimed_twd, awarded_twd." in notes
    assert "Columns left aside: 'remark'." in notes


def test_the_relation_follows_from_the_papers_three_factors():
    factors, _ = read(("34", "y", "8", "9", "10"), "21100", "21030", "21002", "21000")
    assert factors["relation"].to_pylist() == ["parent", "spouse", "child", None]


def test_relatives_are_found_by_the_factors_that_they_share():
    headings = ("claimed_twd", "awarded_twd", "victim_age", "total_claimed_twd")
    factors, _ = read(headings, ("200", "100", "70", "500"), ("200", "90", "31", "500"), ("300", "120", "70", "500"))
    first, second, third = factors["case_id"].to_pylist()
    assert first == third != second


def test_a_sheet_typed_in_chinese_gives_the_rows_of_a_coded_one():
    typed, _ = read(
        ["已結案件"],
        ("案件", "關係", "請求慰撫金", "判准慰撫金（萬元）", "死者年齡", "學歷"),
        ("甲", "配偶", "200萬", "150", "68歲", "高中"),
        ("", "長子", "1,000,000", "80", "", "大學"),
        ("合計", "", "300萬", "230"),
    )
    coded, _ = read(
        ("case_id", "relation", "claimed_twd", "awarded_twd", "victim_age", "education"),
        ("甲", "spouse", "2000000", "1500000", "68", "3"),
        ("甲", "child", "1000000", "800000", "68", "5"),
    )
    assert typed == coded
    assert typed.select(["spouse_level", "child_level", "plaintiffs"]).to_pydict() == {
        "spouse_level": [1, 0],
        "child_level": [0, 1],
        "plaintiffs": [2, 2],
    }


def test_typed_counts_stand_since_relatives_may_be_left_out():
    factors, _ = read(("case_id", "relation", "34", "y", "4"), ("a", "son", "200", "90", "3"), ("a", "son", *"993"))
    assert factors["plaintiffs"].to_pylist() == [3, 3]
    assert factors["child_plaintiffs"].to_pylist() == [None, None]


def test_each_model_takes_its_own_rows_of_a_mixed_sheet():
    lines = ("關係", "傷勢", "34", "y"), ("妻", "", "200萬", "150萬"), ("", "左脛骨骨折", "50萬", "20萬")
    assert read(*lines).factors["awarded_twd"].to_pylist() == [1_500_000]
    [injured] = read(*lines, suit=INJURY).factors.to_pylist()
    assert (injured["awarded_twd"], injured["fracture"]) == (200_000, True)


@pytest.mark.parametrize("suit", [DEATH, INJURY], ids=lambda suit: suit.name)
def test_the_template_offers_every_factor_that_can_be_typed(suit):
    typed = {factor.name for factor in suit.items.inputs if not (factor.derived or factor.follows)}
    assert typed - set(template(injury=suit is INJURY)) <= {"relation", "relative_claim"}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "no column is headed claimed_twd or awarded_twd"),
        ([("claimed_twd", "sum")], "awarded_twd.*not understood: 'sum'"),
        ([("claimed_twd", "34", "y")], "both mean claimed_twd"),
        ([("34", "y"), ("200", "much")], "row 2, column 'y': 'much'"),
        ([("34", "y"), ("-1", "100")], "row 2, column '34': '-1'"),
        ([("34", "y"), ("inf", "100")], "row 2, column '34': 'inf'"),
        ([("34", "y", "employed"), ("200", "100", "3")], "row 2, column 'employed': '3'"),
        ([("34", "y"), ("2", "000", "100")], "row 2 has 3 cells"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(lines, message):
    with pytest.raises(InputError, match=message):
        read(*lines)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.lists(st.text(max_size=4) | st.floats().map(str) | st.integers(0, 2).map(str), max_size=5), max_size=3)
)
def test_any_cells_give_rows_or_a_refusal(lines):
    try:
        factors, _ = read(("34", "y", "in_debt", "relation"), *lines)
    except InputError as error:
        assert str(error).startswith(("row ", "the sheet has a header but no"))
    else:
        assert factors.num_rows <= len(lines)
