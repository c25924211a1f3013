"""Each invented document beside its expected rows. To add a test, add the two files."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.mainland.extract import extract_case
from extractors.mainland.screen import screen
from tests.mainland.reading import DOCUMENTS, example, extract, outcomes, spoken
from warehouse.schema.evidence import EVIDENCE
from warehouse.schema.mainland import OUTCOMES, TABLES
from warehouse.schema.records import Document

NAMES = sorted(path.stem for path in DOCUMENTS.glob("*.txt"))
LINES = [line for name in NAMES for line in example(name).text.replace("。", "。\n").splitlines()]


def as_json(extraction):
    """The rows less their ids and nulls, and of evidence the rules alone."""
    rows = {
        table: [
            {key: value for key, value in row.items() if value is not None and key != "doc_id"}
            for row in extraction.rows[table]
        ]
        for table in ("cases", "claims")
    }
    rows["utterances"] = [f"{role}: {text}" for role, text in spoken(extraction)]
    rows["evidence"] = [f"{row['factor']}={row['value']}: {row['rule']}" for row in extraction.rows.get("evidence", ())]
    return json.loads(json.dumps({"status": extraction.status, "reason": extraction.reason, **rows}, default=str))


@pytest.mark.parametrize("name", NAMES)
def test_document_gives_its_expected_rows(name):
    (extraction,) = extract(example(name))
    assert as_json(extraction) == json.loads((DOCUMENTS / f"{name}.json").read_text(encoding="utf-8"))


def test_evidence_points_into_the_original_and_quotes_it_masked():
    document = example("guarantor_and_lower_rate")
    document.text = document.text.replace("\n", "\r\n\u3000\u3000")
    evidence = {(row["factor"], row["claim_no"]): row for row in extract(document)[0].rows["evidence"]}
    repaid = evidence["repayment_behavior", None]
    assert document.text[repaid["start_offset"] : repaid["end_offset"]] == "罗小禾归还本金2万元"
    assert repaid["quote"] == "被告1归还本金2万元"


def test_wrapped_lines_read_as_paragraphs_do():
    document = example("amended_on_one_line")
    wrapped = Document("wrapped", "\n".join(document.text[at : at + 28] for at in range(0, len(document.text), 28)))
    assert extract(wrapped)[0].line()["claims"] == extract(document)[0].line()["claims"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(LINES) | st.text("原被告审：，；。（）1一、万元%\n判决如下", max_size=12), max_size=30))
def test_any_jumble_gives_rows_that_fit_their_tables(lines):
    document = Document("jumble", "\n".join(lines))
    if kind := screen(document).kind:
        (extraction,) = extract_case([(document, kind)])
        for table in (*TABLES, EVIDENCE):
            table.from_rows(extraction.rows.get(table.name, []))
        assert {outcome for _, outcome in outcomes(extraction)} <= {*OUTCOMES, None}
        for row in extraction.rows.get("evidence", ()):
            assert 0 <= row["start_offset"] <= row["end_offset"] <= len(document.text)
