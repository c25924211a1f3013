"""Runs the network and the linear member on batches of cases, and blends their answers into probabilities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ljp_engine.msjudge.batch import MAX_WORDS, Batch, make_batch
from ljp_engine.msjudge.calibration import Blend, as_two_classes
from ljp_engine.msjudge.cases import Case, Floats, Ints, findings_of
from ljp_engine.msjudge.encoders import Context
from ljp_engine.msjudge.fast import FastEncoder
from ljp_engine.msjudge.interaction import Attention
from ljp_engine.msjudge.law import settle
from ljp_engine.msjudge.linear import Linear, make_terms
from ljp_engine.msjudge.network import Network
from ljp_engine.msjudge.vocabulary import Vocabulary

# A batch's cases times the rows of its largest, since the hops pad every case to that one.
_PADDED_ROWS = {"cpu": 40_000, "cuda": 600_000}
# Double precision costs a narrow network little, and keeps the batch out of every published digit.
_DOUBLE_UP_TO_HIDDEN = 32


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
    word_weights: Tensor
    claim_word_weights: Tensor


@dataclass
class Predictor:
    vocabulary: Vocabulary
    network: Network
    linear: Linear | None
    outcome_weights: Floats
    """The class balancing of training."""
    outcome_blend: Blend
    fact_blends: list[Blend | None]
    encode: Callable[[Batch], Context] = field(init=False)

    def __post_init__(self) -> None:
        self.network.eval()
        if self.network.config.hidden <= _DOUBLE_UP_TO_HIDDEN:
            self.network.double()
        self.encode = FastEncoder(self.network.encoder)

    def predict(self, cases: Sequence[Case], corrections: Floats | None = None) -> Iterator[Prediction]:
        """`corrections` are [cases, facts]: 1 or 0 where a person set a fact, else NaN."""
        if corrections is None:
            corrections = np.full((len(cases), len(self.fact_blends)), np.nan)
        for part in batches(cases, self.network.device):
            batch = make_batch(cases[part], self.vocabulary, self.network.feature_names)
            yield self.predict_batch(cases[part], batch, corrections[part])

    def decide(self, probabilities: Floats) -> Ints:
        """The class-balanced outcome: a rare one needs less than the highest probability."""
        chosen: Ints = (probabilities * self.outcome_weights).argmax(axis=1)
        return chosen

    @torch.inference_mode()
    def predict_batch(self, cases: Sequence[Case], batch: Batch, corrections: Floats) -> Prediction:
        device = self.network.device
        on_device = batch.to(device)
        context = self.encode(on_device)
        terms = make_terms(batch, self.linear.idf) if self.linear else None

        fact_members = [_floats(self.network.fact_logits(context, on_device))]
        if self.linear and terms:
            fact_members.append(self.linear.fact_logits(terms))
        fact_probabilities = self._blend_facts(np.stack(fact_members))
        facts = np.where(np.isnan(corrections), fact_probabilities, corrections)

        logits, attention = self.network.outcome_logits(context, on_device, torch.from_numpy(facts > 0.5).to(device))
        outcome_members = [_floats(logits) - np.log(self.outcome_weights)]  # undoes the balancing of its loss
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
            attention=Attention(*(None if weights is None else weights.cpu() for weights in attention)),
            word_weights=context.word_weights.cpu(),
            claim_word_weights=context.claim_word_weights.cpu(),
        )

    def _blend_facts(self, members: Floats) -> Floats:
        probabilities = np.full(members.shape[1:], np.nan)
        for fact, blend in enumerate(self.fact_blends):
            if blend:
                probabilities[:, fact] = blend(as_two_classes(members[:, :, fact]))[:, 1]
        return probabilities


def batches(cases: Sequence[Case], device: torch.device) -> Iterator[slice]:
    """Runs of consecutive cases, each as long as the device's limit on padded rows allows."""
    start = largest = 0
    for index, case in enumerate(cases):
        words = sum(len(utterance.words) for utterance in case.utterances)
        rows = len(case.utterances) + words // MAX_WORDS + 8 * len(case.claims) + 1
        largest = max(largest, rows)
        if index > start and (index - start + 1) * largest > _PADDED_ROWS[device.type]:
            yield slice(start, index)
            start, largest = index, rows
    if cases:
        yield slice(start, len(cases))


def _floats(tensor: Tensor) -> Floats:
    return tensor.cpu().numpy().astype(np.float64)
