import shutil
from pathlib import Path

from flows import engine
from tests.running import rows, tables

DOCUMENTS = Path(__file__).parents[1] / "mainland" / "documents"
HEARING = """庭审笔录
案号：（2018）江0199民初101号
案由：民间借贷纠纷
审：原告陈述诉讼请求。
原：1、判令罗小禾归还借款本金80,000元；2、判令罗小禾支付律师费4000元。
审：被告答辩。
被：借款属实，律师费不应由我承担。
"""


def test_a_hearing_is_predicted_first_and_its_judgment_labels_it_later(tmp_path, prefect_server):
    home, folder = tmp_path / "home", tmp_path / "case"
    folder.mkdir()
    (folder / "庭审笔录.txt").write_text(HEARING, encoding="utf-8")
    (folder / "无请求.txt").write_text(HEARING.replace("101", "102").replace("原：1、", "被："), encoding="utf-8")
    engine.backfill([folder], home, workers=1)
    outcomes = "SELECT c.outcome FROM claims c JOIN claim_predictions USING (doc_id, claim_no) ORDER BY claim_no"
    assert rows(home, outcomes) == [(None,), (None,)]
    assert rows(home, "SELECT count(*) FROM fact_predictions") == [(20,)]
    history = rows(home, "FROM prediction_history ORDER BY item_no")
    assert len(history) == 2

    shutil.copy(DOCUMENTS / "guarantor_and_lower_rate.txt", folder / "判决.txt")
    engine.backfill([folder], home, workers=1)
    assert rows(home, outcomes) == [("support",), ("reject",)]
    assert rows(home, "FROM prediction_history ORDER BY item_no") == history
    assert "罗小禾" not in str(tables(home))

    engine.withdraw(["判决"], home)
    assert rows(home, outcomes) == [(None,), (None,)]
    assert rows(home, "FROM prediction_history ORDER BY item_no") == history
