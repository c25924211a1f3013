from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.text.dates import find_ages, find_dates

seeded = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("民國一百零八年十一月十六日", [date(2019, 11, 16)]),
        ("一一0年元月廿三日", [date(2021, 1, 23)]),
        ("二○一五年十月二十九日", [date(2015, 10, 29)]),
        ("於2011.8.16借款", [date(2011, 8, 16)]),
        ("00年0月00日生", []),
        ("113年2月30日", []),
    ],
)
def test_dates(text, dates):
    assert [found.value for found in find_dates(text)] == dates


def test_ages():
    assert [found.value for found in find_ages("年僅19歲，六十二歲，71.5歲，300歲")] == [19, 62, 71]


@seeded
@given(st.dates(date(1922, 1, 1), date(2100, 1, 1)))
def test_both_calendars_are_read_back(day):
    for year in (day.year, day.year - 1911):
        assert [found.value for found in find_dates(f"於{year}年{day.month}月{day.day}日")] == [day]


@seeded
@given(st.text("0139一十百元○O年月日歲.-", max_size=30))
def test_no_text_raises(text):
    assert all(0 <= found.start < found.end <= len(text) for found in [*find_dates(text), *find_ages(text)])
