from datetime import date

import pytest

from tests.lending.judging import ON, judge, read, rows_of
from warehouse.schema.rates import LPR_FIXINGS, RATES

LOAN = "2023年3月1日，被告向原告借款100000元，出具借条，约定{}，于2024年2月29日前还清。"
ASKED = "被告归还借款本金100000元，并支付利息（以100000元为基数，自{}起按年利率{}%计算至付清之日止）"


def periods(result):
    lines = (line for line in result["debt_schedule"] if line["entry"] == "interest")
    return [(str(line["starts_on"]), line["days"], line["base_cny"], line["rate_pct"]) for line in lines]


def due(result):
    return result["debts"][0]["principal_due_cny"], result["debts"][0]["interest_due_cny"]


def test_interest_stops_at_the_cap_of_the_contract_s_day():
    result = judge([ASKED.format("2023年3月1日", 24)], LOAN.format("月息2分"), on=date(2025, 2, 28))
    assert periods(result) == [("2023-03-01", 730, 100000, 14.6)]
    assert due(result) == (100000, 29200)


def test_an_old_loan_has_two_caps():
    story = "2019年8月20日，被告向原告借款100000元，约定年利率36%。"
    result = judge([ASKED.format("2019年8月20日", 36)], story)
    assert [(start, rate) for start, _, _, rate in periods(result)] == [("2019-08-20", 24), ("2020-08-20", 12)]
    assert "art. 31" in result["claim_findings"][0]["article"]


def test_without_a_rate_interest_is_the_lpr_from_the_default():
    result = judge([ASKED.format("2023年3月1日", 12)], LOAN.replace("约定{}", "未约定利息，约定"), on=date(2025, 3, 1))
    assert periods(result) == [("2024-03-01", 365, 100000, 3.45)]


def test_a_payment_meets_interest_first():
    story = LOAN.format("年利率10%") + "被告于2024年2月29日还款30000元。"
    result = judge([ASKED.format("2023年3月1日", 10)], story, on=date(2025, 2, 28))
    [payment] = (line for line in result["debt_schedule"] if line["entry"] == "repayment")
    assert (payment["to_interest_cny"], payment["to_principal_cny"]) == (10000, 20000)
    assert due(result) == (80000, 8000)


@pytest.mark.parametrize(("claimed", "effects"), [(160000, {"reduces"}), (110000, set())])
def test_a_repayment_beyond_the_first_loan_goes_to_the_next(claimed, effects):
    story = "2023年3月1日，被告向原告借款30000元，出具借条。2023年6月1日，被告又向原告借款130000元，出具借条。"
    result = judge([f"被告归还借款本金{claimed}元"], story + "2024年2月1日，被告归还本金50000元。")
    paid = [(line["loan_no"], line["paid_cny"]) for line in result["debt_schedule"] if line["entry"] == "repayment"]
    assert (paid, due(result)) == ([(1, 30000), (2, 20000)], (110000, 0))
    assert {finding["effect"] for finding in result["claim_findings"]} - {"none", "risk"} == effects


def test_an_undated_payment_meets_the_interest_of_every_loan():
    story = "".join(
        f"{day}，被告向原告借款{cny}元，约定年利率10%。"
        for day, cny in (("2023年3月1日", 30000), ("2023年6月1日", 130000))
    )
    asked = ["被告归还借款本金160000元，并按年利率10%支付自借款之日起至付清之日止的利息"]
    unpaid, paid = (due(judge(asked, story + more)) for more in ("", "被告已还款20000元。"))
    assert paid == (160000, unpaid[1] - 20000)


@pytest.mark.parametrize(("start", "cut"), [("2023年3月1日", True), ("2024年3月1日", False)])
def test_interest_that_was_admittedly_paid_cannot_be_asked_again(start, cut):
    hearing = (
        "民间借贷纠纷庭审笔录\n开庭时间：2025年3月1日\n审：原告陈述诉讼请求。\n"
        f"原：诉讼请求：1.判令{ASKED.format(start, 10)}。事实与理由：{LOAN.format('年利率10%')}\n"
        "审：被告答辩。\n被：借款属实，我于2024年2月29日支付利息10000元。\n审：原告是否认可？\n原：认可，收到了。\n"
    )
    findings = rows_of(read(hearing))["claim_findings"]
    assert [each["reason"] for each in findings if each["effect"] == "reduces"] == ["interest_part_paid"] * cut


