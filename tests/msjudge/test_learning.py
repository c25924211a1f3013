"""Each part of the network learns what it is there for, and the network without it does worse."""

from dataclasses import replace

import numpy as np

from ljp_engine.msjudge.cases import fact_labels, outcome_labels
from ljp_engine.msjudge.evaluation import answer
from ljp_engine.msjudge.training import train
from tests.msjudge import invented
from warehouse.schema.mainland import FACTS


def learn(split, **ablation):
    return train(split, replace(invented.TINY, **ablation), "cpu").predictor


def right(predictor, cases, corrections=None):
    return answer(predictor, cases, corrections).outcomes["msjudge"] == outcome_labels(cases)


def fact_split():
    """Validated on debates that state the fact, or the best epoch would be the one that guessed luckiest."""
    split = invented.split(invented.by_fact)
    return split._replace(validation=[case for case in split.validation if not invented.is_silent(case)])


def test_who_said_what_needs_roles_and_the_utterance_memory():
    split = invented.split(invented.by_role)
    assert right(learn(split), split.test).mean() > 0.95
    assert right(learn(split, roles=False), split.test).mean() < 0.65
    assert right(learn(split, utterance_memory=False), split.test).mean() < 0.65


def test_another_claim_needs_self_attention():
    split = invented.split(invented.by_other_claim)
    penalty = np.array(["".join(claim.words) == "支付违约金" for case in split.test for claim in case.claims])
    assert right(learn(split), split.test).mean() > 0.97
    assert right(learn(split, self_attention=False), split.test)[penalty].mean() < 0.65


def test_a_fact_is_recognised_and_decides_the_claim_through_the_fact_memory():
    split = fact_split()
    facts, barred = fact_labels(split.test), FACTS.index("limitation_of_action")
    stated = np.array([not invented.is_silent(case) for case in split.test])
    full = learn(split)
    assert ((answer(full, split.test).facts[:, barred] > 0.5) == facts[:, barred])[stated].all()
    assert right(full, split.test)[stated].all()
    assert right(full, split.test, corrections=facts).all()
    for ablation in ("fact_memory", "fact_task"):
        assert right(learn(split, **{ablation: False}), split.test, corrections=facts).mean() < 0.85


def test_without_the_utterance_memory_the_debate_reaches_a_claim_only_as_recognised_facts():
    split = fact_split()
    stated = [case for case in split.test if not invented.is_silent(case)]
    assert right(learn(split, utterance_memory=False), stated).mean() > 0.95
    assert right(learn(split, utterance_memory=False, fact_memory=False), stated).mean() < 0.65
