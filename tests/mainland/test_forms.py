"""Element-style complaints and defences, and how a defence finds its case."""

import random

import pytest

from extractors.mainland.screen import screen
from flows.extract import extractions
from tests.mainland.reading import extract, spoken
from tests.mainland.test_open_cases import PARTIES, complaint
from warehouse.schema.records import Document

PEOPLE = [
    ("当事人信息", ""),
    ("原告\n（自然人）", "姓名：尤思远\n性别：男☑ 女□\n出生日期：1980年1月2日\n工作单位：青河银行"),
    ("原告（法人、非法人组织）", "名称：\n住所地：\n法定代表人/主要负责人： 职务：\n类型：有限责任公司□ 股份有限公司□"),
    ("被告（自然人）", "姓名：罗小禾\n性别：男□ 女☑"),
    ("被告（自然人）", "姓名：岑望舒\n性别：男☑ 女□"),
]
ROWS_2024 = [
    *PEOPLE,
    ("诉讼请求和依据", ""),
    ("1.本金", "截至2025年1月5日止，尚欠本金 8万 元（人民币，下同；如外币需特别注明）；"),
    (
        "2.利息",
        "截至 年 月 日止，欠利息 元；\n计算方式：自2024年6月1日起按月利率1%计算\n是否请求支付至实际清偿之日止：是☑ 否□",
    ),
    ("3.是否要求提前还款或解除合同", "是□ 提前还款（加速到期）□/解除合同□\n否☑"),
    ("4.是否主张担保权利", "是☑ 内容：\n否□"),
    ("5.是否主张实现债权的费用", "是□ 费用明细：律师费5000元\n否☑"),
    ("6.其他请求", "本案诉讼费由被告承担"),
    ("7.标的总额", "80000元"),
    ("8.请求依据", "合同约定：\n法律规定：民法典"),
    ("约定管辖和诉讼保全", ""),
    ("1.有无仲裁、法院管辖约定", "有□ 合同条款及内容：\n无☑"),
    ("事实和理由", ""),
    ("1.合同签订情况（名称、编号、签订时间、地点等）", "2023年6月1日签订借款合同"),
    ("2.签订主体", "贷款人：尤思远\n借款人：罗小禾"),
    ("3.借款金额", "约定：100000元\n实际提供：97000"),
    ("4.借款期限", "是否到期：是☑ 否□\n约定期限：2023年6月1日起至2024年5月31日止"),
    ("5.借款利率", "利率☑ 1%/月（合同条款：第 条）"),
    ("6.借款提供时间", "2023年6月2日，97000元"),
    ("7.还款方式", "等额本息□\n等额本金□\n到期一次性还本付息□\n按月计息、到期一次性还本☑\n其他□"),
    ("8.还款情况", "已还本金：20000元\n已还利息：12000元，还息至2024年5月31日"),
    ("9.是否存在逾期还款", "是☑ 逾期时间：2024年6月1日\n否□"),
    ("10.是否签订物的担保（抵押、质押）合同", "是□ 签订时间：\n否☑"),
    ("11.担保人、担保物", "担保人：\n担保物："),
    ("14.是否签订保证合同", "是☑ 签订时间：2023年6月1日 保证人：岑望舒\n主要内容：保证期间为两年\n否□"),
    ("15.保证方式", "一般保证□\n连带责任保证☑"),
    ("16.其他担保方式", "是□ 形式： 签订时间：\n否☑"),
    ("17.其他需要说明的内容（可另附页）", ""),
    ("18.证据清单（可另附页）", "无"),
]
DEFENCE_ROWS = [
    ("案号", " 案由 民间借贷纠纷"),
    ("当事人信息", ""),
    ("答辩人（自然人）", "姓名：岑望舒\n性别：男☑ 女□"),
    ("答辩事项\n（对原告诉讼请求的确认或者异议）", ""),
    ("1.对本金有无异议", "无☑\n有□ 异议内容："),
    ("2.对利息有无异议", "无□\n有☑ 异议内容：利率过高"),
    ("3.对提前还款或解除合同有无异议", "无□\n有□ 异议内容："),
    ("4.对担保权利诉请有无异议", "无□\n有☑ 事实和理由：保证期间已过"),
    ("事实与理由\n（对案件事实的确认或者异议）", ""),
    ("1.对合同签订情况（名称、编号、签订时间、地点等）有无异议", "无☑ 有□ 事实和理由："),
    ("17.有无其他免责/减责事由", "无□ 有☑ 内容：已超过诉讼时效"),
    ("18.其他需要说明的内容（可另附页）", "无"),
    ("20.证据清单（可另附页）", "无"),
]


def form(rows=ROWS_2024, between="\t", title="民事起诉状\n（民间借贷纠纷）", close="具状人（签字、盖章）：尤思远"):
    return "\n".join([title, *(label + between + cell for label, cell in rows), close, "日期：2025年1月6日"])


def defence_form():
    return form(DEFENCE_ROWS, title="民事答辩状\n（民间借贷纠纷）", close="答辩人（签字、盖章）：岑望舒")


def defence(who="罗小禾", against="被答辩人：尤思远，男。", number="", close="2026年6月1日"):
    heading = f"民事答辩状\n{number}\n答辩人：{who}，女。\n{against}"
    return f"{heading}\n现答辩如下：\n答辩人已向被答辩人还清借款，请驳回。\n答辩人：{who}\n{close}"


