import random
from collections import defaultdict
from datetime import date

import pytest

from benchmarks.formulas_accuracy import harvest
from benchmarks.keys import DATA
from ljp_engine.formulas.assuming import assume
from ljp_engine.formulas.depreciation import LIVES, declining_balance, months_used, straight_line
from ljp_engine.formulas.heads import Working, work_out
from ljp_engine.formulas.hoffmann import coefficient, dollars, periods_between
from ljp_engine.formulas.statistics import Statistics
from warehouse.schema.accounts import ACCOUNTS

DAY = date(2025, 6, 1)
STATISTICS = Statistics()


def amount(statistics=STATISTICS, **stated):
    [working] = work_out(stated, statistics, DAY)
    return working.amount


def test_the_first_payment_is_not_discounted_and_a_part_counts_in_proportion():
    assert coefficient(1) == 1
    assert coefficient(2.5) == pytest.approx(1 + 1 / 1.05 + 0.5 / 1.1)
    assert coefficient(2, 12) == pytest.approx(1 + 1 / (1 + 0.05 / 12))
    assert (dollars(0.5), dollars(2.5)) == (1, 3)


def test_periods_grow_with_the_end_and_are_whole_on_anniversaries():
    draw = random.Random(0).randint
    for _ in range(200):
        start = date.fromordinal(draw(730_000, 740_000))
        end = start.toordinal() + draw(0, 20_000)
        for per_year in (1, 12):
            earlier, later = (periods_between(start, date.fromordinal(end + more), per_year) for more in (0, 1))
            assert earlier < later
    assert periods_between(date(2020, 3, 9), date(2031, 3, 9)) == 11


def test_depreciation():
    assert declining_balance(10_000, LIVES["motorcycle"], 18) == [4640, 3396]
    assert declining_balance(10_000, LIVES["car"], 61) == [1000]
    assert [straight_line(12_000, LIVES["car"], months) for months in (30, 99)] == [7000, 2000]
    assert months_used(date(2022, 3, 15), date(2023, 3, 16)) == 13


def test_lost_capacity_runs_to_65_on_the_minimum_wage_where_none_is_given():
    terms = {"plaintiff_age": 35, "lost_capacity_percent": 10}
    assert amount(**terms, monthly_income_twd=50_000) == round(60_000 * 18.62931362)
    assert amount(**terms) == round(28_590 * 1.2 * 18.62931362)
    assert amount(**terms | {"plaintiff_age": 70}) == 0
    assert amount(**terms | {"plaintiff_age": 10}) == round(28_590 * 1.2 * (coefficient(55) - coefficient(8)))


def test_support_ends_with_the_shorter_life_or_a_child_s_majority():
    terms = {"supporters": 2, "monthly_support_twd": 20_000}
    assert amount(**terms, relation="child", plaintiff_age=8) == round(120_000 * coefficient(10))
    assert amount(**terms, relation="child", plaintiff_age=30) == 0
    shorter = STATISTICS.life_expectancy(80, "male", DAY).value
    widow = amount(**terms, relation="spouse", plaintiff_age=66, sex="female", victim_age=80, victim_sex="male")
    assert widow == round(120_000 * coefficient(shorter))


def test_a_user_s_newer_rows_count_from_their_date():
    added = {"minimum_wage": [{"effective_date": date(2025, 5, 1), "monthly_twd": 50_000}]}
    terms = {"plaintiff_age": 64, "lost_capacity_percent": 10}
    assert amount(Statistics(added), **terms) == 60_000
    assert amount(Statistics(added), **terms, accident_on=date(2025, 4, 30)) == 34_308


@pytest.mark.parametrize(
    ("head", "account", "claimed", "allowed"),
    [
        ("lost_capacity", {}, 500, 500),
        ("lost_capacity", {"lost_capacity_claimed_twd": 900}, 900, None),
        ("lost_capacity", {"prayed_twd": 300, "medical_claimed_twd": 100}, 200, 200),
        ("lost_capacity", {"prayed_twd": 100, "medical_claimed_twd": 100}, None, None),
        ("support", {"support_claimed_twd": 400}, 400, 400),
        ("care", {"care_claimed_twd": 70}, 570, 570),
        ("property", {}, 1100, 500),
        ("property", {"property_claimed_twd": 1150}, 1150, 550),
    ],
)
def test_a_formula_beside_the_claim_and_the_prayer(head, account, claimed, allowed):
    account = dict.fromkeys(ACCOUNTS.names) | account
    assume(account, Working(head, 500, []), {"parts_twd": 1000, "labour_twd": 100})
    assert (account[f"{head}_claimed_twd"], account[f"{head}_allowed_twd"]) == (claimed, allowed)


@pytest.mark.skipif(not DATA.exists(), reason="needs the real judgments")
def test_the_calculations_that_judgments_quote():
    exact = defaultdict(list)
    for quoted in harvest(["death.zip", "injury.parquet"]):
        exact[quoted.kind].append(quoted.ours == quoted.theirs)
    floors = {"Hoffmann, by the year": 0.98, "Hoffmann, by the month": 0.98, "declining balance": 0.98}
    for kind, floor in (floors | {"straight line": 0.95, "past the useful life": 0.97}).items():
        assert len(exact[kind]) > 100
        assert sum(exact[kind]) / len(exact[kind]) >= floor, kind
