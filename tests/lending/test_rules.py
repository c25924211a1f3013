import random
import subprocess
import sys
from datetime import date, timedelta
from string import Formatter

import pytest

from benchmarks.lending_cases import RULES, invent
from benchmarks.lending_law import is_near
from ljp_engine.lending.articles import cite
from ljp_engine.lending.reasons import REASONS
from tests.lending.judging import complaint, judge, read, rows_of
from warehouse.schema.loans import CHOICES, LOANS

PRINCIPAL = "被告归还借款本金100000元"
OLD_LOAN = "2015年3月1日，被告向原告借款100000元，出具借条，约定于2016年2月28日前还清。"
INVENTED = invent(1, seed=1)


@pytest.mark.parametrize("rule", [rule.__name__ for rule in RULES])
@pytest.mark.parametrize("kind", ["cut", "near"])
def test_each_rule_cuts_its_case_and_leaves_the_near_miss(rule, kind):
    case = INVENTED[f"{rule}-{kind}-0"]
    result = rows_of(read(case.text()))
    decided = {row["claim_no"]: row["decides"] for row in reversed(result["claim_findings"]) if row["decides"]}
    assert [decided.get(number + 1, "support") for number in range(len(case.outcomes))] == case.outcomes
    assert is_near(result["debts"][0]["principal_due_cny"], case.principal)


def test_a_complaint_alone_is_told_what_a_plea_of_limitation_would_do():
    [finding] = judge([PRINCIPAL], OLD_LOAN)["claim_findings"]
    assert (finding["reason"], finding["effect"], finding["decides"]) == ("limitation_if_pleaded", "risk", None)
    assert "2019-02-28" in finding["because"]
    assert "2019年2月28日" in finding["because_zh"]
    assert "2016年2月28日" in finding["quote"]


@pytest.mark.parametrize(
    ("story", "reason"),
    [
        ("", "time_barred"),
        ("原告多次催讨未果。", "limitation_unproved"),
        ("2025年3月1日，被告出具还款承诺书，承诺继续还款。", "limitation_interruption_told"),
    ],
)
def test_a_plea_of_limitation_decides_only_if_nothing_is_left_to_prove(story, reason):
    turns = f"审：现在开庭。\n原：诉讼请求：判令{PRINCIPAL}。事实与理由：{OLD_LOAN}{story}\n审：被告答辩。\n"
    hearing = f"庭审笔录\n案由：民间借贷纠纷\n开庭时间：2026年9月14日\n{turns}被：已过诉讼时效。\n审：休庭。"
    assert rows_of(read(hearing))["claim_findings"][0]["reason"] == reason


def test_interest_for_the_term_alone_fails_if_none_was_agreed():
    result = judge([PRINCIPAL, "被告支付借期内利息12000元"], OLD_LOAN + "双方未约定利息。")
    assert [row["claim_no"] for row in result["claim_findings"] if row["effect"] == "rejects"] == [2]
    assert result["debts"][0]["interest_due_cny"] == 0


def test_a_corrected_term_needs_no_proof():
    tables = complaint([PRINCIPAL], OLD_LOAN)
    tables["loans"] = LOANS.from_rows([tables["loans"].to_pylist()[0] | {"delivered_cny": 90000}])
    result = rows_of(tables)
    assert result["claim_findings"][0]["decides"] == "partial"
    assert result["debts"][0]["principal_due_cny"] == 90000


@pytest.mark.parametrize(
    ("filed_on", "lent_on", "cited"),
    [
        (date(2026, 1, 1), date(2024, 1, 1), "Civil Code art. 670; Private Lending Provisions art. 26"),
        (date(2026, 1, 1), date(2020, 1, 1), "Contract Law art. 200; Private Lending Provisions art. 26"),
        (date(2018, 1, 1), date(2017, 1, 1), "Contract Law art. 200; Private Lending Provisions (2015) art. 27"),
        (date(2014, 1, 1), None, "Contract Law art. 200"),
    ],
)
def test_articles_are_those_in_force_for_the_case(filed_on, lent_on, cited):
    assert cite(REASONS["deducted"].articles, filed_on, lent_on)[0] == cited


def test_every_reason_has_an_article_in_every_year_and_the_same_blanks_in_both_languages():
    for name, reason in REASONS.items():
        assert all(all(cite(reason.articles, date(year, 10, 1), None)) for year in range(2014, 2023)), name
        english, chinese = ({part[1] for part in Formatter().parse(text)} for text in (reason.english, reason.chinese))
        assert english - {None} == chinese - {None}, name


def test_any_terms_give_findings_and_a_debt_within_the_claim():
    draw = random.Random(0)
    values = {
        "BIGINT": lambda _: draw.choice((0, 1, 6, 30000, 100000, 10**12)),
        "DOUBLE": lambda _: draw.choice((0.0, 4.0, 12.0, 36.0, 1e4)),
        "BOOLEAN": lambda _: draw.random() < 0.5,
        "DATE": lambda _: draw.choice((date(2012, 1, 1) + timedelta(draw.randrange(6000)), date.min, date.max)),
        "VARCHAR": lambda name: draw.choice(list(CHOICES[name])),
    }
    texts = [read(case.text()) for case in list(INVENTED.values())[::2]]
    for tables in texts * 20:
        told = tables["loans"].to_pylist()[0]
        loans = [
            told | {"loan_no": number} | {f.name: values[f.type](f.name) for f in draw.sample(LOANS.factors, 12)}
            for number in range(1, draw.randint(2, 3))
        ]
        [debt] = rows_of(tables | {"loans": LOANS.from_rows(loans)})["debts"]
        assert 0 <= (debt["principal_due_cny"] or 0) <= tables["cases"]["principal_claimed_cny"][0].as_py()
        assert (debt["interest_due_cny"] is None) == bool(debt["missing"])
        assert (debt["interest_due_cny"] or 0) >= 0


def test_the_rules_load_no_network():
    code = "import sys, ljp_engine.lending; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