LAYOUTS = {
    "table": form(),
    "a cell a line": form(between="\n"),
    "spaces": form(between=" ").replace("\n", " ").replace(" ", "\n", 2),
    "markdown": "民事起诉状\n"
    + "".join(f"| {label} | {cell} |".replace("\n", " ") + "\n" for label, cell in ROWS_2024)
    + "具状人：尤思远 日期：2025年1月6日",
    "numbers lost": form([(label.lstrip("0123456789."), cell) for label, cell in ROWS_2024]),
    "other boxes": form().replace("☑", "■").replace("□", "☐"),
    "wingdings as letters": form().replace("☑", "R").replace("□", "£"),
    "typed ticks": form().replace("☑", "□√"),
    "wingdings": form().replace("☑", "\uf052").replace("□", "\uf0a3"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_form_says_only_what_is_ticked_or_written(layout):
    (extraction,) = extract(Document("form", LAYOUTS[layout]))
    assert [text for _, text in spoken(extraction)] == [
        "诉讼请求：1、被告归还借款本金8万元；2、被告支付利息（自2024年6月1日起按月利率1%计算，此后计算至实际清偿之日止）；"
        "3、被告2对上述债务承担连带保证责任；4、本案诉讼费由被告承担。",
        "事实与理由：2023年6月1日签订借款合同。出借人为原告，借款人为被告1。约定借款100000元。2023年6月2日，原告实际交付97000元。"
        "约定借款期限自2023年6月1日起至2024年5月31日止。借款已到期。约定月利率1%。约定按月计息、到期一次性还本。"
        "被告已归还本金20000元。被告已支付利息12000元。利息付至2024年5月31日。被告自2024年6月1日起逾期。"
        "被告2作为保证人于2023年6月1日签订保证合同，提供连带责任保证，保证期间为两年。",
    ]
    assert [claim["kind"] for claim in extraction.rows["claims"]] == ["principal", "interest", "guarantee", "costs"]
    assert str(extraction.rows["cases"][0]["filed_on"]) == "2025-01-06"


def test_rows_add_what_a_written_prayer_leaves_out():
    rows = [
        ("诉讼请求", "判令被告归还借款8万元。") if label == "诉讼请求和依据" else (label, cell)
        for label, cell in ROWS_2024
    ]
    (extraction,) = extract(Document("form", form(rows)))
    assert [claim["kind"] for claim in extraction.rows["claims"]] == ["principal", "interest", "guarantee", "costs"]


def test_a_defence_form_admits_and_objects():
    (extraction,) = extract(Document("both", f"{form()}\n\n{defence_form()}"))
    assert spoken(extraction)[-1] == (
        "defendant",
        "被告2辩称，被告对借款本金无异议。被告对利息有异议：利率过高。被告对担保权利有异议：保证期间已过。"
        "被告对合同签订情况无异议。已超过诉讼时效。",
    )


def test_any_part_of_a_form_can_be_read():
    rng = random.Random(0)
    for _ in range(60):
        lines = [
            line[: rng.choice((99, 99, 6))] for line in f"{form()}\n{defence_form()}".split("\n") if rng.random() < 0.8
        ]
        document = Document("form", "\n".join(["民事起诉状", *lines]))
        assert not screen(document).kind or extract(document)[0].status == "open"


NUMBER = "案号：（2026）江0199民初7号"


@pytest.mark.parametrize(
    ("texts", "defended"),
    [
        ([complaint(), defence()], [True]),
        ([complaint(), defence(number=NUMBER)], [True]),
        ([complaint(title=f"民事起诉状\n{NUMBER}"), defence()], [True]),
        ([complaint(title=f"民事起诉状\n{NUMBER}"), defence(number=NUMBER, against="")], [True]),
        ([complaint(), defence(against="因尤思远诉我民间借贷纠纷一案，")], [True]),
        ([form(), defence_form()], [True]),
        ([complaint(), "答辩意见\n被告就原告尤思远起诉一案答辩如下：借款已还2万元。"], [True]),
        ([f"{complaint()}\n{defence()}"], [True]),
        ([f"{defence()}\n{complaint()}"], [True]),
        ([f"{complaint()}\n被告答辩：借款已经还清。"], [True]),
        ([complaint(), complaint(parties=PARTIES.replace("罗小禾", "岑望舒")), defence()], [True, False]),
        ([complaint(), complaint(story="事实与理由：另一笔借款。"), defence()], [False, False]),
        ([complaint(), defence(who="岑望舒")], [False]),
        ([complaint(), defence(against="被答辩人：岑望舒，男。")], [False]),
        ([complaint(), defence(close="2025年6月1日")], [False]),
        ([complaint(), defence(close="此致\n青河市西山区人民法院")], [False]),
        ([complaint(title=f"民事起诉状\n{NUMBER}"), defence(number=NUMBER.replace("7", "8"))], [False]),
    ],
    ids=range(17),
)
def test_a_defence_joins_only_the_one_case_that_it_answers(tmp_path, texts, defended):
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    found = list(extractions([tmp_path]))
    cases = sorted((each for each in found if each.rows), key=lambda each: each.doc_id)
    assert [spoken(case)[-1][0] == "defendant" for case in cases] == defended
    assert [each.status for each in found].count("refused") == (not any(defended))
    assert not any(name in str(case.rows) for case in cases for name in ("尤思远", "罗小禾", "岑望舒"))


def test_unnumbered_papers_of_one_plaintiff_meet_under_an_id_too_short_to_name_anyone():
    (case_id,) = {screen(Document("paper", text)).case_id for text in (complaint(), defence())}
    assert len(case_id.removeprefix("unnumbered-")) == 3
