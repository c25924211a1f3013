import pytest

from extractors.mainland.claims.rates import find_rates
from tests.mainland.reading import extract, judgment, outcomes, spoken

REST = "二、驳回原告的其他诉讼请求。"
ASKED = "被告归还借款5万元及利息（自2017年1月1日起按月利率2%计算至实际清偿之日）"


def granted(principal="5万元", start="2017年1月1日", rate="年利率24%", end="实际清偿之日"):
    return f"一、被告罗小禾归还原告借款{principal}及利息（自{start}起按{rate}计算至{end}）；"


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [
        (granted(), "support"),
        (granted(end="本判决确定的履行之日") + REST, "support"),
        (granted(principal="49999.6元"), "support"),
        (granted(principal="48000元"), "partial"),
        (granted(start="2017年1月2日"), "partial"),
        (granted(start="起诉之日"), "partial"),
        (granted(rate="年利率6%"), "partial"),
        (granted(rate="银行同期贷款利率的四倍"), "partial"),
        ("一、被告罗小禾归还原告借款5万元；" + REST, "partial"),
        ("驳回原告尤思远的全部诉讼请求。", "reject"),
    ],
)
def test_outcome_comes_from_the_figures_not_from_the_dismissal(ruling, outcome):
    assert outcomes(extract(judgment(ASKED, ruling))[0]) == [("principal", outcome)]


def test_fewer_defendants_is_partial():
    document = judgment("两被告归还借款5万元", "一、被告罗小禾归还原告借款5万元；" + REST, defendants="罗小禾、岑望舒")
    assert outcomes(extract(document)[0]) == [("principal", "partial")]


@pytest.mark.parametrize(
    ("order", "outcome"),
    [
        ("被告岑望舒对上述债务承担连带清偿责任", "support"),
        ("被告岑望舒对被告罗小禾不能清偿的部分承担赔偿责任", "partial"),
        ("被告罗小禾支付原告公告费", "reject"),
    ],
)
def test_guarantee_is_judged_apart_from_the_debt(order, outcome):
    document = judgment(
        "1、被告罗小禾归还借款5万元；2、被告岑望舒对上述债务承担连带责任",
        f"一、被告罗小禾归还原告借款4万元；二、{order}；三、驳回原告的其他诉讼请求。",
        defendants="罗小禾、岑望舒",
    )
    assert outcomes(extract(document)[0]) == [("principal", "partial"), ("guarantee", outcome)]


def test_claim_that_the_court_passes_over_in_silence_has_no_outcome():
    document = judgment("1、被告归还借款5万元；2、被告按年利率6%支付利息")
    assert outcomes(extract(document)[0]) == [("principal", "support"), ("interest", None)]


@pytest.mark.parametrize(
    ("prayer", "kinds"),
    [
        ("被告归还借款5万元，并支付利息，诉讼费由被告承担", ["principal"]),
        ("被告归还借款5万元（其中甲笔2万元；乙笔3万元）；被告支付违约金1000元", ["principal", "penalty"]),
        ("（1）归还借款5万元；（2）按月利率1.5%支付利息；（3）承担诉讼费、律师费", ["principal", "interest", "fees"]),
        ("一、解除借款合同。二、归还本金5万元。三、原告对抵押物优先受偿", ["other", "principal", "guarantee"]),
        (
            "1.归还借款5万元；2.2017年1月1日起的利息按年利率6%支付；3.保全费由被告负担",
            ["principal", "interest", "costs"],
        ),
    ],
)
def test_prayer_is_split_as_the_plaintiff_wrote_it(prayer, kinds):
    assert [kind for kind, _ in outcomes(extract(judgment(prayer))[0])] == kinds


@pytest.mark.parametrize(
    ("amendment", "amounts"),
    [
        ("庭审中，原告撤回第二项诉讼请求。", [60000]),
        ("审理中，原告将第一项诉讼请求变更为：被告归还借款5万元。", [50000, 900]),
        ("诉讼中，原告变更诉讼请求为：1、被告归还借款5万元；2、被告支付利息300元。", [50000, 300]),
        ("庭审中，原告自愿放弃1万元借款的诉讼请求。", [50000, 900]),
        ("庭审中，原告增加诉讼请求：要求被告支付律师费2000元。", [60000, 900, 2000]),
        ("被告未到庭，视为放弃对原告利息请求的抗辩。", [60000, 900]),
    ],
)
def test_claims_are_the_final_ones(amendment, amounts):
    document = judgment("1、被告归还借款6万元；2、被告支付利息900元", findings=f"经审理查明：借款属实。{amendment}")
    assert [claim["amount_cny"] for claim in extract(document)[0].rows["claims"]] == amounts


