"""The paper's equations: encode the context, predict the facts, then each claim's outcome.

`Trainable` and `Scorer` both run them, on either backend. They differ only in how they run the LSTMs.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ljp_engine.msjudge.arrays import Array, Bools, Ints
from ljp_engine.msjudge.backend import Backend
from ljp_engine.msjudge.batch import Batch
from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.sequences import padded


@dataclass(frozen=True)
class Weights:
    """A trained network."""

    config: Config
    feature_names: tuple[str, ...]
    arrays: Mapping[str, NDArray[np.float32]]
    """By the names that `trainable.layers` gives them."""


class Context(NamedTuple):
    memory: Array
    """[passages, state]: the utterance memory."""
    word_weights: Array
    """Each word's share of its passage."""
    claims: Array
    """[claims, state]"""
    claim_word_weights: Array


class Attention(NamedTuple):
    """Each claim's weights on its own case's items, padded. None for a part that was ablated."""

    utterances: Array | None
    facts: Array | None
    claims: Array | None


class _Memory(NamedTuple):
    rows: Array
    """[cases, most rows, state]"""
    real: Bools


class Network(ABC):
    def __init__(self, config: Config, weights: Mapping[str, Array], backend: Backend) -> None:
        self.config, self.backend, self._weights = config, backend, weights

    @abstractmethod
    def _sentences(self, name: str, words: Ints, lengths: Ints, roles: Ints | None) -> tuple[Array, Array]:
        """`_pool` of a BiLSTM over the words' vectors, each followed by that of its sentence's role."""

    @abstractmethod
    def _debate(self, utterances: Array, roles: Ints, lengths: Ints) -> Array:
        """A BiLSTM over the utterances' vectors, each followed by that of its role."""

    def _dropout(self, values: Array) -> Array:
        return values

    def encode(self, batch: Batch) -> Context:
        utterances, word_weights = self._sentences("encoder.utterance", batch.words, batch.passage_lengths, batch.roles)
        memory = self._debate(utterances, batch.roles, batch.passages_per_case)
        claims, claim_word_weights = self._sentences("encoder.claim", batch.claim_words, batch.claim_lengths, None)
        return Context(self._dropout(memory), word_weights, self._dropout(claims), claim_word_weights)

    def fact_logits(self, context: Context, batch: Batch) -> Array:
        """[cases, facts]"""
        debate, _ = self._pool("fact_attention", context.memory, batch.passages_per_case)
        return self._linear("fact_classifier.2", self._linear("fact_classifier.0", debate).clip(0))

    def outcome_logits(self, context: Context, batch: Batch, facts: Array) -> tuple[Array, Attention]:
        """[claims, outcomes] given the [cases, facts] that hold, and the attention, averaged over the hops."""
        claims = context.claims
        if self.config.claim_features:
            claims = claims + self._linear("features", self.backend.array(batch.features))
        debate, fact_memory = self._pad(context.memory, batch.passages_per_case), self._fact_memory(facts)
        hops = []
        for _ in range(self.config.hops):
            claims, attention = self._hop(claims, batch.claims_per_case, debate, fact_memory)
            hops.append(attention)
        means = (None if each[0] is None else sum(each) / len(each) for each in zip(*hops, strict=True))
        return self._linear("classifier.1", self._dropout(claims)), Attention(*means)

    def _fact_memory(self, facts: Array) -> _Memory:
        """A vector for each fact, zeroed where the fact is false, then projected."""
        projected = self._weights["fact_memory.vectors"] @ self._weights["fact_memory.project.weight"].T
        rows = facts[:, :, None] * projected + self._weights["fact_memory.project.bias"]
        return _Memory(rows.clip(0), np.ones(facts.shape, bool))

    def _hop(self, claims: Array, per_case: Ints, debate: _Memory, facts: _Memory) -> tuple[Array, Attention]:
        """One round; all hops share their weights. From a claim c and what it reads in the debate, u, and the facts, f:

        g = σ(gate·[c, u, f]);  c ← ReLU(absorb(g·u + (1 − g)·f)) + ReLU(carry(c));  c ← c + self-attention(c)
        """
        from_debate, on_utterances = self._attend("hop.to_utterances", claims, per_case, debate)
        from_facts, on_facts = self._attend("hop.to_facts", claims, per_case, facts)
        if on_utterances is None or on_facts is None:
            evidence = from_debate + from_facts
        else:
            seen = self.backend.xp.hstack([claims, from_debate, from_facts])
            gate = self.backend.sigmoid(self._linear("hop.gate", seen))
            evidence = gate * from_debate + (1 - gate) * from_facts
        claims = self._linear("hop.absorb", evidence).clip(0) + self._linear("hop.carry", claims).clip(0)
        others, on_claims = self._attend("hop.to_claims", claims, per_case, self._pad(claims, per_case))
        return claims + others, Attention(on_utterances, on_facts, on_claims)

    def _attend(self, name: str, claims: Array, per_case: Ints, memory: _Memory) -> tuple[Array, Array | None]:
        """What each claim reads from its case's memory by scaled dot-product attention, and its weights there.

        A case has far fewer claims than utterances, so the key's map is applied (transposed) to the queries and the
        value's map to the pooled result. That equals mapping every row of the memory.
        """
        backend, key = self.backend, self._weights.get(f"{name}.key.weight")
        if key is None or not len(claims):
            return backend.xp.zeros_like(claims), None
        queries = self._pad(self._linear(f"{name}.query", claims) @ key / math.sqrt(claims.shape[1]), per_case)
        # Padding that is not masked would tie a prediction to the rest of its batch.
        scores = queries.rows @ memory.rows.mT + backend.array(np.where(memory.real, 0, -1e30))[:, None]
        weights, real = backend.softmax(scores), backend.array(queries.real)
        return self._linear(f"{name}.value", (weights @ memory.rows)[real]), weights[real]

    def _pool(self, name: str, states: Array, lengths: Ints) -> tuple[Array, Array]:
        """Each sequence's mean state under additive attention, and each state's weight."""
        return self.backend.pool(states, self._scores(name, states), lengths)

    def _scores(self, name: str, states: Array) -> Array:
        """v·tanh(Wh + b) + Σv, since tanh(z) = 2σ(2z) − 1. A sigmoid is quicker, and a softmax ignores the constant."""
        projected = self._linear(f"{name}.project", states)
        projected *= 2
        return 2 * self._linear(f"{name}.score", self.backend.sigmoid(projected))[:, 0]

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs = self.backend.product(inputs, self._weights[f"{name}.weight"].T)
        if (bias := self._weights.get(f"{name}.bias")) is not None:
            outputs += bias
        return outputs

    def _pad(self, rows: Array, lengths: Ints) -> _Memory:
        index, real = padded(lengths)
        return _Memory(self.backend.take(rows, index.ravel()).reshape(*index.shape, rows.shape[1]), real)
