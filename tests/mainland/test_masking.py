import pytest

from extractors.mainland.document.people import People
from extractors.mainland.masking import mask_passage
from extractors.text.cleaning import clean

CAPTION = "原告尤思远与被告罗小禾、青河建材有限公司（以下简称青河公司）民间借贷纠纷一案。"


def mask(text):
    cleaned = clean(text, keep_lines=True).text
    return mask_passage(cleaned, People(cleaned))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("被告罗小禾向尤思远借款，青河公司盖章", "被告1向原告借款，被告2盖章"),
        ("罗小禾2015年还款", "被告1 2015年还款"),
        ("担保人岑望舒签名，岑望舒的朋友褚云帆在场", "担保人1签名，担保人1的朋友某人1在场"),
        ("证人冼如月、甄小满出庭", "证人1、证人2出庭"),
        (
            "罗小禾，女，1985年7月9日出生，土家族，住青河市柳岸路8号。",
            "被告1，〔性别〕，〔生日〕，〔民族〕，住〔地址〕。",
        ),
        ("身份证33019919810304001X，手机139-0000-0001", "身份证〔号码〕，手机〔号码〕"),
        ("卡号6200 0000 0000 0001，座机0571-80000001", "卡号〔号码〕，座机〔号码〕"),
        ("转入账户4821，手机为7305", "转入账户〔号码〕，手机为〔号码〕"),
        ("在柳岸小区3幢201室交付", "在〔地址〕交付"),
    ],
)
def test_masks_and_keeps_who_is_who(text, masked):
    assert mask(CAPTION + text).removeprefix("原告与被告1、被告2（以下简称被告2）民间借贷纠纷一案。") == masked


@pytest.mark.parametrize(
    "text",
    [
        "被告应当归还借款12500000元，以1000000为基数，自2015年3月1日起计息",
        "原告方委托代理人陈述，被告曾多次向银行贷款周转",
        "被告住院期间，判决于2016年1月2日生效",
        "3月5号转入账户50000元",
        "2009年6月，双方坐下来商量在村里建房",
    ],
)
def test_leaves_the_substance_alone(text):
    assert mask(text) == text
