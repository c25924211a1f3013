"""The network as it scores. It projects each word once, and encodes a sentence once however often a batch has it."""

import numpy as np

from ljp_engine.msjudge.arrays import Array, Ints
from ljp_engine.msjudge.backend import Backend
from ljp_engine.msjudge.lstm import BLOCK, BiLstm
from ljp_engine.msjudge.network import Network, Weights
from ljp_engine.msjudge.sequences import ranges, starts

_SENTENCES = ("encoder.utterance", "encoder.claim")


class Scorer(Network):
    """For one thread at a time."""

    def __init__(self, weights: Weights, backend: Backend) -> None:
        # After the encoders, sums run over padding. In double precision that stays out of every published digit.
        arrays = {
            name: backend.array(array if name.startswith("encoder.") else array.astype(np.float64))
            for name, array in weights.arrays.items()
        }
        super().__init__(weights.config, arrays, backend)
        self._precision = arrays["hop.carry.weight"].dtype
        self._word_vectors, self._role_vectors = arrays["encoder.word_vectors"], arrays["encoder.role_vectors"]
        self._debate_lstm = BiLstm("encoder.debate", weights.arrays, backend)
        self._lstms = {name: BiLstm(f"{name}.lstm", weights.arrays, backend) for name in _SENTENCES}
        words = len(self._word_vectors)
        self._tables = {name: self._debate_lstm.empty(words, 8 * self.config.hidden) for name in _SENTENCES}
        self._in_table = {name: np.zeros(words, bool) for name in _SENTENCES}

    def _sentences(self, name: str, words: Ints, lengths: Ints, roles: Ints | None) -> tuple[Array, Array]:
        backend, lstm = self.backend, self._lstms[name]
        first, same_as = _distinct(words, lengths, np.zeros_like(lengths) if roles is None else roles)
        own_lengths = lengths[first]
        own_words = words[ranges(starts(lengths)[first], own_lengths)]
        own_roles = None if roles is None else (lstm.role_table(self._role_vectors), roles[first])

        pooled, weights = lstm.empty(len(first), 2 * self.config.hidden), lstm.empty(len(own_words))
        for block, rows, states in lstm.run(self._word_table(name, own_words), own_words, own_lengths, own_roles):
            pooled[block], weights[rows] = self._pool(f"{name}.attention", states, own_lengths[block])
        return backend.take(pooled, same_as), backend.take(weights, ranges(starts(own_lengths)[same_as], lengths))

    def _debate(self, utterances: Array, roles: Ints, lengths: Ints) -> Array:
        lstm, memory = self._debate_lstm, self.backend.xp.empty_like(utterances, dtype=self._precision)
        table = lstm.table(utterances)
        table += self.backend.take(lstm.role_table(self._role_vectors), roles)
        for _, rows, states in lstm.run(table, np.arange(len(roles)), lengths):
            memory[rows] = states
        return memory

    def _scores(self, name: str, states: Array) -> Array:
        """In parts that the cache holds."""
        score, size = super()._scores, 2 * BLOCK[self.backend.device][0]
        return self.backend.xp.concatenate([score(name, states[at : at + size]) for at in range(0, len(states), size)])

    def _word_table(self, name: str, words: Ints) -> Array:
        """A word's row is filled when it is first met: one case has few of a large vocabulary's words."""
        table, filled = self._tables[name], self._in_table[name]
        new = np.unique(words[~filled[words]])
        table[new], filled[new] = self._lstms[name].table(self.backend.take(self._word_vectors, new)), True
        return table


def _distinct(words: Ints, lengths: Ints, roles: Ints) -> tuple[Ints, Ints]:
    """The first of each set of equal sentences of one role, and for every sentence which of those it equals."""
    content, ends = words.tobytes(), (lengths.cumsum() * words.itemsize).tolist()
    seen: dict[tuple[int, bytes], int] = {}
    spans = zip(roles.tolist(), [0, *ends], ends, strict=False)
    same_as = np.array([seen.setdefault((role, content[a:b]), len(seen)) for role, a, b in spans], np.int64)
    return np.unique(same_as, return_index=True)[1], same_as
