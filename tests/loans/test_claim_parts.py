"""What a claim asks, as parts that can be computed."""

import pytest

from extractors.mainland.loans.claim_parts import read_parts

SHOWN = ("asked_cny", "base_cny", "asked_rate_pct", "asked_multiple", "benchmark", "rate_as", "liable_as")


def written(part):
    days = [str(part.get(f"{end}_on") or part.get(end) or "") for end in ("starts", "ends")]
    terms = [
        f"{part[name]:g}" if isinstance(part[name], float) else str(part[name]) for name in SHOWN if part.get(name)
    ]
    return " ".join([part["head"], *terms, *(["~".join(days)] if any(days) else [])])


@pytest.mark.parametrize(
    ("kind", "words", "parts"),
    [
        ("principal", "被告1归还借款本金10万元", "principal 100000"),
        ("principal", "被告偿还借款本息合计13万元", "total 130000"),
        ("principal", "被告归还借款5万元及利息", "principal 50000|interest"),
        (
            "principal",
            "被告归还借款5万元及利息（从起诉之日起按一年期LPR计算至付清之日止）",
            "principal 50000|interest 1 lpr filing~payment",
        ),
        (
            "interest",
            "被告支付利息6000元（以5万元为基数，按月息1分自2022年1月1日暂计至2022年12月31日，之后计至还清之日）",
            "interest 6000 50000 12 2022-01-01~2022-12-31|interest 50000 12 2023-01-01~payment",
        ),
        (
            "interest",
            "被告支付利息（以10万元为基数，自2019年1月1日至2020年8月19日按年利率24%计算；"
            "自2020年8月20日起至实际清偿之日止按起诉时一年期贷款市场报价利率的四倍计算）",
            "interest 100000 24 2019-01-01~2020-08-19|interest 100000 4 lpr 2020-08-20~payment",
        ),
        (
            "interest",
            "被告支付利息，自2019年1月1日起按年利率24%计算，自2020年8月20日起按年利率15.4%计算至付清之日",
            "interest 24 2019-01-01~2020-08-19|interest 15.4 2020-08-20~payment",
        ),
        (
            "interest",
            "被告支付利息（其中3万元从2021年5月1日起，7万元从2021年6月1日起，均按月利率1%计算至实际履行之日止）",
            "interest 30000 12 2021-05-01~payment|interest 70000 12 2021-06-01~payment",
        ),
        (
            "interest",
            "被告支付以8万元为基数、自逾期之日起至清偿之日止按日万分之五计算的违约金",
            "penalty 80000 18 due~payment",
        ),
        (
            "interest",
            "被告支付利息（自2023年1月1日起按年利率12%计算至付清之日）及违约金2万元",
            "interest 12 2023-01-01~payment|penalty 20000",
        ),
        ("interest", "被告自借款之日起按约定利率支付利息至还清之日", "interest agreed loan~payment"),
        (
            "interest",
            "被告支付利息（自2023年1月1日起按月息2分计算至付清之日，不超过一年期LPR的四倍）",
            "interest 24 cap 2023-01-01~payment",
        ),
        (
            "interest",
            "被告支付利息（自2023年1月1日起按年利率24%计算至付清之日）（利率变更为年利率12%）",
            "interest 12 2023-01-01~payment",
        ),
        (
            "interest",
            "被告支付逾期利息（以未还本金为基数，自2023年1月1日起按LPR上浮50%计算至实际支付之日）",
            "interest 1.5 lpr 2023-01-01~payment",
        ),
        (
            "interest",
            "被告支付截至2024年3月1日的利息12000元，并支付自2024年3月2日起至清偿之日止按年利率12%计算的利息",
            "interest 12000 ~2024-03-01|interest 12 2024-03-02~payment",
        ),
        ("principal", "被告归还借款人民币（以下同）6万元", "principal 60000"),
        ("principal", "被告归还两笔借款共计6万元", "principal 60000"),
        ("principal", "被告归还借款6万元（原借9万元；已还3万元）", "principal 60000"),
        ("principal", "两被告归还借款6万元，其中被告1还4万元，被告2还2万元", "principal 60000"),
        ("principal", "被告归还借款3万5及逾期还款损失900元", "principal 35000|interest 900"),
        ("principal", "被告归还借款6万元及按年利率6%计算的利息（放弃利息）", "principal 60000"),
        ("interest", "被告按银行贷款利率即年息5%支付利息", "interest 5"),
        (
            "interest",
            "被告支付利息90元（自2023年1月1日暂计至2023年2月1日，此后按年利率6%计至还清）（同意自2023年3月1日起按年利率5%计算）",
            "interest 5 2023-03-01~payment",
        ),
        ("fees", "被告承担律师费8000元、保全费1000元", "fees 8000"),
        ("guarantee", "被告2对被告1的债务承担连带保证责任", "liability guarantor"),
        ("guarantee", "原告对抵押房屋优先受偿", "liability security"),
    ],
)
def test_parts(kind, words, parts):
    assert "|".join(map(written, read_parts({"kind": kind, "text": words}))) == parts


def test_a_principal_that_was_partly_given_up_is_what_is_left():
    claim = {"kind": "principal", "text": "被告归还借款6万元（放弃1万元借款）", "amount_cny": 50000}
    assert [written(part) for part in read_parts(claim)] == ["principal 50000"]


def test_a_liability_is_laid_on_those_named_before_the_debt():
    (part,) = read_parts({"kind": "guarantee", "text": "被告2、被告3对被告1的债务承担连带责任"})
    assert part["against"] == ["被告2", "被告3"]


def test_interest_for_the_term_is_told_from_overdue_interest():
    words = "被告支付借期内利息6000元及逾期利息（自2023年3月2日起按年利率12%计算至付清之日）"
    assert [part["overdue"] for part in read_parts({"kind": "interest", "text": words})] == [False, True]
