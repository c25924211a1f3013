import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.text.cleaning import clean
from extractors.text.legible import legible, restored

LINES = ["臺灣測試地方法院民事判決", "112年度訴字第418號", *["請求慰撫金1", "63,000元，月薪28,000", "元。"] * 24]
PAGE = 31


def numbered(form, label):
    copy = []
    for page, start in enumerate(range(0, len(LINES), PAGE), 1):
        lines = list(enumerate(LINES[start : start + PAGE], 1))
        copy += [form.format(n=n, line=line) for n, line in lines]
        copy += [f"{n:02}" for n, _ in lines if form == "{line}"]
        copy.append(label.format(page))
    return "\n".join(copy)


@pytest.mark.parametrize("label", ["", "{}\n\f", "第{}頁", "- {} -"])
@pytest.mark.parametrize(
    "form",
    ["{n:02} {line}", "{n:02}{line}", "{n:2}   {line}", "{line}{n:02}", "{line} {n}", "{n:02}\n{line}", "{line}"],
)
def test_line_and_page_numbers_are_not_read(form, label):
    copy = numbered(form, label)
    cleaned = clean(copy)
    assert cleaned.text == clean("\n".join(LINES)).text
    start = cleaned.text.rindex("28,000")
    assert copy[slice(*cleaned.to_original(start, start + 6))] == "28,000"


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{n}.證據" for n in range(1, 20)),
        "\n".join([*LINES[:10], *(f"{n} 醫療費 {n}" for n in range(1, 20))]),
        "\n".join([*LINES[:10], *(f"{n}\n醫療費" for n in range(1, 20))]),
    ],
)
def test_lists_and_tables_keep_their_numbers(text):
    assert legible(text) == text


def test_page_numbers_go_where_form_feeds_show_the_pages():
    assert clean("借款15\n- 1 -\n\f0000元\n第2页 共2页\n").text == "借款150000元"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["", "1", "02", "\f", "第1頁", "甲", " ", "\u2fa6\u200b"]), min_size=12, max_size=40))
def test_offsets_are_kept(endings):
    text = "\n".join(f"{n % 15 + 1:02}{ending}" for n, ending in enumerate(endings))
    assert len(restored(text)) == len(text)
