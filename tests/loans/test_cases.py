"""Whole invented cases in everyday wordings, from the file to what the law finds."""

from datetime import date
from pathlib import Path

import pytest

from benchmarks.loans_wordings import read_cases, write_cases
from flows.extract import extract_tables
from ljp_engine.lending import apply_law
from tests.loans.telling import read, values

CASES = read_cases(Path(__file__).with_name("cases.txt"))
TWO_LOANS = "原：2022年3月1日，被告1向原告借款3万元。2022年9月1日，被告1又向原告借款7万元。"


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    write_cases(CASES, folder)
    tables = extract_tables([folder])
    return {name: table.to_pylist() for name, table in (tables | apply_law(tables, date(2027, 1, 4))).items()}


@pytest.mark.parametrize("name", CASES)
def test_the_law_cuts_the_claims_that_it_should_and_no_others(rows, name):
    claims, findings, (debt,) = (
        [row for row in rows[table] if row["doc_id"] == name] for table in ("claims", "claim_findings", "debts")
    )
    cut = {row["claim_no"] for row in findings if row["effect"] in ("reduces", "rejects")}
    found = {claim["kind"]: claim["claim_no"] in cut for claim in claims}
    assert found == {kind: outcome != "s" for kind, outcome in CASES[name].outcomes.items()}
    assert debt["principal_due_cny"] == pytest.approx(CASES[name].principal, rel=0.01)


@pytest.mark.parametrize(
    ("words", "loan_no"),
    [("第二笔我已经还了2万元", 2), ("我已经还了7万元", 2), ("第一笔我还了2万元", 1), ("我已经还了2万元", None)],
)
def test_a_repayment_stands_on_the_loan_that_it_names(words, loan_no):
    found = read(f"{TWO_LOANS}|被：{words}。")
    assert [event["loan_no"] for event in found["loan_events"]] == [loan_no]
    assert [number for number in (1, 2) if "other_repaid_cny" in values(found, number)] == [loan_no or 1]
