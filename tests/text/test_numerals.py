import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.text.numerals import find_percents, find_sums, parse_number, parse_serial

seeded = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("203萬8,501", 2038501),
        ("12萬0,500", 120500),
        ("壹佰貳拾萬", 1200000),
        ("參萬零伍拾", 30050),
        ("一十一万二千", 112000),
        ("三万五", 35000),
        ("12.5万", 125000),
        ("1億2千萬", 120000000),
        ("一一○", 110),
        ("廿五", 25),
        ("36536.5", 36536.5),
        ("0", 0),
        ("0000000", None),
        ("00萬", None),
        ("1,23", None),
        ("5萬萬", None),
        ("3萬50000", None),
        ("", None),
        ("一五○萬", 1500000),
        *(
            (a_range, None)
            for a_range in ("三四萬", "兩三", "三四百萬", "二三十萬", "十五六萬", "兩萬三四千", "三五千")
        ),
    ],
)
def test_numbers(written, value):
    assert parse_number(written) == value


def test_sums_and_shares_in_text():
    text = "①50萬元、慰撫金80萬，第194條，0000000元，過失3成五、百分之三十、10分之7、12.5%"
    assert [found.value for found in find_sums(text)] == [500000, 800000]
    assert [found.value for found in find_percents(text)] == [35, 30, 70, 12.5]


@pytest.mark.parametrize(
    ("text", "sums"),
    [
        ("100萬兩千元", [1_002_000]),
        ("一百萬2千元", [1_002_000]),
        ("1百2十萬零五百元", [1_200_500]),
        ("壹佰萬零500元", [1_000_500]),
        ("一五0000元", [150_000]),
        ("壹佰捌拾貳萬仟陸佰元", []),
        ("80萬一節", [800_000]),
        ("數十萬元、三四萬元", []),
    ],
)
def test_mixed_and_vague_sums(text, sums):
    assert [found.value for found in find_sums(text)] == sums


def test_a_serial_number_is_no_range():
    assert [parse_serial(written) for written in ("八九", "二三", "二十三")] == [89, 23, 23]


def in_capitals(number):
    def group(part):
        figures = f"{part:04}"
        words = "".join(
            "零" if f == "0" else "零壹貳參肆伍陸柒捌玖"[int(f)] + unit
            for f, unit in zip(figures, [*"仟佰拾", ""], strict=True)
        )
        return "零".join(filter(None, ("_" + words).split("零"))).lstrip("_")

    high, low = divmod(number, 10_000)
    return ((group(high) + "萬" if high else "") + (group(low) if low else "")).lstrip("零")


@seeded
@given(st.integers(1, 99_999_999))
def test_every_spelling_of_a_sum_is_read_back(number):
    high, low = divmod(number, 10_000)
    for written in (f"{number:,}", in_capitals(number), f"{high}萬{low:,}" if high else str(low)):
        assert [found.value for found in find_sums(f"給付{written}元。")] == [number]


@seeded
@given(st.text("019,.一十百萬億零○點廿元%成分之²٣", max_size=50))
def test_no_text_raises(text):
    value = parse_number(text)
    assert value is None or value >= 0
    assert all(0 <= found.start < found.end <= len(text) for found in [*find_sums(text), *find_percents(text)])
