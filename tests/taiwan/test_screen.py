from datetime import date

import pytest

from extractors.taiwan.screen import screen
from tests.taiwan.examples import text_of
from warehouse.schema.courts import court_name
from warehouse.schema.records import Document

CIVIL = "臺灣臺中地方法院民事判決\n"
CLAIM = "被告駕駛小客車撞傷原告，原告請求慰撫金。"


@pytest.mark.parametrize(
    ("doc_id", "text", "reason"),
    [
        ("TCDV,113,訴,1,20240516,1", CIVIL + "原告骨\r\n  折，原告請求非財\r\n    產上損害", None),
        ("TCDM,113,交附民,1,20240516,1", "臺灣臺中地方法院刑事附帶民事訴訟判決" + CLAIM, None),
        ("TCDM,113,交易,1,20240516,1", "臺灣臺中地方法院刑事判決" + CLAIM, "not a civil case"),
        ("scan", "臺灣臺中地方法院刑事判決" + CLAIM, "not a civil case"),
        ("scan", "臺灣臺中地方法院民事裁定" + CLAIM, "not a judgment"),
        ("scan", CIVIL + "被告駕駛小客車，原告請求修車費。", "no solatium is claimed"),
        ("scan", CIVIL + "被告侵害名譽，原告請求慰撫金。", "no death or bodily injury"),
        ("scan", CIVIL + "原告因車禍支出醫療費用。", None),
        ("scan", CIVIL + "原告代位請求車禍之醫療費用。", "no solatium is claimed"),
        ("scan", "", "no solatium is claimed"),
    ],
)
def test_keeps_or_gives_a_reason(doc_id, text, reason):
    screening = screen(Document(doc_id, text))
    assert (screening.reason if screening.kind is None else None) == reason


def test_a_bare_text_gets_the_case_of_its_jid():
    text = text_of("death_in_a_table")
    with_jid, bare = screen(Document("FYEV,113,豐簡,903,20240516,1", text)), screen(Document("scan", text))
    assert with_jid == bare
    assert (bare.case_id, bare.court, bare.decided_on) == ("FYEV,113,豐簡,903", "FYEV", date(2024, 5, 16))


def test_an_impossible_date_in_a_jid_is_left_out():
    assert screen(Document("TCDV,113,訴,1,20241399,1", CIVIL + CLAIM)).decided_on is None


def test_court_names():
    codes = ("TCDV", "FYEV", "KSHM", "XXXV")
    assert [court_name(code) for code in codes] == ["臺中地院", "臺中地院簡易庭", "高等法院高雄分院", "XXXV"]
