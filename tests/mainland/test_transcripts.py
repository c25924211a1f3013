"""Hearings as different clerks lay them out."""

import pytest

from extractors.mainland.screen import screen
from tests.mainland.reading import extract, hearing, spoken
from warehouse.schema.records import Document

TITLE = "庭审笔录\n案号：（2018）江0199民初101号\n"
TURNS = [("审", "现在开庭。"), ("原", "请求判令被告归还借款5万元。"), ("审", "被告答辩。"), ("被", "借款属实。")]
ENGLISH = {"审": "Judge", "原": "plaintiff's lawyer", "被": "defendant_1"}
ROLES = {"审": "judge", "原": "plaintiff", "被": "defendant"}


@pytest.mark.parametrize(
    "layout",
    [
        "{tag}：{words}\r",
        "{tag}\t{words}\n",
        "{tag}：\t{words}\n",
        "{tag} {words}\n",
        "{tag}；{words}\n",
        "{tag}：\n{words}\n\n",
        "[09:0{number}:11] {tag}：{words}\n",
        "{tag}（09:0{number}）：{words}\n",
        "{number}. {tag}：{words}\n",
        "{number}\t{tag}\t{words}\n",
        "{english}: {words}\n",
        "{number}（{tag}）：{words}\n",
    ],
)
def test_each_layout_gives_the_same_turns(layout):
    lines = (
        layout.format(number=n, tag=tag, english=ENGLISH[tag], words=words) for n, (tag, words) in enumerate(TURNS)
    )
    (extraction,) = extract(Document("hearing", TITLE + "".join(lines)))
    assert spoken(extraction) == [(ROLES[tag], words) for tag, words in TURNS]
    assert extraction.reason == "claims read"


def test_a_record_without_line_breaks_says_what_it_lacks():
    text = TITLE + "".join(f"{tag}：{words}" for tag, words in TURNS)
    assert "put each on a line" in screen(Document("hearing", text.replace("\n", ""))).reason


def test_people_of_the_header_are_masked_and_speak_by_name():
    header = "法庭：第三审判庭\n原告：高小禾 男 汉族\n被告：文思远、万小川\n案号：（2018）江0199民初101号"
    turns = ["高：文思远借款未还。", "万小川：我只签了字。", "被告文思远、万小川：没有。", "证人（房小雨）：我在场。"]
    (extraction,) = extract(hearing(*turns, "原：房小雨说得对。", header=header))
    assert extraction.line()["case_id"] == "（2018）江0199民初101号"
    assert spoken(extraction)[1:] == [
        ("plaintiff", "被告1借款未还。"),
        ("defendant", "我只签了字。"),
        ("defendant", "没有。"),
        ("other", "我在场。"),
        ("plaintiff", "证人1说得对。"),
    ]


def test_a_judge_tagged_by_name_a_name_before_its_role_and_signatures():
    turns = [
        "文思远（被告）：属实。",
        "原：文思远没还。",
        "被：",
        "周小川：休庭。",
        "原告：高小禾 2018.5.6",
        "被告：",
        "2018年5月6日",
    ]
    (extraction,) = extract(
        hearing(*turns, header="案号：（2018）江0199民初101号\n审判员：周小川 书记员：冯小雨\n原告：高小禾，男")
    )
    assert spoken(extraction)[1:] == [("defendant", "属实。"), ("plaintiff", "某人3没还。"), ("judge", "休庭。")]


@pytest.mark.parametrize(
    "judgment",
    [
        "审：根据庭审查明的事实，被告欠款属实。依照民法典，判决：被告归还4万元。",
        "审：经过法庭调查和辩论，本案事实已经查清。现判决被告归还4万元。",
        "审：本院经审查认为，被告应归还4万元。",
        "审：现对本案作出口头判决：被告归还4万元。",
        "审：法庭认为，原告请求成立。",
        "审：经庭审，查明如下事实：被告借款4万元。",
        "宣判笔录\n被告归还4万元。",
    ],
)
def test_an_oral_judgment_and_the_replies_to_it_are_dropped(judgment):
    trial = ["原：请求判令被告归还借款5万元。", "审：最后陈述。", "被：根据庭审查明的事实，请依法判决。"]
    (extraction,) = extract(hearing(*trial, judgment, "审：是否上诉？", "被：不服，上诉。"))
    assert spoken(extraction)[-1] == ("defendant", "根据庭审查明的事实，请依法判决。")
