from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ljp_engine.msjudge.cases import DEFENDANT, PLAINTIFF, UNLABELLED, Case, Claim, Utterance
from ljp_engine.msjudge.cues import IN_CLAIM, IN_DEFENCE, IN_PLAINTIFF
from ljp_engine.msjudge.features import FEATURES, named_features

CUES = [*IN_CLAIM.items(), *IN_PLAINTIFF.items(), *IN_DEFENCE.items()]


def features(claim="支付利息", story="", defence="", rate=None, multiple=None, pending_on=date(2018, 5, 1)):
    said = [Utterance(1, PLAINTIFF, story, ()), Utterance(2, DEFENDANT, defence, ())]
    asked = [Claim(1, "interest", claim, (), None, rate, multiple, UNLABELLED)]
    return named_features(Case("a", "a", None, "pleadings", pending_on, None, said, asked, ()))[0]


@pytest.mark.parametrize(("name", "cue"), CUES, ids=[name for name, _ in CUES])
def test_each_cue_finds_its_example(name, cue):
    assert cue.pattern.search(cue.example)
    assert not cue.pattern.search("今日天气晴朗")
    assert [other for other, _ in CUES].count(name) == 1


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
