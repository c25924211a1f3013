"""Figures that a judgment does not really give stay null."""

import pytest

from tests.taiwan.examples import read
from tests.taiwan.test_older_wordings import judgment


@pytest.mark.parametrize(
    ("passage", "factors"),
    [
        ("名下有房屋、土地、汽車及股票等財產共12筆", ("real_estate", "cars", "investments")),
        ("名下有兩三筆土地", ("real_estate",)),
        ("名下有土地二、三筆", ("real_estate",)),
        ("月薪約三四萬元", ("monthly_income_twd",)),
    ],
)
def test_a_profile(passage, factors):
    row = read(judgment(holding=f"原告甲○○為國中畢業，{passage}，認原告各以一百萬元為適當。")).rows["factors"][0]
    assert row["education"] == 2
    assert [row[factor] for factor in factors] == [None] * len(factors)


@pytest.mark.parametrize(("period", "days"), [("（即住院期間暨出院後6個月須看護之期間）", None), ("住院", 8)])
def test_a_period_of_nursing_is_no_stay(period, days):
    claim = f"原告甲○○受有左腿骨折，自112年1月5日至112年1月12日{period}，因傷勢請求慰撫金十萬元。"
    assert read(judgment(claim=claim)).rows["injury_factors"][0]["hospital_days"] == days
