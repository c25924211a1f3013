"""The loans' tables as a whole: their shape, their quotes, and what must hold for any text."""

import json
import random
from datetime import date, timedelta

import pytest

from benchmarks.keys import DATA
from extractors.mainland.loans.figures import mark
from extractors.mainland.loans.rows import with_loans
from tests.loans.telling import read, values
from tests.loans.test_wordings import LINES
from tests.mainland.reading import extract, judgment
from warehouse.schema.loans import CHOICES, TABLES
from warehouse.schema.mainland import TABLES as MASKED

CLAUSES = [
    clause for line in LINES for clause in line.split("\t")[0].replace("|", "。").replace("。", "，").split("，")
]
RATES = {"月息{}分": 12, "月利率{}%": 12, "年利率{}%": 1, "月利率{}‰": 1.2, "日利率万分之{}": 3.6, "月息{}厘": 1.2}


def jumble(chance):
    def turn():
        words = (chance.choice(CLAUSES)[chance.choice((0, 0, 2)) :] + chance.choice("，，。；") for _ in range(8))
        return chance.choice("原原被审") + "：" + "".join(words)

    return "|".join(turn() for _ in range(chance.randint(1, 5)))


@pytest.mark.parametrize("seed", range(4))
def test_any_jumble_gives_rows_that_fit_their_tables(seed):
    chance = random.Random(seed)
    for _ in range(60):
        rows = read(jumble(chance), jumble(chance)[:80])
        assert rows["loans"]
        for table in TABLES:
            table.check(rows[table.name])
            assert all(row.keys() <= set(table.names) for row in rows[table.name])
            table.from_rows(rows[table.name])
        for row in rows["loan_statements"]:
            value = rows["loans"][row["loan_no"] - 1][row["factor"]]
            assert json.loads(row["value"]) == (str(value) if isinstance(value, date) else value)
            assert value in CHOICES.get(row["factor"], (value,))
            assert row["quote"]
        paid = ("principal_repaid_cny", "interest_paid_cny", "other_repaid_cny")
        total = sum(rows["loans"][0].get(name, 0) for name in paid)
        assert total == sum(event["paid_cny"] or 0 for event in rows["loan_events"])


def test_a_quote_restores_the_words_as_written():
    for clause in (clause for clause in CLAUSES if clause[-1:].isalnum()):
        marked = mark(clause)
        assert marked.quote(0, len(marked.text)) == clause


def test_any_sum_day_and_spelling_of_a_rate_is_read_back():
    chance = random.Random(0)
    for _ in range(100):
        face, figure = chance.randint(1, 900) * 1000, chance.randint(1, 9)
        lent = date(2010, 1, 1) + timedelta(chance.randrange(6000))
        spelling, times = chance.choice(list(RATES.items()))
        written = chance.choice((f"{face}元", f"{face:,}元", f"{face / 10_000:g}万元", f"人民币{face}.00元整"))
        day = chance.choice(("{0.year}年{0.month}月{0.day}日", "{0:%Y年%m月%d日}", "{0:%Y-%m-%d}")).format(lent)
        (loan,) = read(f"原：{day}，被告1向原告借款{written}，约定{spelling.format(figure)}。", f"归还{face}元")[
            "loans"
        ]
        assert (loan["face_cny"], loan["lent_on"], loan["rate_pct"]) == (face, lent, pytest.approx(figure * times))


def test_each_loan_keeps_its_own_terms():
    rows = read(
        "原：2021年1月5日，被告1向原告借款4万元，约定月息1分，借期一年。"
        "2021年6月5日，被告1又借款6万元，约定月息2分。两笔借款均由被告2提供连带保证。"
    )
    first, second = values(rows, 1), values(rows, 2)
    assert (first["face_cny"], first["rate_pct"], first["due_on"]) == ("40000~", "12~", "2022-01-05~")
    assert (second["face_cny"], second["rate_pct"], second.get("due_on")) == ("60000~", "24~", None)
    assert first["guarantee_form"] == second["guarantee_form"] == "joint~"


def test_a_short_answer_is_quoted_with_its_question():
    rows = read("原：…|审：到期后有无催讨？|原：没有。")
    (demand,) = (row for row in rows["loan_statements"] if row["factor"] == "demanded")
    assert (demand["said_by"], demand["quote"]) == ("plaintiff", "到期后有无催讨？ 没有。")


def test_the_courts_findings_are_not_read_and_stored_rows_give_the_same_loans():
    told = "被告归还借款5万元。事实和理由：2017年1月5日，被告罗小禾向原告借款5万元"
    (extraction,) = extract(judgment(told, findings="经审理查明：约定月息3分，原告实际交付4万元。"))
    (loan,) = extraction.rows["loans"]
    assert (loan["face_cny"], loan.get("rate_pct"), loan.get("delivered_cny")) == (50000, None, None)
    assert not any("罗小禾" in row["quote"] for row in extraction.rows["loan_statements"])
    stored = with_loans({table.name: table.from_rows(extraction.rows[table.name]) for table in MASKED})
    assert all(stored[table.name] == table.from_rows(extraction.rows[table.name]) for table in TABLES)


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the real judgments")
def test_real_pleadings_agree_with_the_findings():
    from benchmarks.keys import held_out
    from benchmarks.loans_accuracy import agreement, cases

    counts = agreement(cases(lambda doc_id: held_out(doc_id) and doc_id < "8"))
    for name in ("face_cny", "lent_on", "rate_pct"):
        assert counts[name]["right"] >= 0.8 * counts[name]["read"] >= 20
