"""Complaints and hearings as lawyers, clerks and lenders write them: kept with their claim if about a loan."""

import pytest

from extractors.mainland.screen import screen
from tests.mainland.reading import extract
from warehouse.schema.records import Document

PARTIES = "原告：尤思远，男，1980年1月2日出生，汉族，住青河市。\n被告：罗小禾，女，1985年3月4日出生，汉族，住青河市。"
PRAYER = "诉讼请求：\n1.判令被告归还借款5万元；\n2.诉讼费由被告承担。"
STORY = "事实与理由：\n2024年3月1日，被告向原告借款5万元，至今未还。"
CLOSE = "此致\n青河市东湖区人民法院\n具状人：尤思远\n2026年5月6日"


def complaint(title="民事起诉状", parties=PARTIES, prayer=PRAYER, story=STORY, close=CLOSE):
    return "\n".join(filter(None, [title, parties, prayer, story, close]))


def hearing(opening="现在开庭。", asks="原告陈述诉讼请求。", prayer="判令被告归还借款5万元。", header="", more=""):
    return f"庭审笔录\n{header}\n审：{opening}\n审：{asks}\n原：{prayer}\n审：被告答辩。\n被：借钱是事实。\n{more}"


KEPT = [
    complaint(story="事实与理由：\n原告通过中国工商银行向被告转账5万元，被告出具借条。"),
    complaint(story="事实与理由：\n被告称要归还信用社贷款，向原告借款5万元。"),
    complaint(story="事实与理由：\n原告从银行取出现金5万元借给被告，后双方因还款发生纠纷\n故起诉。"),
    complaint(story="事实与理由：\n被告因与他人买卖合同纠纷一案急需用钱，向原告借款5万元。"),
    complaint(story="事实与理由：\n原告曾就该借款起诉，案号（2024）江0199民终5号，上诉人后撤诉。"),
    complaint(story="事实与理由：\n被告为支付工人工资和货款找原告借5万元。"),
    complaint(parties="原告：尤思远，男，青河农村商业银行职员。\n被告：罗小禾，女，某保险公司业务员。"),
    complaint(parties="原告 尤思远 男 汉族 工商银行退休职工\n被告 罗小禾 女 汉族"),
    complaint(parties="原告：尤思远，住青河市金融街8号。\n被告：青河融资担保有限公司，住所地青河市。"),
    complaint(parties="原告：青河建材有限公司，开户银行：青河银行。\n被告：罗小禾，女。"),
    complaint(parties="起诉人：尤思远，男。\n被起诉人：罗小禾，女。"),
    *(
        complaint(parties=f"{PARTIES}\n案由：{cause}")
        for cause in ("借款纠纷", "借贷", "欠款纠纷", "债务纠纷", "合同纠纷")
    ),
    complaint(title="民 事 起 诉 状\n（民间借贷纠纷）"),
    complaint(title="民间借贷起诉状"),
    complaint(title="借款纠纷起诉书"),
    complaint(title="诉状", close="起诉人：尤思远"),
    complaint(title=""),
    complaint(close=""),
    complaint(close=f"{CLOSE}\n附：财产保全申请书一份"),
    complaint(prayer="诉讼请求\n一、被告立即偿还原告人民币伍万元整；\n二、本案费用由被告负担。"),
    complaint(
        prayer="一、诉讼请求\n（一）依法判决被告返还借款50,000.00元\n（二）诉讼费由被告承担", story=f"二、{STORY}"
    ),
    complaint(prayer="请求事项\n1、责令被告还钱50000元。"),
    complaint(prayer="诉求：让罗小禾还我5万块钱。"),
    complaint(prayer="请求：被告还款五万元。"),
    complaint(
        prayer="【诉讼请求】\n1. 请求贵院判令被告向原告清偿借款本金￥50000元。", story=f"【事实与理由】{STORY[6:]}"
    ),
    complaint(prayer="诉讼请求 判令被告给付原告借款5万元"),
    complaint(prayer="诉讼请求：\n1、请求本院判令被告归还借款5万元。"),
    complaint(prayer="诉讼请求：\n1、确认借款合同已解除；\n2、被告偿还本金5万元。"),
    complaint(prayer="诉讼请求：\n判令被告偿还借款本金人民币5万元（大写：伍万元整）及按银行同期贷款利率计算的利息。"),
    complaint(prayer=STORY, story=PRAYER),
    complaint(prayer=f"{STORY}原告多次要求被告支付利息，均未果。", story=PRAYER),
    complaint(prayer="", story="被告于2024年向我借了5万元，一直不还。现请求法院判令被告归还借款5万元。"),
    complaint(prayer="", story="被告去年向我借钱，一直不还。请法院帮我要回借款5万元。"),
    complaint(prayer="诉讼请求：\n1.判令被告归还借款5万元\n证据清单：\n1.借条一份\n2.转账5万元的记录"),
    hearing(opening="原告尤思远诉被告罗小禾一案现在开庭。"),
    hearing(opening="今天公开审理尤思远与罗小禾借款一案。"),
    hearing(opening="今天审理原告尤思远诉被告罗小禾欠款纠纷一案。"),
    hearing(opening="今天审理原告尤思远与被告罗小禾、青河保险代理有限公司借款合同纠纷一案。"),
    hearing(opening="原告申请调取的银行流水已经收到，现在开庭。"),
    hearing(opening="双方的纠纷经调解未果，现在开庭。", more="审：原告，是通过哪家银行转的？\n原：建设银行。"),
    hearing(more="审：被告，你与原告的离婚纠纷一案是否审结？\n被：审结了。"),
    hearing(more="审：本案如不服判决，上诉人应在十五日内上诉。"),
    hearing(header="案由：民间借贷\n原告：尤思远，男，青河银行职员。"),
    hearing(header="案由：借款合同纠纷\n原告：尤思远，男。", opening="原告提交了银行凭证，现在开庭。"),
    hearing(asks="原告，你有什么要求？", prayer="我要他还我5万块钱。"),
    hearing(asks="原告，你为什么起诉？", prayer="他借了我的钱不还，我希望被告把5万元借款还给我。"),
    hearing(asks="原告先说。", prayer="我的诉求就是被告偿还借款5万元，利息不要了。"),
    hearing(asks="原告发言。", prayer="请法庭判被告还本金5万元。"),
    hearing(asks="请原告宣读起诉状。", prayer="（宣读起诉状）一、被告偿还借款5万元；二、被告承担诉讼费。"),
    hearing(asks="原告的诉讼请求是判令被告归还借款5万元，有无变更？", prayer="没有变更。"),
    hearing(asks="原告明确一下。", prayer="归还本金5万元，利息按银行利率算。"),
    hearing(prayer="有两项，第一，被告还借款5万元；第二，诉讼费被告出。"),
    hearing(prayer="好的，审判长。我方请求被告偿还借款5万元。"),
    hearing(prayer="被告去年借了我5万元一直没还，现在要求他偿还。"),
    hearing(opening="今天审理原告尤思远与被告罗小禾之间的纠纷一案。"),
    hearing(header="案由：\n审判员：岑望舒"),
    complaint(prayer="诉讼请求：\n判令被告归还借款5万元\n判令被告支付利息100元\n本案诉讼费由被告承担"),
    hearing(prayer="还钱，5万元。"),
]
LEFT = {
    "a financial institution's loan": [
        complaint(parties="原告：青河农村商业银行股份有限公司东湖支行，住所地青河市。\n被告：罗小禾，女。"),
        complaint(parties="原告 青河市东湖小额贷款有限公司\n被告 罗小禾"),
        complaint(parties="原告：中国工商银行股份有限公司青河市向阳支行\n被告：罗小禾，女。"),
        hearing(opening="现在审理原告青河信用社诉被告罗小禾借款合同纠纷一案。"),
    ],
    "another cause of action": [
        complaint(title="民事起诉状\n（金融借款合同纠纷）"),
        complaint(parties=f"{PARTIES}\n案由：买卖合同纠纷"),
        complaint(prayer="诉讼请求：判决原被告离婚。", story="事实与理由：被告在外借款赌博。"),
        complaint(prayer="诉讼请求：判令被告支付货款5万元。", story="事实与理由：被告出具欠条，未还款。"),
        hearing(opening="今天审理原告尤思远诉被告罗小禾房屋租赁合同纠纷一案。"),
    ],
    "no loan": [complaint(prayer="诉讼请求：判令被告赔偿5万元。", story="事实与理由：被告撞坏了原告的车。")],
}


