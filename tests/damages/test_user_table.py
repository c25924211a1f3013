import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ljp_engine.damages.factor_sets import DEATH
from ljp_engine.damages.paper.headings import HEADINGS, column_for
from ljp_engine.damages.user_table import read_table
from warehouse.schema.records import InputError


def read(*lines):
    return read_table(DEATH, enumerate(map(list, lines), 1))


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


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "no column is headed claimed_twd or awarded_twd"),
        ([("claimed_twd", "sum")], "awarded_twd.*not understood: 'sum'"),
        ([("claimed_twd", "34", "y")], "two columns stand for claimed_twd"),
        ([("34", "y"), ("200", "much")], "row 2: awarded_twd is 'much'"),
        ([("34", "y"), ("-1", "100")], "row 2: claimed_twd is '-1'"),
        ([("34", "y"), ("inf", "100")], "row 2: claimed_twd is 'inf'"),
        ([("34", "y", "employed"), ("200", "100", "3")], "row 2: employed is '3'"),
        ([("34", "y"), ("2", "000", "100")], "row 2 has more cells"),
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
        assert str(error).startswith("row ")
    else:
        assert factors.num_rows == len(lines)
