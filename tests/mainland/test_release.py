import json

import pytest

from tests.mainland.reading import extract, outcomes, spoken
from warehouse.schema.records import Document

RECORD = {
    "court_debate": "原告 陈述 诉请\n要求 PER 还款 ， 电话 13900000001\n缺席",
    "roles": ["审", "原", "被"],
    "claims": ["判令 被告 归还 借款 5 万元", "支付 利息"],
    "claims_labels": ["Support", "Partially Support"],
    "fact_labels": {"Loan Established": 1, "Couple Debt": 0, "Repayment Behavior": 0, "Limitation of Action": 0},
    "fact_description": "被告 借款 属实",
}


def read(**changes):
    return extract(Document("release:000007:41", json.dumps(RECORD | changes), "msjudge"))[0]


def test_sound_record():
    extraction = read()
    case = extraction.rows["cases"][0]
    assert (extraction.status, extraction.reason) == ("decided", "sound record")
    assert outcomes(extraction) == [("principal", "support"), ("interest", "partial")]
    assert spoken(extraction)[1:] == [("plaintiff", "要求 PER 还款 ， 电话 〔号码〕"), ("defendant", "缺席")]
    assert (case["loan_established"], case["couple_debt"], case["defendant_absent"]) == (True, False, True)
    assert (case["record_no"], case["fact_summary"]) == (7, "被告 借款 属实")


@pytest.mark.parametrize(
    ("changes", "status", "reason"),
    [
        ({"claims": [], "claims_labels": []}, "decided", "no claims"),
        ({"claims": ["", "支付 利息"]}, "decided", "empty claim"),
        ({"claims_labels": ["Support"]}, "decided", "labels do not match claims"),
        ({"fact_labels": {"Couple Debt": -1}}, "decided", "fact label of -1"),
        (
            {"fact_labels": {"Repayment Behavior": 1, "Limitation of Action": 1}},
            "decided",
            "limitation copies repayment",
        ),
        ({"claims": ["", "利息"], "fact_labels": {"Couple Debt": -1}}, "decided", "empty claim; fact label of -1"),
        ({"roles": ["审"]}, "refused", "roles do not match utterances"),
        ({"court_debate": 5}, "refused", "malformed record"),
    ],
)
def test_defects_have_fixed_reasons(changes, status, reason):
    extraction = read(**changes)
    assert (extraction.status, extraction.reason) == (status, reason)


def test_defects_never_become_labels():
    assert outcomes(read(claims=["", "支付 利息"])) == [("interest", "partial")]
    assert outcomes(read(claims_labels=["Support"])) == [("principal", None), ("interest", None)]
    facts = {"Couple Debt": -1, "Repayment Behavior": 1, "Limitation of Action": 1}
    case = read(fact_labels=facts).rows["cases"][0]
    assert (case["couple_debt"], case["repayment_behavior"], case["limitation_of_action"]) == (None, True, None)
