"""The network against the paper's equations, written out for one case at a time with nothing batched or padded."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.feature_extraction.text import TfidfTransformer
from torch.nn import functional

from benchmarks.msjudge_baseline import bidirectional
from ljp_engine.msjudge.batch import make_batch
from ljp_engine.msjudge.cases import fact_labels, outcome_labels
from ljp_engine.msjudge.fitting import Fitter
from ljp_engine.msjudge.linear import tf_idf
from ljp_engine.msjudge.reading import read_cases
from ljp_engine.msjudge.trainable import Trainable
from ljp_engine.msjudge.vocabulary import Vocabulary
from tests.msjudge import invented


def uneven(draw):
    """Cases differ in their numbers of turns and claims, so that a batch has padding."""
    turns = [("plaintiff", "借款利息" * draw.randint(1, 25))] * draw.randint(0, 3)
    claims = [("归还本金", "support"), ("支付利息", "partial"), ("承担律师费", "reject")][: draw.randint(1, 3)]
    return turns, claims, {"loan_established": True, "couple_debt": draw.random() < 0.5}


CASES = read_cases(*invented.tables(uneven, 5))
VOCABULARY = Vocabulary.of(CASES, 1)


def random_network(**settings):
    torch.manual_seed(0)
    network = Trainable(replace(invented.TINY, **settings), len(VOCABULARY))
    network.word_vectors.normal_()
    for weight in network.layers.parameters():  # as they start, attention is nearly flat
        weight.data *= 2
    return network


def bilstm(layer, rows):
    return bidirectional(layer)(rows)[0]


def additive(layer, states):
    return layer.score(torch.tanh(layer.project(states))).softmax(0).T[0] @ states


def dot(layer, claims, memory):
    return (layer.query(claims) @ layer.key(memory).T / math.sqrt(claims.shape[1])).softmax(1) @ layer.value(memory)


def by_the_paper(layers, case, facts, hops):
    """The logits of one case's facts and of its claims."""
    encoder, hop = layers.encoder, layers.hop

    def sentence(layer, words, role):
        vectors = encoder.word_vectors[VOCABULARY.ids(words)]
        rows = torch.cat([vectors, role.expand(len(words), -1)], dim=1)
        return torch.cat([additive(layer.attention, bilstm(layer.lstm, rows)), role])

    said = [sentence(encoder.utterance, turn.words, encoder.role_vectors[turn.role]) for turn in case.utterances]
    memory = bilstm(encoder.debate, torch.stack(said))
    hidden, output = layers.fact_classifier.children()
    fact_logits = output(hidden(additive(layers.fact_attention, memory)).relu())
    fact_memory = layers.fact_memory.project(facts[:, None] * layers.fact_memory.vectors).relu()
    c = torch.stack([sentence(encoder.claim, claim.words, torch.empty(0)) for claim in case.claims])
    for _ in range(hops):
        u, f = dot(hop.to_utterances, c, memory), dot(hop.to_facts, c, fact_memory)
        w1, w2, w3 = hop.gate.weight[0].chunk(3)
        g = torch.sigmoid(c @ w1 + u @ w2 + f @ w3)[:, None]
        c = hop.absorb(g * u + (1 - g) * f).relu() + hop.carry(c).relu()
        c = c + dot(hop.to_claims, c, c)
    return fact_logits[None], layers.get_submodule("classifier.1")(c)


def for_all_cases(network, facts, hops):
    each = [by_the_paper(network.layers, case, own, hops) for case, own in zip(CASES, facts, strict=True)]
    return [torch.cat(logits) for logits in zip(*each, strict=True)]


@pytest.mark.parametrize(("settings", "hops"), [({}, 3), ({"hops": 1}, 1), ({"hops": 5}, 5)])
@torch.no_grad()
def test_the_network_follows_the_paper(settings, hops):
    network, batch = random_network(**settings), make_batch(CASES, VOCABULARY, ())
    facts, context = torch.rand(len(CASES), 10) < 0.5, network.encode(batch)
    found = [network.fact_logits(context, batch), network.outcome_logits(context, batch, facts)[0]]
    torch.testing.assert_close(found, for_all_cases(network, facts, hops))


@torch.no_grad()
def test_the_loss_is_that_of_claims_given_the_true_facts_plus_that_of_facts():
    network, labels = random_network(), torch.from_numpy(fact_labels(CASES)).float()
    known = ~labels.isnan()
    fact_logits, _ = for_all_cases(network, labels.nan_to_num(), 3)
    _, logits = for_all_cases(network, torch.where(known, labels, fact_logits > 0), 3)
    of_claims = functional.cross_entropy(logits, torch.from_numpy(outcome_labels(CASES)))
    of_facts = functional.binary_cross_entropy_with_logits(fact_logits[known], labels[known])
    torch.testing.assert_close(Fitter(network, VOCABULARY, np.ones(3), None, print).loss(CASES), of_claims + of_facts)


def test_tf_idf_is_scikit_learn_s():
    rows, words = np.random.default_rng(0).integers(9, size=(2, 60))
    counts = np.zeros((10, 9))
    np.add.at(counts, (rows, words), 1)
    expected = TfidfTransformer(sublinear_tf=True).fit(counts)
    np.testing.assert_allclose(tf_idf(rows, words, 10, expected.idf_).toarray(), expected.transform(counts).toarray())
