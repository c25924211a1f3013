"""Citations, judges and appeals, as read from a text."""

import random
from datetime import date

import pytest

from extractors.mainland.extractor import MAINLAND
from extractors.taiwan.appeals.awards import read_awards
from extractors.taiwan.appeals.heading import read_heading
from extractors.taiwan.case_numbers import case_numbers, plain, seat_named
from extractors.taiwan.extractor import TAIWAN
from extractors.taiwan.factors.diagnosis import read_diagnosis
from extractors.text import judges
from tests.precedents.invented import JUDGE, WEIGHED, appeal, first_instance
from warehouse.schema.citations import citation_of
from warehouse.schema.courts import CODES, full_name, seat_of
from warehouse.schema.records import Document

LENDING = """江南省青河市人民法院
民事判决书
(2014)青民一(民)初字第00042号
原告：林远岫。
被告：石千里。
原告林远岫与被告石千里民间借贷纠纷一案，本院受理后，由审判员方砚舟独任审判。
原告林远岫诉称：被告借款未还。请求判令被告归还借款本金50000元。
本院认为，借款应当归还。判决如下：
被告石千里归还原告林远岫借款本金50000元。
审 判 长　　白汀兰
人民陪审员　江春雨
二〇一四年五月六日
书 记 员　沈听澜
"""


@pytest.mark.parametrize(
    ("case_id", "day", "citation"),
    [
        ("TCEV,112,中簡,1", None, "臺灣臺中地方法院112年度中簡字第1號民事判決"),
        ("PCDV,101,訴,7", date(2012, 12, 31), "臺灣板橋地方法院101年度訴字第7號民事判決"),
        ("PCDV,101,訴,7", date(2013, 1, 2), "臺灣新北地方法院101年度訴字第7號民事判決"),
        ("GSEV,104,岡簡,7", date(2016, 8, 1), "臺灣高雄地方法院104年度岡簡字第7號民事判決"),
        ("GSEV,110,岡簡,7", None, "臺灣橋頭地方法院110年度岡簡字第7號民事判決"),
        ("TNHV,95,上易,7", None, "臺灣高等法院臺南分院95年度上易字第7號民事判決"),
        ("KMHV,110,上,7", None, "福建高等法院金門分院110年度上字第7號民事判決"),
        ("LCDV,110,訴,7", None, "福建連江地方法院110年度訴字第7號民事判決"),
        ("TPSV,87,臺上,7", None, "最高法院87年度台上字第7號民事判決"),
        ("TPDM,112,交附民,7", None, "臺灣臺北地方法院112年度交附民字第7號刑事附帶民事訴訟判決"),
        ("ZZZV,112,訴,7", None, None),
        ("complaint", None, None),
    ],
)
def test_citations(case_id, day, citation):
    assert citation_of(case_id, day) == citation


def test_every_courts_citation_is_read_back():
    draw = random.Random(0)
    for code in CODES:
        year, series, number = draw.randint(106, 115), draw.choice(["訴", "六簡", "上更(一)"]), draw.randint(1, 99999)
        typed = plain(" ".join(citation_of(f"{code}V,{year},{series},{number}").replace("臺", "台")))
        assert (seat_named(typed), case_numbers(typed)) == (seat_of(code), [(year, series, number)])
        assert seat_named(full_name(code)) == seat_of(code)


@pytest.mark.parametrize("doc_id", [first_instance(1)["JID"], "saved"])
def test_a_taiwanese_judgments_reference(doc_id):
    [extraction] = TAIWAN.extract([(Document(doc_id, first_instance(1)["JFULL"]), "tw_judgment")])
    cited = ("臺灣臺中地方法院112年度中簡字第1號民事判決", "臺灣臺中地方法院臺中簡易庭", JUDGE)
    assert extraction.reference == cited
    [row] = extraction.rows["award_sentences"]
    assert row["sentence"] == f"{WEIGHED}認原告〔P1〕請求精神慰撫金以20萬元為適當。"


def test_a_mainland_judgments_reference():
    [extraction] = MAINLAND.extract([(Document("a", LENDING), "cn_judgment")])
    citation = "江南省青河市人民法院（2014）青民一（民）初字第00042号民事判决书"
    assert extraction.reference == (citation, "江南省青河市人民法院", "白汀兰")


def test_a_superseded_judgment_prints_its_own_sums():
    later = LENDING.replace("林远岫借款本金50000", "林远岫借款本金30000").replace("五月六日", "九月六日")
    extractions = MAINLAND.extract([(Document("a", LENDING), "cn_judgment"), (Document("b", later), "cn_judgment")])
    assert [each.line()["principal_awarded_cny"] for each in extractions] == [50_000, 30_000]
    assert [bool(each.rows) for each in extractions] == [False, True]


