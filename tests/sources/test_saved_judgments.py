"""One invented judgment of each jurisdiction gives the same values however it was saved, copied or spelt."""

import pytest

from extractors.extractor import screen
from extractors.mainland.extractor import MAINLAND
from extractors.taiwan.extractor import TAIWAN
from tests.sources.samples import FILES, ids, refusals
from warehouse.sources import read


def extracted(name, extractor):
    (document,) = read(FILES / name)
    (extraction,) = extractor.extract([(document, screen([TAIWAN, MAINLAND], document).kind)])
    return extraction


@pytest.mark.parametrize(
    "name",
    [
        *(f"a-judgment.{suffix}" for suffix in ("7z", "doc", "odt", "pdf", "rtf")),
        *("a-page.mhtml", "a-saved-page.txt", "a-big5-user-defined.txt", "a-compatibility.txt", "a-kangxi.txt"),
        *("a-number-ends-line.txt", "a-pasted.txt", "a-pdftotext-layout.txt"),
        *("a-nested-smart-tags.docx", "a-ruby.docx", "a-struck.docx"),
        *("a-mixed.txt", "a-old-style-groups.txt", "a-restated-in-brackets.txt"),
    ],
)
def test_the_taiwanese_judgment(name):
    rows = extracted(name, TAIWAN).rows["factors"]
    assert [(row["relation"], row["claimed_twd"], row["awarded_twd"], row["monthly_income_twd"]) for row in rows] == [
        ("spouse", 2_500_000, 1_002_000 if name == "a-mixed.txt" else 1_600_000, 28_000),
        ("child", 1_800_000, 1_100_000, 45_000),
        ("child", 1_800_000, 1_100_000, None),
    ]
    shared = ("court", "insurance_received_twd", "victim_fault_percent", "defendants")
    assert {tuple(map(row.get, shared)) for row in rows} == {("CHDV", 500_000, 30, 1)}


@pytest.mark.parametrize("name", ["a-page.doc", "a-wenshu-title-html.json", "a-zwsp.txt"])
def test_the_mainland_judgment(name):
    rows = (row for table in extracted(name, MAINLAND).rows.values() for row in table)
    case = next(row for row in rows if "principal_claimed_cny" in row)
    assert (case["principal_claimed_cny"], case["principal_awarded_cny"]) == (150_000, 120_000)


def test_a_hearing_under_a_title():
    assert extracted("a-hearing.xlsx", MAINLAND).status == "open"


def test_a_lone_short_name_in_gbk():
    assert ids(read(FILES / "a-one-member.zip")) == ["田文秀"]


def test_an_open_quotation_mark_costs_only_its_row():
    found = list(read(FILES / "a-dump.csv"))
    assert (list(refusals(found)), ids(found)) == (["row 2"], [f"{2:032x}", f"{3:032x}"])