def test_interest_paid_monthly_above_the_cap_repays_principal():
    story = LOAN.format("月息3分") + "被告按月支付利息至2023年5月1日。"
    left = (100000 * (1 + 0.146 * 31 / 365) - 3000) * (1 + 0.146 * 30 / 365) - 3000
    assert due(judge([ASKED.format("2023年5月2日", 14.6)], story))[0] == round(left)


def test_no_more_interest_is_due_than_is_claimed():
    result = judge([ASKED.format("2024年3月1日", 6)], LOAN.format("年利率12%"), on=date(2025, 3, 1))
    assert due(result) == (100000, 6000)


@pytest.mark.parametrize(
    ("claim", "story", "missing", "sums"),
    [
        ("被告归还借款", "被告向原告借款，至今未还。", "face_cny", (None, None)),
        ("被告归还借款100000元及利息", "被告曾向原告借款100000元，约定年利率10%。", "lent_on", (100000, None)),
        (ASKED.format("2023年3月1日", 12), "2023年3月1日，被告向原告借款100000元。", "rate_pct", (100000, None)),
        (ASKED.format("2023年3月1日", 1), LOAN.format("年利率1%") + "被告已还款60000元。", "repaid_on", (None, None)),
    ],
)
def test_what_cannot_be_worked_out_gets_no_sum(claim, story, missing, sums):
    result = judge([claim], story)
    assert missing in result["debts"][0]["missing"]
    assert due(result) == sums
    assert "cannot be worked out" in result["debts"][0]["note"]


def test_a_day_past_the_rates_is_said_until_a_user_adds_it():
    asked, story = ASKED.format("2026年12月1日", 12), "2026年12月1日，被告向原告借款100000元，约定年利率12%。"
    result = judge([asked], story, filed_on=ON)
    assert result["debts"][0]["rates_outdated"]
    assert "rates_outdated" in {finding["reason"] for finding in result["claim_findings"]}
    fixings = LPR_FIXINGS.from_rows([{"effective_date": date(2026, 11, 20), "one_year_lpr_percent": 2.5}])
    result = judge([asked], story, filed_on=ON, lpr_fixings=fixings)
    assert not result["debts"][0]["rates_outdated"]
    assert periods(result)[0][3] == 10


def test_published_rows_do_not_depend_on_today():
    [debt] = judge([ASKED.format("2023年3月1日", 12)], LOAN.format("年利率12%"), filed_on=None, on=None)["debts"]
    assert (debt["reckoned_to"], debt["filed_basis"]) == (RATES.known_until, "assumed")


@pytest.mark.parametrize(
    ("filed_on", "lent_on", "cap"),
    [
        (date(2015, 8, 31), date(2013, 1, 1), 24),
        (date(2015, 8, 31), date(2015, 3, 1), 21.4),
        (date(2020, 8, 19), date(2015, 3, 1), 24),
        (date(2025, 1, 1), date(2020, 8, 20), 15.4),
        (date(2025, 1, 1), date(2020, 8, 19), 12.4),
    ],
)
def test_the_cap_by_date(filed_on, lent_on, cap):
    assert RATES.cap(filed_on, lent_on) == cap


@pytest.mark.parametrize(("held", "basis"), [("", "case_number"), ("时间：2023年9月4日\n", "hearing")])
def test_an_undated_hearing_may_have_been_filed_on_any_day_of_its_numbers_year(held, basis):
    record = (
        f"庭审笔录\n案号：（2023）江0199民初7号\n{held}审：原告陈述诉讼请求。\n原：判令被告归还借款5万元。\n被：属实。"
    )
    assert rows_of(read(record))["debts"][0]["filed_basis"] == basis
