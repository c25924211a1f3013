"""What a ruling grants for each claim, and the ways in which that was misread."""

from dataclasses import replace
from datetime import date

import pytest

from extractors.mainland.document.province import province_of
from extractors.mainland.screen import screen
from tests.mainland.reading import extract, judgment, outcomes

REST = "；\n三、驳回原告的其他诉讼请求。"


def decided(asked, ordered, rest="。", filed="2024年3月5日"):
    document = judgment(
        f"1、被告归还借款15万元；2、{asked}", f"一、被告罗小禾归还原告借款15万元；\n二、{ordered}{rest}"
    )
    document = replace(document, text=document.text.replace("2018年3月5日", filed), decided_on=date(2024, 6, 3))
    return extract(document)[0].rows


def interest(rate, since="2023年9月1日"):
    return f"被告支付利息（自{since}起按{rate}计算至付清之日止）"


@pytest.mark.parametrize(
    ("asked", "ordered", "outcome", "percent", "multiple"),
    [
        ("年利率15%", "一年期贷款市场报价利率的四倍", "partial", 13.8, 4),
        ("年利率14%", "4倍LPR", "partial", 13.8, 4),
        ("年利率13.8%", "一年期贷款市场报价利率（LPR）的四倍", "support", 13.8, 4),
        ("年利率15.4%", "年利率15.4%计至2023年12月1日，此后按LPR的4倍", "partial", 15.4, 4),
        ("一年期LPR的四倍", "年利率13.8%", "support", 13.8, None),
        ("全国银行间同业拆借中心公布的一年期贷款利率", "年利率3.45%", "support", 3.45, None),
        ("银行同期贷款利率", "一年期贷款市场报价利率", "support", 3.45, 1),
        ("LPR的四倍", "年利率12%", "partial", 12, None),
        ("LPR的四倍", "LPR上浮50%", "partial", 5.175, 1.5),
        ("银行同期贷款利率", "银行同期存款利率", "partial", None, None),
        ("银行同期贷款利率", "银行同期贷款利率（以年利率6%为限）", "support", 3.45, 1),
        ("年利率24%", "年利率24%（不得超过LPR的四倍）", "partial", 13.8, None),
    ],
)
def test_floating_rates_are_compared_at_their_dates(asked, ordered, outcome, percent, multiple):
    claim = decided(interest(asked), interest(ordered))["claims"][1]
    assert (claim["outcome"], claim["granted_rate_pct"], claim["granted_benchmark_multiple"]) == (
        outcome,
        percent,
        multiple,
    )


@pytest.mark.parametrize(
    ("until", "ordered", "rest", "outcome"),
    [
        ("2019年3月1日", 5000, REST, "partial"),
        ("2019年3月1日", 5000, "。", "partial"),
        ("2019年3月1日", 36000, REST, "support"),
        ("付清之日", 36000, REST, "partial"),
        ("付清之日", 5000, "。", "partial"),
    ],
)
def test_a_lump_sum_is_compared_with_what_the_rate_would_give(until, ordered, rest, outcome):
    asked = f"被告支付利息（以150000元为基数，自2018年3月1日起按年利率24%计算至{until}）"
    claim = decided(asked, f"被告支付利息{ordered}元", rest)["claims"][1]
    assert (claim["outcome"], claim["granted_cny"]) == (outcome, ordered)


@pytest.mark.parametrize(
    ("asked", "kind"),
    [
        ("被告支付原告为要账花去的油费、过路费、饭费共2600元", "fees"),
        ("被告承担讨债开支2600元", "fees"),
        ("被告赔偿精神损失2600元", "other"),
    ],
)
def test_outlays_are_no_principal(asked, kind):
    rows = decided(asked, "驳回原告的其他诉讼请求")
    assert rows["cases"][0]["principal_claimed_cny"] == 150000
    assert [(row["kind"], row["granted_cny"]) for row in rows["claims"]] == [
        ("principal", 150000),
        (kind, 0 if kind == "fees" else None),
    ]


@pytest.mark.parametrize(
    "order",
    [
        "若被告未在上述期限内履行还款义务，原告有权就抵押房屋拍卖所得价款在120000元内优先受偿",
        "如被告不能清偿，原告可以拍卖抵押车辆，以12万元为限优先受偿",
        "被告岑望舒在12万元范围内承担连带清偿责任",
    ],
)
def test_the_limit_of_a_security_is_no_principal(order):
    (case,) = decided("原告对抵押物优先受偿", order)["cases"]
    assert (case["principal_awarded_cny"], case["review"]) == (150000, None)


@pytest.mark.parametrize(
    ("spelt", "currency"),
    [("{}0000美元", "USD"), ("港币{}万元", "HKD"), ("{}万欧元（折合人民币99万元）", "EUR"), ("美金{}万", "USD")],
)
def test_foreign_sums_are_compared_but_never_stored_as_yuan(spelt, currency):
    (extraction,) = extract(judgment(f"被告归还借款{spelt.format(15)}", f"被告罗小禾归还原告借款{spelt.format(12)}。"))
    (case,), (claim,) = extraction.rows["cases"], extraction.rows["claims"]
    assert (case["currency"], claim["outcome"]) == (currency, "partial")
    assert {
        case["principal_claimed_cny"],
        case["principal_awarded_cny"],
        claim["amount_cny"],
        claim["granted_cny"],
    } == {None}


@pytest.mark.parametrize("opening", ["就争议事实，原告举证如下：", "证据清单：", "另有下列材料："])
def test_exhibits_are_no_claims(opening):
    amended = "庭审中，原告变更诉讼请求为：\n1、判令被告归还借款4万元；\n2、判令被告支付利息100元。"
    document = judgment(defence=f"{amended}\n{opening}\n1、借条一份；\n2、聊天记录；\n3、银行流水。")
    assert [kind for kind, _ in outcomes(extract(document)[0])] == ["principal", "interest"]


def test_interest_that_stops_on_a_day_is_cut():
    asked = interest("年利率12%")
    assert decided(asked, asked.replace("付清之日", "2023年12月1日"), REST)["claims"][1]["outcome"] == "partial"


def test_more_awarded_than_claimed_is_flagged():
    (extraction,) = extract(judgment("被告归还借款5000元"))
    assert extraction.rows["cases"][0]["review"] == "more principal awarded than claimed"


@pytest.mark.parametrize("title", ["尤思远诉罗小禾民间借贷纠纷案", "【案例】民间借贷纠纷\n来源：某网"])
@pytest.mark.parametrize("heading", ["民事判决书\n（2019）江02民终731号", "民事判决书\n上诉人（原审被告）：罗小禾。"])
def test_an_appeal_under_a_title_is_left(title, heading):
    assert screen(judgment(heading=f"{title}\n青河市中级人民法院\n{heading}")).reason == "not first instance"


@pytest.mark.parametrize(
    ("court", "number", "province"),
    [
        ("广西壮族自治区青河县人民法院", None, "广西"),
        (None, "（2019）浙0199民初1号", "浙江"),
        ("青河县人民法院", "（2015）青民初1号", None),
    ],
)
def test_province(court, number, province):
    assert province_of(court, number) == province
