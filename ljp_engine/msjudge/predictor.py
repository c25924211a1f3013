"""Runs the network and the linear member on batches of cases, and blends their answers into probabilities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ljp_engine.msjudge.arrays import Array, Floats, Ints
from ljp_engine.msjudge.backend import NumpyBackend
from ljp_engine.msjudge.batch import PASSAGE_WORDS, Batch, make_batch
from ljp_engine.msjudge.calibration import Blend, as_two_classes
from ljp_engine.msjudge.cases import Case, findings_of
from ljp_engine.msjudge.law import settle
from ljp_engine.msjudge.linear import Linear, make_terms
from ljp_engine.msjudge.network import Attention, Network, Weights
from ljp_engine.msjudge.scorer import Scorer
from ljp_engine.msjudge.vocabulary import Vocabulary

# A batch's cases times the rows of its largest, since the hops pad every case to that one.
_PADDED_ROWS = {"cpu": 40_000, "cuda": 600_000}
# On a CPU, PyTorch is quicker than NumPy only for a wide network, and repays its import only over many words.
_NUMPY_UP_TO_HIDDEN, _NUMPY_UP_TO_WORDS = 32, 30_000


class Prediction(NamedTuple):
    """All that the model gives for one batch of cases."""

    cases: Sequence[Case]
    batch: Batch
    fact_members: Floats
    """[members, cases, facts] logits: the network's, then any linear model's."""
    fact_probabilities: Floats
    """NaN for a fact that was never learned."""
    corrections: Floats
    outcome_members: Floats
    """[members, claims, outcomes] logits."""
    probabilities: Floats
    attention: Attention
    word_weights: Floats
    claim_word_weights: Floats


@dataclass
class Predictor:
    vocabulary: Vocabulary
    network: Weights
    linear: Linear | None
    outcome_weights: Floats
    """The class balancing of training."""
    outcome_blend: Blend
    fact_blends: list[Blend | None]
    device: str = "cpu"
    """cpu or cuda"""

    def predict(self, cases: Sequence[Case], corrections: Floats | None = None) -> Iterator[Prediction]:
        """`corrections` are [cases, facts]: 1 or 0 where a person set a fact, else NaN."""
        if corrections is None:
            corrections = np.full((len(cases), len(self.fact_blends)), np.nan)
        is_narrow = self.network.config.hidden <= _NUMPY_UP_TO_HIDDEN
        in_numpy = self.device == "cpu" and (is_narrow or sum(map(_words, cases)) <= _NUMPY_UP_TO_WORDS)
        scorer = self.numpy_scorer if in_numpy else self.torch_scorer
        for part in batches(cases, self.device):
            batch = make_batch(cases[part], self.vocabulary, self.network.feature_names)
            yield self.predict_batch(cases[part], batch, corrections[part], scorer)

    @cached_property
    def numpy_scorer(self) -> Scorer:
        return Scorer(self.network, NumpyBackend())

    @cached_property
    def torch_scorer(self) -> Scorer:
        from ljp_engine.msjudge.torch_backend import TorchBackend

        return Scorer(self.network, TorchBackend(self.device))

    def decide(self, probabilities: Floats) -> Ints:
        """The class-balanced outcome: a rare one needs less than the highest probability."""
        chosen: Ints = (probabilities * self.outcome_weights).argmax(axis=1)
        return chosen

    def predict_batch(self, cases: Sequence[Case], batch: Batch, corrections: Floats, network: Network) -> Prediction:
        def floats(values: Array) -> Floats:
            return np.asarray(network.backend.numpy(values), np.float64)

        context = network.encode(batch)
        terms = make_terms(batch, self.linear.idf) if self.linear else None

        fact_members = [floats(network.fact_logits(context, batch))]
        if self.linear and terms:
            fact_members.append(self.linear.fact_logits(terms))
        fact_probabilities = self._blend_facts(np.stack(fact_members))
        facts = np.where(np.isnan(corrections), fact_probabilities, corrections)

        logits, attention = network.outcome_logits(context, batch, network.backend.array(facts > 0.5))
        outcome_members = [floats(logits) - np.log(self.outcome_weights)]  # undoes the balancing of its loss
        if self.linear and terms:
            outcome_members.append(self.linear.outcome_logits(terms, facts))
        probabilities = self.outcome_blend(np.stack(outcome_members))
        if self.network.config.claim_features:
            probabilities = settle(probabilities, *findings_of(cases))
        return Prediction(
            cases=cases,
            batch=batch,
            fact_members=np.stack(fact_members),
            fact_probabilities=fact_probabilities,
            corrections=corrections,
            outcome_members=np.stack(outcome_members),
            probabilities=probabilities,
            attention=Attention(*(None if each is None else floats(each) for each in attention)),
            word_weights=floats(context.word_weights),
            claim_word_weights=floats(context.claim_word_weights),
        )

    def _blend_facts(self, members: Floats) -> Floats:
        probabilities = np.full(members.shape[1:], np.nan)
        for fact, blend in enumerate(self.fact_blends):
            if blend:
                probabilities[:, fact] = blend(as_two_classes(members[:, :, fact]))[:, 1]
        return probabilities


def batches(cases: Sequence[Case], device: str) -> Iterator[slice]:
    """Runs of consecutive cases, each as long as the device's limit on padded rows allows."""
    start = largest = 0
    for index, case in enumerate(cases):
        rows = len(case.utterances) + _words(case) // PASSAGE_WORDS + 8 * len(case.claims) + 1
        largest = max(largest, rows)
        if index > start and (index - start + 1) * largest > _PADDED_ROWS[device]:
            yield slice(start, index)
            start, largest = index, rows
    if cases:
        yield slice(start, len(cases))


def _words(case: Case) -> int:
    return sum(len(utterance.words) for utterance in case.utterances)
