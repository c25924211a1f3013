"""The screen, and how a case's documents join."""

from dataclasses import replace
from itertools import permutations

import pytest

from extractors.mainland.screen import screen
from tests.mainland.reading import example, extract, hearing, judgment, outcomes, spoken
from warehouse.schema.records import Document

PRAYER = "原：1、被告归还借款5万元；2、被告支付违约金3000元。"
RULING = "一、被告罗小禾归还原告借款5万元；二、驳回原告的其他诉讼请求。"
DECIDED = judgment("1、被告支付违约金3000元；2、被告返还原告借款本金50000元", RULING)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (judgment(cause="买卖合同"), "another cause of action"),
        (judgment(cause="金融借款合同"), "another cause of action"),
        (judgment(cause="借款合同"), "a loan not tried as private lending"),
        (replace(judgment(), cause="离婚纠纷"), "another cause of action"),
        (replace(judgment(), procedure="二审"), "not first instance"),
        (judgment(heading="民事判决书\n（2018）江01民终9号"), "not first instance"),
        (judgment(heading="民事裁定书"), "not a judgment, hearing or complaint"),
        (hearing("原：我要求离婚。", header="案由：离婚纠纷"), "another cause of action"),
        (Document("empty", ""), "not a judgment, hearing or complaint"),
    ],
)
def test_screen_leaves_out(document, reason):
    screening = screen(document)
    assert (screening.kind, screening.reason) == (None, reason)


@pytest.mark.parametrize(
    "document",
    [
        judgment(),
        replace(judgment(heading=""), case_number="(2018)江0199民初00101号"),
        hearing(PRAYER, header="审判员：晏知秋\n案 号：〔2018〕江０１９９民初第101号"),
        hearing(PRAYER, header="", file_name="2018江0199民初101号第二次庭审笔录.docx"),
        Document("table", PRAYER, "turns", case_number="（2018）江0199民初101号"),
        Document("complaint", example("complaint").text.replace("\n", "\n案号：（2018）江0199民初101号\n", 1)),
    ],
)
def test_one_case_has_one_id_however_its_number_is_given(document):
    assert screen(document).case_id == "（2018）江0199民初101号"


def test_number_quoted_in_speech_is_not_the_cases():
    document = hearing(PRAYER, "被：这笔钱在（2017）江0199民初5号案里处理过。", header="庭审笔录")
    assert screen(document).case_id is None
    assert extract(document)[0].reason == "no case number"


def test_hearing_without_claims_is_reported():
    (extraction,) = extract(hearing("原：详见起诉状。"))
    assert (extraction.status, extraction.reason, extraction.rows["claims"]) == ("open", "no claims found", [])


def test_claims_come_from_the_complaint_when_it_is_not_read_out():
    numbered = replace(example("complaint"), file_name="（2018）江0199民初101号.txt")
    heard, complaint = extract(hearing("原：同起诉状。", "被：借款属实。"), numbered)
    assert outcomes(heard) == [("principal", None), ("costs", None)]
    assert spoken(heard)[:2] == spoken(extract(example("complaint"))[0])
    assert spoken(heard)[3:] == [("plaintiff", "同起诉状。"), ("defendant", "借款属实。")]
    assert complaint.rows == {}


def test_sittings_join_in_order_and_the_judgment_labels_their_claims():
    first = hearing(PRAYER, header="（2018）江0199民初101号\n时间：2018年4月2日", doc_id="b")
    second = hearing("被：第二次到庭。", header="（2018）江0199民初101号\n时间：2018年5月7日", doc_id="a")
    results = [{each.doc_id: each for each in extract(*order)} for order in permutations([first, second, DECIDED])]
    assert all(result == results[0] for result in results)
    case = results[0]["b"]
    assert outcomes(case) == [("principal", "support"), ("penalty", "reject")]
    assert [role for role, _ in spoken(case)] == ["judge", "plaintiff", "judge", "defendant"]
    assert (case.status, case.rows["cases"][0]["input_kind"]) == ("decided", "hearing")
    evidence = results[0]["judgment"].rows.pop("evidence")
    assert {(row["claim_no"], row["value"]) for row in evidence if row["factor"] == "kind"} == {
        (1, "principal"),
        (2, "penalty"),
    }
    assert results[0]["a"].rows == results[0]["judgment"].rows == {}


