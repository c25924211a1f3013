import json
import shutil

import pytest

from flows import requests
from flows.desk.correct import correct, plan
from flows.desk.explain import explain
from flows.desk.lookup.publication import publication
from flows.errors import UsageError
from flows.home import Home
from tests.desk.invented import JID, run
from tests.running import rows
from warehouse.schema.records import InputError


def planned(home, doc_id, values, **options):
    with publication(Home.at(home)) as published:
        corrections, _ = plan(published, doc_id, values, **options)
    return [
        (row["plaintiff_no"], row["factor"], json.loads(row["original"]), json.loads(row["value"]))
        for row in corrections
    ]


def test_corrections_change_the_predictions_stay_on_record_and_can_be_undone(home, tmp_path, prefect_server):
    at = shutil.copytree(home, tmp_path / "home")
    son = """SELECT claimed_twd, total_claimed_twd, education, predicted_twd
             FROM factors JOIN damages_predictions USING (doc_id, plaintiff_no) WHERE doc_id = ? AND plaintiff_no = 2"""
    before = rows(at, son, JID)
    with publication(Home.at(at)) as published:  # queued, so that one run serves both
        requests.submit(Home.at(at), corrections=plan(published, "hearing", {"保证责任": "是"})[0])

    result = run("correct", JID, "請求金額=30萬", "education=unknown", "--plaintiff", 2, "--home", at)
    assert (result.status, "2,000,000 → 300,000" in result.err) == (0, True)
    [(claimed, total, education, predicted)] = rows(at, son, JID)
    assert (claimed, total, education) == (300_000, 4_800_000, None)
    assert predicted <= 300_000
    assert rows(at, "SELECT original FROM corrections WHERE factor = 'claimed_twd'") == [("2000000",)]
    assert "corrected; read as 2,000,000" in explain(JID, at, lang="en")
    assert rows(at, "SELECT fact, value FROM fact_predictions WHERE corrected") == [("guarantee_liability", True)]
    assert "corrected to yes" in explain("hearing", at, lang="en")

    correct(JID, {}, at, undo=["claimed_twd", "學歷"])
    assert rows(at, son, JID) == before
    assert "corrected;" not in explain(JID, at, lang="en")


def test_a_factor_of_the_case_is_set_for_every_plaintiff(home):
    assert planned(home, JID, {"被害人年齡": "71歲"}) == [(number, "victim_age", 68, 71) for number in (1, 2, 3)]


def test_the_status_follows_the_award(home):
    assert planned(home, JID, {"awarded_twd": "unknown"}, plaintiff_no=1) == [
        (1, "awarded_twd", 1_800_000, None),
        (1, "status", "assessed", "not_assessed"),
    ]


@pytest.mark.parametrize(
    ("doc_id", "values", "options", "message"),
    [
        (JID, {"plaintiffs": "2"}, {}, "is computed"),
        (JID, {"victim_ag": "2"}, {}, "Do you mean victim_age"),
        (JID, {"doc_id": "x"}, {}, "no factor"),
        (JID, {"victim_age": "71", "cars": "many"}, {"plaintiff_no": 1}, "cars: 'many'"),
        (JID, {"victim_age": ""}, {}, "is empty"),
        (JID, {"education": "高中"}, {}, "add --plaintiff"),
        (JID, {"education": "高中"}, {"plaintiff_no": 9}, "no plaintiff 9"),
        (JID, {"fracture": "yes"}, {}, "has the factor fracture"),
        (JID, {}, {"undo": ["victim_age"]}, "no correction to undo"),
        ("complaint", {"awarded_twd": "1萬"}, {"plaintiff_no": 1}, "not decided"),
        ("families", {"victim_age": "3"}, {}, "is a sheet"),
        ("hearing", {"victim_age": "3"}, {}, "no factor of this case"),
        ("hearing", {"couple_debt": "unknown"}, {}, "neither yes nor no"),
        ("absent", {"victim_age": "3"}, {}, "No document"),
    ],
)
def test_a_correction_that_cannot_be_made_stores_nothing(home, doc_id, values, options, message):
    with pytest.raises(InputError, match=message):
        correct(doc_id, values, home, **options)
    assert not list(requests.waiting(Home.at(home)))


def test_a_change_needs_a_value(home):
    with pytest.raises(UsageError, match="FACTOR=VALUE"):
        run("correct", JID, "victim_age", "--home", home)


def test_a_value_of_the_account_is_set_wherever_it_stands(home):
    with publication(Home.at(home)) as published:
        made, _ = plan(published, JID, {"被害人過失比例": "三成", "ordered_twd": "100萬"}, plaintiff_no=1)
    assert [(row["subject"], row["factor"], row["value"]) for row in made] == [
        ("factors", "victim_fault_percent", "30.0"),
        ("accounts", "victim_fault_percent", "30.0"),
        ("accounts", "ordered_twd", "1000000"),
    ]


@pytest.mark.parametrize(
    ("typed", "value", "factor", "read"),
    [
        ("约定年利率", "月息2分", "rate_pct", 24.0),
        ("rate_pct", "12%", "rate_pct", 12.0),
        ("delivered_cny", "17.6万", "delivered_cny", 176_000),
        ("到期日", "2021年3月1日", "due_on", "2021-03-01"),
        ("保证方式", "一般", "guarantee_form", "general"),
        ("pleads_limitation", "是", "pleads_limitation", True),
        ("due_on", "unknown", "due_on", None),
    ],
)
def test_a_loans_terms_are_read_as_a_lawyer_types_them(home, typed, value, factor, read):
    with publication(Home.at(home)) as published:
        [row], _ = plan(published, "lending", {typed: value})
    assert (row["subject"], row["loan_no"], row["factor"], json.loads(row["value"])) == ("loans", 1, factor, read)


def test_a_corrected_loan_and_account_move_the_predictions(home, tmp_path, prefect_server):
    at = shutil.copytree(home, tmp_path / "home")
    order = "SELECT predicted_twd FROM account_predictions WHERE doc_id = 'complaint' AND plaintiff_no = 2"
    rejected = "SELECT p_reject FROM claim_predictions WHERE doc_id = 'lending' AND claim_no = 1"
    [(before,)] = rows(at, order)
    with publication(Home.at(at)) as published:
        made, _ = plan(published, "complaint", {"insurance_received_twd": "50萬"}, plaintiff_no=2)
    requests.submit(Home.at(at), corrections=made)
    correct("lending", {"lent_on": "2009-03-01", "due_on": "2010-03-01", "pleads_limitation": "yes"}, at)
    assert rows(at, order)[0][0] < before
    assert rows(at, rejected)[0][0] > rows(home, rejected)[0][0]
    assert rows(at, "SELECT DISTINCT doc_id FROM claim_findings WHERE rule = 'limitation'") == [("lending",)]
