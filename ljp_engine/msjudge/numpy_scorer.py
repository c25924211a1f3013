"""`Network`'s result in NumPy, for a few cases: importing PyTorch takes far longer than scoring them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ljp_engine.msjudge.batch import Arrays
from ljp_engine.msjudge.calibration import sigmoid, softmax
from ljp_engine.msjudge.cases import Floats, Ints
from ljp_engine.msjudge.scorer import Attention, Reading, Weights


class NumpyScorer:
    def __init__(self, weights: Weights) -> None:
        self._config, self._arrays = weights.config, weights.arrays

    def __call__(self, batch: Arrays) -> Reading:
        vectors, roles = self._arrays["encoder.word_vectors"], self._array("encoder.role_vectors")[batch.roles]
        spoken = np.hstack([vectors[batch.words], roles.repeat(batch.passage_lengths, axis=0)])
        utterances, word_weights = self._sentences("encoder.utterance", spoken, batch.passage_lengths)
        memory = self._bilstm("encoder.debate", np.hstack([utterances, roles]), batch.passages_per_case)
        asked = vectors[batch.claim_words].astype(np.float64)
        claims, claim_word_weights = self._sentences("encoder.claim", asked, batch.claim_lengths)
        if self._config.claim_features:
            claims = claims + self._linear("features", batch.features)
        debate, _ = self._pool("fact_attention", memory, batch.passages_per_case)
        fact_logits = self._linear("fact_classifier.2", self._linear("fact_classifier.0", debate).clip(0))
        return Reading(
            fact_logits, word_weights, claim_word_weights, lambda facts: self._outcomes(claims, memory, facts, batch)
        )

    def _outcomes(
        self, claims: Floats, memory: Floats, facts: NDArray[np.bool_], batch: Arrays
    ) -> tuple[Floats, Attention[Floats]]:
        config, per_case = self._config, batch.claims_per_case
        fact_memory = self._linear("fact_memory.project", facts[..., None] * self._array("fact_memory.vectors")).clip(0)
        fact_memory, facts_per_case = np.vstack([*fact_memory]), np.full(len(facts), facts.shape[1])
        hops = []
        for _ in range(config.hops):
            from_debate, on_utterances = self._attend("utterances", claims, per_case, memory, batch.passages_per_case)
            from_facts, on_facts = self._attend("facts", claims, per_case, fact_memory, facts_per_case)
            evidence = from_debate + from_facts
            if config.utterance_memory and config.reads_facts:
                gate = sigmoid(self._linear("hop.gate", np.hstack([claims, from_debate, from_facts])))
                evidence = gate * from_debate + (1 - gate) * from_facts
            claims = self._linear("hop.absorb", evidence).clip(0) + self._linear("hop.carry", claims).clip(0)
            others, on_claims = self._attend("claims", claims, per_case, claims, per_case)
            claims = claims + others
            hops.append((on_utterances, on_facts, on_claims))
        means = (None if each[0] is None else np.mean(each, axis=0) for each in zip(*hops, strict=True))
        return self._linear("classifier.1", claims), Attention(*means)

    def _attend(
        self, to: str, claims: Floats, per_case: Ints, memory: Floats, lengths: Ints
    ) -> tuple[Floats, Floats | None]:
        name = f"hop.to_{to}"
        if f"{name}.key.weight" not in self._arrays:
            return np.zeros_like(claims), None
        queries = self._linear(f"{name}.query", claims) @ self._array(f"{name}.key.weight") / claims.shape[1] ** 0.5
        read, weights = np.empty_like(claims), np.zeros((len(claims), lengths.max()))
        for own, rows in zip(_split(np.arange(len(claims)), per_case), _split(memory, lengths), strict=True):
            if len(own):
                weights[own, : len(rows)] = shares = softmax(queries[own] @ rows.T)
                read[own] = shares @ rows
        return self._linear(f"{name}.value", read), weights

    def _sentences(self, name: str, words: Floats, lengths: Ints) -> tuple[Floats, Floats]:
        return self._pool(f"{name}.attention", self._bilstm(f"{name}.lstm", words, lengths), lengths)

    def _pool(self, name: str, states: Floats, lengths: Ints) -> tuple[Floats, Floats]:
        scores = self._linear(f"{name}.score", np.tanh(self._linear(f"{name}.project", states)))[:, 0]
        first = lengths.cumsum() - lengths
        weights = np.exp(scores - np.maximum.reduceat(scores, first).repeat(lengths))
        weights /= np.add.reduceat(weights, first).repeat(lengths)
        return np.add.reduceat(weights[:, None] * states, first), weights

    def _bilstm(self, name: str, inputs: Floats, lengths: Ints) -> Floats:
        first, states = lengths.cumsum() - lengths, np.empty((2, len(inputs), self._config.hidden))
        for out, direction, start, stride in zip(
            states, ("ahead", "back"), (first, first + lengths - 1), (1, -1), strict=True
        ):
            from_input, from_state, *biases = (
                self._array(f"{name}.{direction}.{part}_l0")
                for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            projected = inputs @ from_input.T + sum(biases)
            state, cell = np.zeros((2, len(lengths), self._config.hidden))
            for step in range(lengths.max(initial=0)):
                running = np.flatnonzero(lengths > step)
                rows = start[running] + stride * step
                enter, keep, candidate, show = np.hsplit(projected[rows] + state[running] @ from_state.T, 4)
                cell[running] = sigmoid(keep) * cell[running] + sigmoid(enter) * np.tanh(candidate)
                out[rows] = state[running] = sigmoid(show) * np.tanh(cell[running])
        return np.hstack([*states])

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._array(f"{name}.weight").T + self._arrays.get(f"{name}.bias", 0)
        return outputs

    def _array(self, name: str) -> Floats:
        return self._arrays[name].astype(np.float64)


def _split(rows: NDArray[Any], lengths: Ints) -> list[NDArray[Any]]:
    return np.split(rows, lengths.cumsum()[:-1])
