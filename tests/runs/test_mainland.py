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


def test_a_numbered_defence_joins_once_its_complaint_has_the_number_in_its_name_or_text(tmp_path, prefect_server):
    home, folder = tmp_path / "home", tmp_path / "cases"
    folder.mkdir()
    numbers = {"renamed": "（2023）江0199民初7号", "edited": "（2023）江0199民初8号"}
    text = (DOCUMENTS / "complaint.txt").read_text(encoding="utf-8")
    for name, number in numbers.items():
        (folder / f"{name}.txt").write_text(text + name, encoding="utf-8")
        defence = f"民事答辩状\n案号：{number}\n答辩如下：借款已超过诉讼时效。"
        (folder / f"{name}-defence.txt").write_text(defence, encoding="utf-8")
    engine.backfill([folder], home, workers=1)
    assert rows(home, "SELECT count(*) FROM documents WHERE status = 'refused'") == [(2,)]

    (folder / "renamed.txt").rename(folder / f"{numbers['renamed']}起诉状.txt")
    (folder / "edited.txt").write_text(text.replace("\n", f"\n案号：{numbers['edited']}\n", 1), encoding="utf-8")
    engine.backfill([folder], home, workers=1)
    joined = rows(home, "SELECT case_id, pleads_limitation FROM cases JOIN loans USING (doc_id) ORDER BY ALL")
    assert joined == [(number, True) for number in numbers.values()]
