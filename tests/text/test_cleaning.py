import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.text.cleaning import clean


@pytest.mark.parametrize(
    ("original", "text"),
    [
        ("慰撫\r\n    金１,8\r\n  38元", "慰撫金1,838元"),
        ("①５０萬元", "①50萬元"),
        ("100,000  200,000", "100,000 200,000"),
        ("共251,380\n2.原告", "共251,380 2.原告"),
        ("甲,乙(丙):1，554，161.66元", "甲，乙（丙）：1,554,161.66元"),
        ("第1，200頁", "第1，200頁"),
        ("慰撫\uf90a、慰撫\u2fa6、\u2ea0事", "慰撫金、慰撫金、民事"),
        ("借\u200b款15\u200b00\u206000\xad元", "借款150000元"),
        ("以一、六００、０００元", "以1,600,000元"),
        ("以一、六○○、○○○元及1、600、000元", "以1,600,000元及1,600,000元"),
        ("2,51 2,498元﹙甲﹚", "2,512,498元（甲）"),
        ("貳萬\ue372仟元", "貳萬參仟元"),
        ("給付81 8,57 0元，編號12 3,000元", "給付818,570元，編號12 3,000元"),
        ("各100、200、300元", "各100、200、300元"),
        ("以一百六十萬元（1,600,000元）為適當", "以一百六十萬元為適當"),
        ("50000元(大写:伍万元整)及", "50000元及"),
        ("160萬元（80萬元）", "160萬元（80萬元）"),
        ("壹佰元伍角叁分及", "壹佰元及"),
    ],
)
def test_cleaning(original, text):
    assert clean(original).text == text


def test_lines_can_be_kept():
    assert clean(" 甲 乙\r\n\r\n丙\n", keep_lines=True).text == "甲乙\n丙"


@settings(derandomize=True, deadline=None)
@given(st.text("甲1２,.（ \n\r\u3000\ufeff\u200b\u2fa6"), st.booleans())
def test_each_letter_maps_back_to_itself(original, keep_lines):
    cleaned = clean(original, keep_lines=keep_lines)
    for offset, letter in enumerate(cleaned.text):
        if not letter.isspace():
            source = original[slice(*cleaned.to_original(offset, offset + 1))]
            assert clean(source).text == clean(letter).text