@pytest.mark.parametrize(
    ("signed", "judge"),
    [
        ("民事庭 審判長 法 官 白 遠 岫\n法 官 江汀蘭", "白遠岫"),
        ("民事庭法官白岫以上正本", "白岫"),
        ("法　官　歐陽遠庭\r\n書記官 沈聽瀾", "歐陽遠庭"),
        ("法 官\n書記官 沈聽瀾", None),
        ("書記官 沈聽瀾", None),
        ("審判長法 官 ○○○\n法 官 江汀蘭", None),
        ("法 官 白遠\ue3f1\n", None),
    ],
)
def test_only_the_first_judge_is_named(signed, judge):
    assert judges.read_judge(judges.TAIWANESE, f"判決如主文。\n中華民國113年5月2日\n{signed}") == judge


@pytest.mark.parametrize(
    ("court", "appealed", "case_id", "day"),
    [
        ("TCDV", "113年3月15日本院豐原簡易庭第一審判決（112年度豐簡字第7號）", "FYEV,112,豐簡,7", date(2024, 3, 15)),
        ("ULDV", "本院斗六簡易庭112年度六簡字第７號第一審判決", "TLEV,112,六簡,7", None),
        ("TPHV", "九十年五月一日台灣板橋地方法院八十九年度訴字第三0七號判決", "PCDV,89,訴,307", date(2001, 5, 1)),
        ("TPSV", "台灣高等法院台中分院第二審判決（八十五年度上字第三八號）", "TCHV,85,上,38", None),
        ("TPHV", "八十九年度訴字第三八號第一審判決", None, None),
        ("TCDV", "本院112年度中簡字第1**號第一審判決", None, None),
    ],
)
def test_the_judgment_appealed(court, appealed, case_id, day):
    assert read_heading(appeal(1, appealed)["JFULL"], court)[:2] == (case_id, day)


@pytest.mark.parametrize(
    ("ruling", "result"),
    [
        ("上訴及附帶上訴均駁回。", "dismissed"),
        ("原判決關於命上訴人給付部分廢棄。其餘上訴駁回。", "changed"),
        ("原判決廢棄，發回本院臺中簡易庭。", "remanded"),
        ("變更之訴駁回。", None),
    ],
)
def test_the_result(ruling, result):
    assert read_heading(appeal(1, ruling=ruling)["JFULL"], "TCDV").result == result


@pytest.mark.parametrize(
    ("reasons", "sums"),
    [
        (f"{WEIGHED}認上訴人請求慰撫金以30萬元為適當，逾此部分即屬過高。", [(300_000, None)]),
        (f"{WEIGHED}認原審判准慰撫金20萬元，尚嫌過低，應以25萬元為當。", [(250_000, None)]),
        (f"{WEIGHED}認原審判准慰撫金20萬元，並無不當。", [(200_000, None)]),
        (f"{WEIGHED}認被上訴人應再給付慰撫金7萬元，始為適當。", [(None, 70_000)]),
        ("本件爭點僅在看護費用，" * 30 + "。合計23萬元（看護費3萬元＋精神慰撫金20萬元＝23萬元）。", [(200_000, None)]),
        ("本院審酌車齡等一切情狀，認修理費以3萬元為適當。", []),
    ],
)
def test_only_this_courts_solatium_is_read(reasons, sums):
    rows = read_awards(appeal(1, reasons=reasons)["JFULL"])
    assert [(row.get("awarded_twd"), row.get("added_twd")) for row in rows] == sums


def test_no_part_of_an_appeal_breaks_the_readers():
    text, draw = appeal(1)["JFULL"], random.Random(0)
    for _ in range(40):
        start, end = sorted(draw.sample(range(len(text)), 2))
        [extraction] = TAIWAN.extract([(Document("cut", text[:start] + text[end:]), "tw_judgment")])
        assert all(row["appealed_case_id"] != row["case_id"] for row in extraction.rows.get("appeals", ()))


@pytest.mark.parametrize(
    ("diagnosis", "parts", "sites"),
    [
        ("左側鎖骨骨折、右膝擦傷", "arm", "鎖骨"),
        ("手肘挫傷、脛骨及腓骨開放性骨折、肋骨骨折", "leg", "脛骨 腓骨"),
        ("頭部外傷併顱內出血、橈骨骨折", "head", None),
        ("掌骨頭粉碎性骨折", "arm", "掌指"),
        ("手肘擦傷、膝部挫傷", "arm leg", None),
    ],
)
def test_the_worst_injury(diagnosis, parts, sites):
    read = read_diagnosis(diagnosis)
    assert (read["worst_parts"], read.get("worst_sites")) == (parts, sites)
