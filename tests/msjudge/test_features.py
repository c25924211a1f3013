from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.msjudge_speed import as_tables
from extractors.mainland import cues
from ljp_engine.msjudge.features import FEATURES, named_features
from ljp_engine.msjudge.reading import read_cases
from warehouse.schema import mainland


def features(
    claim="支付利息", story="", defence="", rate=None, multiple=None, pending_on=date(2018, 5, 1), fact_summary=False
):
    doc = {"doc_id": "a", "claim_no": 1, "annual_rate_pct": rate, "benchmark_multiple": multiple}
    said = [
        {"utterance_no": 1, "role": "plaintiff", "text": story},
        {"utterance_no": 2, "role": "defendant", "text": defence},
    ]
    tables = as_tables([doc | {"pending_on": pending_on}], [doc | {"text": claim}], [doc | each for each in said])
    return {name: column.item() for name, column in named_features(read_cases(*tables, fact_summary)).items()}


def test_every_declared_cue_has_its_rule_and_a_name_of_its_own():
    declared = (*mainland.PLAINTIFF_CUES, *mainland.DEFENCE_CUES, *mainland.CLAIM_CUES)
    assert tuple(rule.name for rule in (*cues.IN_PLAINTIFF, *cues.IN_DEFENCE, *cues.IN_CLAIM)) == declared
    assert len(set(declared)) == len(declared)


def test_a_model_of_fact_summaries_gets_nothing_from_the_debate():
    claim = "自2017年2月28日起计息"
    assert features(claim, "约定2017年2月28日归还", "从未借款", fact_summary=True) == features(claim)


@pytest.mark.parametrize(
    ("asked", "above"),
    [
        ({"rate": 24}, False),
        ({"rate": 30}, True),
        ({"rate": 24, "pending_on": date(2020, 8, 20)}, True),
        ({"rate": 12, "pending_on": date(2020, 8, 20)}, False),
        ({"multiple": 4}, False),
        ({"multiple": 5}, True),
    ],
)
def test_the_cap_on_interest_depends_on_the_date(asked, above):
    assert features(**asked)["above_cap"] == above


def test_asking_for_a_rate_is_not_having_agreed_on_one():
    claim = "按月息2%支付利息"
    assert features(claim, story=f"请求{claim}。", rate=24)["high_rate_unagreed"]
    assert not features(claim, story=f"请求{claim}。双方约定月息2%。", rate=24)["high_rate_unagreed"]


def test_interest_from_the_due_date_or_the_day_after():
    story = "约定2017年2月28日归还"
    assert features("自2017年2月28日起计息", story)["starts_on_named_day"]
    assert features("自2017年3月1日起计息", story)["starts_day_after"]
    assert not features("自2017年2月30日起计息", story)["states_start"]


def test_a_cue_counts_only_from_its_own_side():
    assert features(defence="从未向原告借款")["denial"]
    assert not features(story="从未向原告借款")["denial"]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["自", "0001年1月1日", "9999年12月31日", "0000年0月0日", "约定", "利息", "，", ""])).map(
        "".join
    )
)
def test_any_text_gives_every_feature(text):
    assert tuple(features(text, text + "。" + text[1:], text, pending_on=None)) == FEATURES