@pytest.mark.parametrize(
    ("prayer", "amounts"),
    [
        ("被告归还借款本金6××××元及利息900元", [None]),
        ("被告归还借款本息合计60900元", [60900]),
        ("1、被告归还借款6万元；2、被告按月利率1%支付利息，本息合计60900元", [60000, None]),
    ],
)
def test_a_claims_sum_is_never_that_of_another_head(prayer, amounts):
    assert [claim["amount_cny"] for claim in extract(judgment(prayer))[0].rows["claims"]] == amounts


@pytest.mark.parametrize(
    "opening",
    ["经审理查明，", "本院经审理认定：", "本院查明：", "认定事实如下：", "上述证据本院予以确认。", "经审查，", ""],
)
@pytest.mark.parametrize("defence", ["被告辩称，借款已经还清。", "被告未作答辩。"])
def test_findings_never_enter_the_utterances(opening, defence):
    (extraction,) = extract(
        judgment(defence=defence, findings=f"{opening}款项系在茶楼交付。", reasons="辩解不能成立。")
    )
    assert spoken(extraction) == [("plaintiff", "原告向本院提出诉讼请求：被告归还借款5万元。"), ("defendant", defence)]


@pytest.mark.parametrize(
    ("findings", "facts"),
    [
        ("双方未约定利息和借款期限", []),
        ("借条载明还款日期为2017年6月1日", ["term_of_repayment"]),
        ("约定借期一年，月息一分五", ["agreed_loan_period", "term_of_repayment", "interest_dispute"]),
        ("约定逾期按月利率2%计息", ["interest_dispute"]),
        ("约定如未按时付款，应支付违约金", ["liquidated_damages"]),
        ("被告已支付利息3000元", ["repayment_behavior"]),
        ("被告辩称已归还1万元，但无证据", []),
        ("被告至今未归还本金5万元", []),
    ],
)
def test_facts_are_what_the_court_finds(findings, facts):
    (extraction,) = extract(
        judgment(findings=f"经审理查明：被告向原告借款5万元，并出具借条一份交原告收执。{findings}。")
    )
    assert extraction.line()["facts"] == ["loan_established", *facts]


@pytest.mark.parametrize(
    ("words", "percent"),
    [
        ("月息2分", 24),
        ("月息一分五", 18),
        ("年息1分2", 12),
        ("月息8厘", 9.6),
        ("月利率15‰", 18),
        ("日万分之五", 18),
        ("自2017年1月1日起按6%计", 6),
        ("按1.5%/月", 18),
        ("按2021年3月22日贷款市场报价利率1年期为3.85%", 3.85),
        ("合同期内利息按年利率9%", 9),
        ("因贷款产生的利息按年利率9%", 9),
    ],
)
def test_rates_are_brought_to_a_year(words, percent):
    assert [rate.pct for rate in find_rates(words)] == [percent]


@pytest.mark.parametrize(
    ("prayer", "principal"),
    [
        ("被告归还借款3万5", 35000),
        ("被告归还借款3万5元及利息", 35000),
        ("被告归还借款3万5及利息", 35000),
        ("被告归还借款2万3千5", 23500),
        ("被告归还借款3万零5元", 30005),
        ("被告归还借款3万5000元", 35000),
        ("被告归还借款3万元、利息600元，此后利息计至本金还清之日，暂合计30600元", 30000),
    ],
)
def test_principal_as_it_is_written(prayer, principal):
    assert extract(judgment(prayer))[0].line()["principal_claimed_cny"] == principal


def test_an_amended_rate_replaces_the_one_that_the_amendment_names_first():
    document = judgment(
        ASKED.replace("2%", "3%"), granted(), findings="经审理查明：借款属实。庭审中，原告变更利率3%为2%。"
    )
    (claim,) = extract(document)[0].rows["claims"]
    assert (claim["annual_rate_pct"], claim["outcome"]) == (24, "support")
