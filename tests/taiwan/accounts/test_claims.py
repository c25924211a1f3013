from pathlib import Path

import pytest

from tests.taiwan.accounts.suits import KILLED, TWO, accounts, complaint, judgment, pick


def saved(name):
    return accounts((Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8"))


def claimed(account):
    return {head: sums[0] for head, sums in account["heads"].items()}


def test_future_costs_count_with_their_heads():
    (account,) = saved("future-costs")
    assert claimed(account) == {"medical": 600_000, "care": 2_000_000, "property": 300_000, "solatium": 1_000_000}
    assert (account["unitemised_twd"], account.get("review")) == (0, None)


def test_the_compensation_fund_is_shared_as_the_complaint_says():
    four = saved("fund-received")
    assert [account["insurance_received_twd"] for account in four] == [500_000] * 4
    assert [sum(claimed(account).values()) for account in four] == [4_311_014, *[2_500_000] * 3]


def test_a_sum_paid_is_not_added_to_its_head():
    (account,) = saved("paid-for-the-funeral")
    assert (claimed(account)["funeral"], account["paid_received_twd"]) == (314_600, 244_600)


def test_listed_fares_are_added_up():
    assert claimed(saved("listed-fares")[0])["transport"] == 1600


def test_what_is_left_of_a_complaints_prayer_is_shown_and_counted_as_other():
    (account,) = accounts(complaint("900,000元", "原告支出醫療費用50,000元，並請求精神慰撫金500,000元"))
    assert claimed(account) == {"medical": 50_000, "solatium": 500_000, "other": 350_000}
    assert account["unitemised_twd"] == 350_000
    assert "350,000 of the prayer" in account["review"]


def test_heads_above_a_complaints_prayer_are_flagged():
    (account,) = accounts(complaint("300,000元", "原告支出醫療費用51,230元，並請求精神慰撫金500,000元"))
    assert account["review"] == "the heads add up to more than the prayer"


@pytest.mark.parametrize(
    ("prayer", "claims", "heads"),
    [
        (105_000, "原告支出醫療費用5,000元、將來醫療費用10萬元", {"medical": 105_000}),
        (60_800, "⒈看護費用：以每日2,000元計算，共計6萬元。⒉交通費800元", {"care": 60_000, "transport": 800}),
        (90_000, "原告受有90,000元之工作損失", {"lost_earnings": 90_000}),
        (9000, "原告支出醫療費及交通費共9,000元", {"other": 9000}),
        (5300, "原告支出醫療費、交通費各5,000元、300元", {"medical": 5000, "transport": 300}),
        (3000, "原告支出醫療費用1,500元、輔具費用1,500元", {"medical": 3000}),
        (7100, "原告支出機車修理費7,100元（零件5,100元、工資2,000元）", {"property": 7100}),
        (8100, "原告支出醫療費用5,100元、犬隻收容費用3,000元", {"medical": 5100, "other": 3000}),
        (20_000, "原告支出醫療費用51,230元，扣除已領取之強制險31,230元", {"medical": 51_230}),
    ],
)
def test_heads_add_up_to_the_prayer(prayer, claims, heads):
    (account,) = accounts(complaint(f"{prayer + 200_000:,}元", claims + "。另請求精神慰撫金20萬元"))
    assert (claimed(account), account["unitemised_twd"]) == (heads | {"solatium": 200_000}, 0)


@pytest.mark.parametrize(
    ("words", "sums"),
    [
        ("原告已各領取強制汽車責任保險金100萬元", [1_000_000, 1_000_000]),
        ("原告林秋風、林春雨分別受領強制險給付60萬元、70萬元", [700_000, 600_000]),
        ("原告已領取強制險理賠共200萬元", [1_000_000, 1_000_000]),
        ("原告林春雨尚未請領強制險200萬元", [None, None]),
    ],
)
def test_insurance_received(words, sums):
    text = judgment("原告之訴駁回", f"原告各請求慰撫金300萬元。{words}", "被告並無過失", facts=KILLED, plaintiffs=TWO)
    assert [account.get("insurance_received_twd") for account in accounts(text)] == sums


def test_an_amended_prayer_replaces_the_first():
    claims = "原告原聲明被告應給付原告30萬元，嗣減縮聲明為被告應給付原告25萬元。原告請求精神慰撫金25萬元"
    (account,) = accounts(judgment("被告應給付原告新臺幣80,000元", claims, "認原告請求精神慰撫金以80,000元為適當"))
    assert pick(account, ["prayed_twd", "ordered_twd"]) == {"prayed_twd": 250_000, "ordered_twd": 80_000}