@pytest.mark.parametrize("text", KEPT, ids=range(len(KEPT)))
def test_a_loan_is_kept_with_its_principal(text):
    document = Document("open", text)
    assert screen(document).reason == "first-instance private lending", text
    (extraction,) = extract(document)
    claims = extraction.rows["claims"]
    assert [claim["amount_cny"] for claim in claims if claim["kind"] == "principal"] == [50000], text
    assert extraction.rows["cases"][0]["principal_claimed_cny"] == 50000


@pytest.mark.parametrize("reason", LEFT)
def test_other_suits_are_left(reason):
    assert [screen(Document("open", text)).reason for text in LEFT[reason]] == [reason] * len(LEFT[reason])


@pytest.mark.parametrize(
    ("close", "day"),
    [
        (CLOSE, "2026-05-06"),
        (f"{CLOSE}\n附：2024年3月1日借条一份", "2026-05-06"),
        ("具状人：尤思远\n二〇二六年五月六日", "2026-05-06"),
        ("原告：尤思远\n2026.5.6", "2026-05-06"),
        ("2026年5月6日", "2026-05-06"),
        ("具状人：尤思远\n年  月  日\n附：2024年3月1日借条一份", "None"),
        ("", "None"),
    ],
)
def test_a_complaint_is_dated_by_its_signature_alone(close, day):
    (case,) = extract(Document("open", complaint(close=close)))[0].rows["cases"]
    assert str(case["filed_on"]) == str(case["pending_on"]) == day
