from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.sheets.columns import COLUMNS
from extractors.sheets.header import heading_of
from extractors.sheets.values import read_value
from warehouse.schema.labels import LABELS
from warehouse.schema.mainland import FACTS
from warehouse.schema.records import InputError
from warehouse.schema.taiwan import TABLES

TYPED = {
    "claimed_twd": {
        2_000_000: "200萬|200万元|2,000,000|2000000.0|NT$2,000,000|新台幣貳佰萬元整|"
        "２００萬|2 000 000|2.000.000|2E+06|2M|兩百萬",
        1_205_000: "120萬5,000|120.5萬|120萬5|120萬5千",
        None: "|不詳|N/A|-|無",
    },
    "monthly_income_twd": {35_000: "3萬5|三萬五|35k|約3.5萬/月", 0: "0|無"},
    "education": {
        3: "高中|高職肄業|High school|3|3.0",
        4: "五專|junior college",
        5: "科技大學|Bachelor's degree",
        0: "不識字",
    },
    "relation": {
        "spouse": "配偶|妻|Wife|被害人之夫",
        "child": "長子|次女|獨生女|son",
        "parent": "母親|父母",
        "other": "妹",
    },
    "victim_fault_percent": {30: "30|30%|30％|0.3|三成|百分之三十|3/10", 0: "0|無", 100: "100|十成", 0.5: "0.5%"},
    "defendant_fault_percent": {100: "1|100%"},
    "victim_age": {71: "71|71歲|71.0|七十一|71 years old", 0: "8個月|3天"},
    "employed": {True: "是|Y|TRUE|1|在職", False: "否|no|0|退休"},
    "real_estate": {2: "2|2筆|兩筆", 0: "無", 1: "有"},
    "court": {"TCDV": "台中|臺中地院|臺灣臺中地方法院|tcdv"},
    "year": {2025: "2025|114|民國114年"},
    "care_months": {3: "3|3個月|90天", 6: "半年"},
}


@pytest.mark.parametrize("column", TYPED)
def test_values_are_read_as_people_type_them(column):
    for value, spellings in TYPED[column].items():
        assert {typed: read_value(COLUMNS[column], typed) for typed in spellings.split("|")} == dict.fromkeys(
            spellings.split("|"), value
        )


@pytest.mark.parametrize(
    ("column", "spellings"),
    [
        ("claimed_twd", "200|1.500|3萬50|0|-200萬|200-300萬|100萬或200萬|US$60,000|inf|1e99|#REF!|2,00"),
        ("victim_fault_percent", "1|7:3|130|30%或40%"),
        ("victim_age", "1953|42年|-1|六七十"),
        ("relation", "父子|家屬"),
        ("education", "8|college"),
        ("employed", "x|2"),
        ("cars", "1.5"),
        ("court", "北京"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(column, spellings):
    for typed in spellings.split("|"):
        with pytest.raises(InputError):
            pytest.fail(f"{typed} gave {read_value(COLUMNS[column], typed)}")


def test_a_header_s_unit_multiplies_only_a_bare_number():
    read = [read_value(COLUMNS["claimed_twd"], typed, 10_000) for typed in ("200", "200萬", "2000000元", "兩百")]
    assert read == [2_000_000] * 4
    with pytest.raises(InputError, match="check the unit"):
        read_value(COLUMNS["claimed_twd"], "35000", 10_000)


def test_every_factor_has_a_label_and_each_of_its_names_leads_back_to_it():
    bookkeeping = {"doc_id", "plaintiff_no", "case_id", "status", "review"}
    assert {name for table in TABLES for name in table.names} - bookkeeping | set(FACTS) <= set(LABELS)
    for name in COLUMNS:
        english, chinese, synonyms = COLUMNS[name].label
        assert {heading_of(word).column for word in (name, english, chinese, *synonyms)} == {name}


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("學歷(被告)", "defendant_education"),
        ("原告學歷", "education"),
        ("關係 relation", "relation"),
        ("Victim Age", "victim_age"),
        ("與死者之關係", "relation"),
        ("月收入(年)", None),
        ("claimed (USD)", None),
        ("被告年齡", None),
    ],
)
def test_headers(header, column):
    assert getattr(heading_of(header), "column", None) == column


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(sorted(COLUMNS)), st.text("0159٣².,%/-e$ 萬千十三成元歲年個月分之kmNT(（)無", max_size=9))
def test_any_text_gives_a_value_of_the_column_s_type_or_a_refusal(name, typed):
    heading_of(typed)
    with suppress(InputError):
        value = read_value(COLUMNS[name], typed)
        kind = {"BIGINT": int, "DOUBLE": float, "BOOLEAN": bool, "VARCHAR": str, "DATE": date}[COLUMNS[name].type]
        assert value is None or (type(value) is kind and (kind is str or 0 <= value < 10**10))


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("accident_on", "114/3/1", date(2025, 3, 1)),
        ("accident_on", "1140301", date(2025, 3, 1)),
        ("accident_on", "民國114年3月1日", date(2025, 3, 1)),
        ("accident_on", "2025-03-01 08:30:00", date(2025, 3, 1)),
        ("accident_on", "20 Nov 2024", date(2024, 11, 20)),
        ("accident_on", "11/20/2024", date(2024, 11, 20)),
        ("accident_on", "45616", date(2024, 11, 20)),
        ("vehicle_made_on", "2021.09", date(2021, 9, 15)),
        ("vehicle_age_years", "2年3個月", 2.25),
        ("vehicle_age_years", "6個月", 0.5),
        ("vehicle_age_years", "一年半", 1.5),
        ("vehicle", "非運輸業用客車", "car"),
        ("vehicle", "營業小客車", "commercial"),
        ("county", "台中市西區", "臺中市"),
        ("county", "彰化", "彰化縣"),
    ],
)
def test_the_terms_of_a_formula(name, typed, value):
    assert read_value(COLUMNS[name], typed) == value


@pytest.mark.parametrize(
    ("name", "typed"), [("born_on", "01/02/03"), ("born_on", "3/1/2025"), ("born_on", "114/3"), ("county", "新竹")]
)
def test_a_term_with_two_readings_is_refused(name, typed):
    with pytest.raises(InputError):
        read_value(COLUMNS[name], typed)