def test_claim_that_differs_from_the_judgments_is_left_unlabelled():
    heard, _ = extract(hearing(PRAYER.replace("5万", "8万")), DECIDED)
    assert outcomes(heard) == [("principal", None), ("penalty", "reject")]


def test_the_judgment_changes_nothing_that_a_model_reads():
    document = hearing(PRAYER.replace("被告", "被告罗小禾"), "被：缺席")
    before, after = extract(document)[0], extract(document, DECIDED)[0]
    assert spoken(before) == spoken(after)
    assert [claim["text"] for claim in before.rows["claims"]] == [claim["text"] for claim in after.rows["claims"]]
    for column in ("pending_on", "defendant_absent"):
        assert before.rows["cases"][0][column] == after.rows["cases"][0][column]


def test_two_courts_that_issued_one_number_stay_two_cases():
    documents = [
        judgment(heading=f"{court}人民法院\n民事判决书\n（2014）城民初字第8号", doc_id=court)
        for court in ("青河市城区", "白沙市城区")
    ]
    assert [each.rows["cases"][0]["court"] for each in extract(*documents)] == [
        "青河市城区人民法院",
        "白沙市城区人民法院",
    ]


def test_table_of_turns_keeps_speakers_that_it_does_not_know():
    document = Document("table", "法官：请陈述借款经过。\n旁听人员：我知道。\n第一被告代理人：没有借过。", "turns")
    assert [role for role, _ in spoken(extract(document)[0])] == ["judge", "other", "defendant"]


def test_remark_on_evidence_is_dropped_and_the_hearing_goes_on():
    document = hearing(PRAYER, "审：本院认为该借条真实。", "审：下面进行法庭辩论。", "被：请求驳回。")
    assert [text for _, text in spoken(extract(document)[0])][2:] == ["下面进行法庭辩论。", "请求驳回。"]


@pytest.mark.parametrize(
    ("turns", "amounts"),
    [
        (["原：1.判令被告返还借款5万元；", "原：2.判令被告支付利息1000元。"], [50000, 1000]),
        (["【原】我现在要求他还我五万块钱。"], [50000]),
        (["原：略。", "审：有无变更？", "原：有，变更为：1、判令被告归还借款8万元；2、支付利息9元。"], [80000, 9]),
        ([PRAYER, "审：有无变更？", "原：变更为：1、被告归还借款4万元；2、被告支付利息9元。"], [40000, 9]),
        ([PRAYER, "审：还主张违约金吗？", "原：放弃违约金。"], [50000]),
        ([PRAYER, "审：还主张违约金吗？", "原：不放弃违约金。如果马上付清，可以放弃违约金。"], [50000, 3000]),
        ([PRAYER, "审：原告的调解方案？", "原：放弃违约金。"], [50000, 3000]),
        ([PRAYER, "审：最后陈述。", "原：请求判令被告归还借款。"], [50000, 3000]),
    ],
)
def test_claims_as_they_are_spoken(turns, amounts):
    assert [claim["amount_cny"] for claim in extract(hearing(*turns))[0].rows["claims"]] == amounts


def test_short_answer_is_not_taken_for_a_name():
    assert spoken(extract(hearing(PRAYER, "原告：现金。"))[0])[-1] == ("plaintiff", "现金。")


def test_speaker_tagged_by_name_keeps_their_side():
    document = hearing("原告 尤思远：请求被告还款3万元。", "被告（罗小禾）：属实。", "尤思远：罗小禾一直不还。")
    assert spoken(extract(document)[0])[-1] == ("plaintiff", "被告1一直不还。")


def test_another_suit_named_in_speech_does_not_screen_a_sitting_out():
    assert screen(hearing("被：这在离婚纠纷一案里说过。")).kind == "cn_hearing"
