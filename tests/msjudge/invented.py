"""Invented cases whose outcomes follow one known rule each, and a network small enough to learn it in seconds."""

import random
from dataclasses import replace
from datetime import date

from benchmarks.msjudge_speed import as_tables
from ljp_engine.msjudge.config import PAPER
from ljp_engine.msjudge.reading import read_cases
from ljp_engine.msjudge.splits import Split
from warehouse.schema.mainland import ROLES

TINY = replace(
    PAPER,
    word_width=16,
    role_width=16,
    fact_width=32,
    hidden=12,
    fact_hidden=16,
    epochs=6,
    patience=6,
    batch_size=16,
    learning_rate=0.01,
    dropout=0.0,
    min_word_cases=2,
)

_SMALL_TALK = ["现在开庭", "是否申请回避", "听清楚了", "没有补充", "双方是朋友", "请求依法处理"]


def by_role(draw):
    """Someone says in every case that the debt was settled. That counts only if it is the plaintiff."""
    speaker = draw.choice(("plaintiff", "defendant"))
    return [(speaker, "已经结清")], [("归还本金", "reject" if speaker == "plaintiff" else "support")], {}


def by_fact(draw):
    """A claim fails if it is time-barred. Half the debates say whether it is; of the rest only a person could tell."""
    barred = draw.random() < 0.5
    turns = [("defendant", "多年无人催讨" if barred else "上月收到通知")] if draw.random() < 0.5 else []
    return turns, [("归还本金", "reject" if barred else "support")], {"limitation_of_action": barred}


def is_silent(case):
    return all("".join(utterance.words) in _SMALL_TALK for utterance in case.utterances)


def by_other_claim(draw):
    """A penalty is cut if, and only if, interest is asked in another claim. The debate mentions neither."""
    interest = draw.random() < 0.5
    claims = [("支付违约金", "partial" if interest else "support"), ("计算利息" if interest else "归还本金", "support")]
    draw.shuffle(claims)
    return [], claims, {}


def tables(rule, count, seed=0, **columns):
    """Cases, claims and utterances. `columns` go into every case."""
    draw = random.Random(seed)
    cases, claims, utterances = [], [], []
    for number in range(count):
        turns, asked, facts = rule(draw)
        turns += [(draw.choice(ROLES), text) for text in draw.sample(_SMALL_TALK, 2)]
        draw.shuffle(turns)
        doc = {"doc_id": f"invented-{seed}-{number:04}", "case_id": f"case-{seed}-{number}"}
        about = {"status": "decided", "input_kind": "hearing", "pending_on": date(2018, 6, 1)}
        cases.append(doc | about | facts | columns)
        claims += [
            doc | {"claim_no": no, "kind": "other", "text": text, "outcome": outcome}
            for no, (text, outcome) in enumerate(asked, 1)
        ]
        utterances += [doc | {"utterance_no": no, "role": r, "text": text} for no, (r, text) in enumerate(turns, 1)]
    return as_tables(cases, claims, utterances)


def split(rule, train=240):
    return Split(*(read_cases(*tables(rule, count, seed)) for seed, count in enumerate((train, 60, 150))))
