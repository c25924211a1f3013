"""A trained BiLSTM at a fraction of `nn.LSTM`'s arithmetic.

- What an input adds to the gates, four fifths of the work, is looked up in a table.
- Sequences of many cases are sorted by length and stepped together, both directions at once, with no padding.
- tanh(x) is taken as 2σ(2x) − 1: one sigmoid then covers all four gates, and it is quicker.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ljp_engine.msjudge.arrays import Array, Ints
from ljp_engine.msjudge.backend import Backend
from ljp_engine.msjudge.sequences import owners, ranges, starts

# The most sequences, and their most tokens, that are stepped together. A CPU's cache should hold a step's gates.
BLOCK = {"cpu": (384, 32_768), "cuda": (16_384, 1 << 19)}


class BiLstm:
    """For one thread at a time."""

    def __init__(self, name: str, weights: Mapping[str, NDArray[Any]], backend: Backend) -> None:
        def both(part: str) -> NDArray[Any]:
            stacked = np.stack([weights[f"{name}.{direction}.{part}_l0"] for direction in ("ahead", "back")])
            np.split(stacked, 4, axis=1)[2][:] *= 2  # the candidate's tanh becomes a sigmoid
            return stacked

        self._backend = backend
        self._input = backend.array(np.vstack([*both("weight_ih")]).T.copy())
        self._bias = backend.array((both("bias_ih") + both("bias_hh")).ravel())
        self._recurrent = backend.array(both("weight_hh").mT.copy())
        self._hidden = self._recurrent.shape[1]
        self._by_step = self._by_token = self.empty(0, self._hidden)

    def empty(self, *shape: int) -> Array:
        return self._backend.xp.empty(shape, dtype=self._bias.dtype, device=self._backend.device)

    def table(self, vectors: Array) -> Array:
        """[vectors, directions × gates]: what each vector that begins an input adds to the gates, with the bias."""
        table = self._backend.product(vectors, self._input[: vectors.shape[1]])
        table += self._bias
        return table

    def role_table(self, roles: Array) -> Array:
        """The same, without the bias, for the vectors that end an input."""
        return self._backend.product(roles, self._input[len(self._input) - roles.shape[1] :])

    def run(
        self, table: Array, tokens: Ints, lengths: Ints, roles: tuple[Array, Ints] | None = None
    ) -> Iterator[tuple[Ints, Ints, Array]]:
        """Yields each block's sequences, their rows among the tokens, and their states until the next block.

        A token is a row of `table`. `roles` is a role table, and each sequence's row in it.
        """
        first, by_direction = starts(lengths), (-1, 4 * self._hidden)
        for block in _blocks(lengths, *BLOCK[self._backend.device]):
            rows, of_roles = ranges(first[block], lengths[block]), None
            if roles:
                lookups = np.concatenate([2 * roles[1][block], 2 * roles[1][block] + 1])
                of_roles = self._backend.take(roles[0].reshape(by_direction), lookups).reshape(2, *by_direction)
            yield block, rows, self._states(table.reshape(by_direction), tokens[rows], lengths[block], of_roles)

    def _states(self, table: Array, tokens: Ints, lengths: Ints, of_roles: Array | None) -> Array:
        backend, hidden = self._backend, self._hidden
        running, slots = _by_step(lengths)
        order = np.empty_like(slots)
        order[slots] = (2 * tokens[:, None] + (0, 1)).ravel()
        lookups = backend.array(order)
        if len(self._by_step) < len(slots):  # they are kept, since fresh pages would cost a tenth of the time
            self._by_step, self._by_token = self.empty(2, len(slots), hidden)

        all_gates = self.empty(2 * len(lengths), 4 * hidden)
        cells = backend.xp.zeros_like(self.empty(2, len(lengths), hidden))  # held halved
        parts = [slice(gate * hidden, (gate + 1) * hidden) for gate in range(4)]
        state, done = None, 0
        for count in running.tolist():
            step = slice(done, done := done + 2 * count)
            gates = backend.take(table, lookups[step], out=all_gates[: 2 * count]).reshape(2, count, -1)
            if of_roles is not None:
                gates += of_roles[:, :count]
            if state is not None:
                backend.add_product(gates, state[:, :count], self._recurrent)
            backend.sigmoid(gates)
            input_gate, forget_gate, candidate, output_gate = (gates[..., part] for part in parts)
            cell, state = cells[:, :count], self._by_step[step].reshape(2, count, -1)
            backend.xp.subtract(candidate, 0.5, out=state)
            state *= input_gate
            cell *= forget_gate
            cell += state
            backend.sigmoid(backend.xp.multiply(cell, 4, out=state))
            state *= 2
            state -= 1
            state *= output_gate
        return backend.take(self._by_step, slots, out=self._by_token[: len(slots)]).reshape(len(tokens), -1)


def _by_step(lengths: Ints) -> tuple[Ints, Ints]:
    """How many sequences run at each step, and each token's two rows in the order of step, direction and sequence.

    The sequences come longest first, so that those still running are always the first so many.
    """
    sequence, step = owners(lengths), ranges(np.zeros_like(lengths), lengths)
    running = np.bincount(step)
    begin = 2 * starts(running)
    ahead, back = begin[step], (begin + running)[lengths[sequence] - 1 - step]
    return running, np.stack([ahead + sequence, back + sequence], axis=1).ravel()


def _blocks(lengths: Ints, most_sequences: int, most_tokens: int) -> Iterator[Ints]:
    order, done = np.argsort(-lengths, kind="stable"), 0
    while done < len(order):
        size = max(1, min(most_sequences, most_tokens // lengths[order[done]]))
        yield order[done : done + size]
        done += size
