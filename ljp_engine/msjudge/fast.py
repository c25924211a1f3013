"""`ContextEncoder`'s result at a fraction of its arithmetic, for scoring on a CPU or CUDA.

- An LSTM's input projection, four fifths of its work, is made once for each word and role, then looked up.
- A passage that one role says again, in any case of the batch, is encoded once.
- Sequences of many cases are sorted by length and stepped together, both directions at once, with no padding.
- tanh(x) is taken as 2σ(2x) − 1: one sigmoid then covers all four gates, and it is three times as fast.
"""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from ljp_engine.msjudge.batch import Batch
from ljp_engine.msjudge.encoders import Context, ContextEncoder, SentenceEncoder
from ljp_engine.msjudge.layers import BiLstm, pool
from ljp_engine.msjudge.sequences import ranges, sequence_of_row, starts

# The most sequences, and their most words, that are stepped together. A CPU's cache should hold a step's gates.
_BLOCK = {"cpu": (384, 32_768), "cuda": (16_384, 1 << 19)}

_Roles = tuple[Tensor, Tensor]
"""A table of roles, and each sequence's row in it."""


class FastEncoder:
    """Holds the encoder's weights as they are now. For one thread at a time."""

    def __init__(self, encoder: ContextEncoder) -> None:
        self._words, self._roles = encoder.word_vectors, encoder.role_vectors.detach()
        scratch = _Scratch(self._words)
        self._utterance = _SentenceEncoder(encoder.utterance, scratch)
        self._debate = _Lstm(encoder.debate, scratch)
        self._claim = _SentenceEncoder(encoder.claim, scratch)
        self._word_table = self._utterance.lstm.table(self._words)
        self._role_table = self._utterance.lstm.role_table(self._roles)

    @torch.inference_mode()
    def __call__(self, batch: Batch[Tensor]) -> Context:
        distinct, same_as = _distinct(batch.words, batch.passage_lengths, batch.roles)
        lengths, roles = batch.passage_lengths[distinct], batch.roles[distinct]
        spoken = batch.words[ranges(starts(batch.passage_lengths)[distinct], lengths)]
        utterances, weights = self._utterance(self._word_table, spoken, lengths, (self._role_table, roles))
        word_weights = weights[ranges(starts(lengths)[same_as], batch.passage_lengths)]

        memory = utterances.new_empty(len(same_as), utterances.shape[1])
        table = self._debate.table(utterances).add_(self._debate.role_table(self._roles)[roles])
        for _, rows, states in self._debate.run(table, same_as, batch.passages_per_case):
            memory[rows] = states

        words, asked = torch.unique(batch.claim_words, return_inverse=True)
        table = self._claim.lstm.table(self._words[words])
        return Context(memory, word_weights, *self._claim(table, asked, batch.claim_lengths))


class _Scratch:
    """Memory that block after block reuses. Fresh pages would cost a tenth of the time."""

    def __init__(self, like: Tensor) -> None:
        self._like = like
        self._held: dict[str, Tensor] = {}

    def __call__(self, name: str, rows: int, width: int) -> Tensor:
        if name not in self._held or len(self._held[name]) < rows * width:
            self._held[name] = self._like.new_empty(rows * width)
        return self._held[name][: rows * width].view(rows, width)


class _Lstm:
    def __init__(self, lstm: BiLstm, scratch: _Scratch) -> None:
        def both(name: str) -> Tensor:
            weights = torch.stack([getattr(lstm.ahead, name), getattr(lstm.back, name)]).detach()
            weights.chunk(4, dim=1)[2].mul_(2)  # the candidate's tanh becomes a sigmoid
            return weights

        self._hidden, self._scratch = lstm.ahead.hidden_size, scratch
        self._input = both("weight_ih_l0").flatten(0, 1).T.contiguous()
        self._bias = (both("bias_ih_l0") + both("bias_hh_l0")).flatten()
        self._recurrent = both("weight_hh_l0").mT.contiguous()

    def table(self, vectors: Tensor) -> Tensor:
        """[vectors, directions, gates]: what each adds to the gates, with the bias."""
        return torch.addmm(self._bias, vectors, self._input[: vectors.shape[1]]).view(-1, 2, 4 * self._hidden)

    def role_table(self, roles: Tensor) -> Tensor:
        """The same, without the bias, for the vectors that end an input."""
        return (roles @ self._input[len(self._input) - roles.shape[1] :]).view(-1, 2, 4 * self._hidden)

    def run(
        self, table: Tensor, tokens: Tensor, lengths: Tensor, roles: _Roles | None = None
    ) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        """A token indexes the table. Yields each block's sequences, tokens and states."""
        first = starts(lengths)
        for block in _blocks(lengths):
            rows = ranges(first[block], lengths[block])
            of_roles = roles[0].transpose(0, 1)[:, roles[1][block]].contiguous() if roles else None
            yield block, rows, self._states(table.flatten(0, 1), tokens[rows], lengths[block], of_roles)

    def _states(self, table: Tensor, tokens: Tensor, lengths: Tensor, of_roles: Tensor | None) -> Tensor:
        """The sequences come longest first, so that those still running at any step are the first so many."""
        hidden = self._hidden
        sequence, step = sequence_of_row(lengths), ranges(torch.zeros_like(lengths), lengths)
        running = torch.bincount(step)
        # Work is laid out by step, then direction, then sequence. `slots` is each token's row there, by direction.
        begin = 2 * starts(running)
        ahead, back = begin[step], (begin + running)[lengths[sequence] - 1 - step]
        slots = torch.stack([ahead + sequence, back + sequence], dim=1).flatten()
        lookups = tokens.new_empty(len(slots))
        lookups[slots] = torch.stack([2 * tokens, 2 * tokens + 1], dim=1).flatten()

        states = self._scratch("by step", len(slots), hidden)
        all_gates = self._scratch("gates", 2 * len(lengths), 4 * hidden)
        cells = table.new_zeros(2, len(lengths), hidden)  # held doubled, which is what their own tanh needs
        sizes, minus_one, previous = (2 * running).tolist(), table.new_tensor(-1), None
        for size, lookup, out in zip(sizes, torch.split(lookups, sizes), torch.split(states, sizes), strict=True):
            gates = torch.index_select(table, 0, lookup, out=all_gates[:size]).view(2, -1, 4 * hidden)
            if of_roles is not None:
                gates.add_(of_roles[:, : size // 2])
            if previous is not None:
                gates.baddbmm_(previous[:, : size // 2], self._recurrent)
            input_gate, forget_gate, candidate, output_gate = gates.sigmoid_().chunk(4, dim=2)
            cell = cells[:, : size // 2].mul_(forget_gate)
            cell.addcmul_(input_gate, candidate, value=4).sub_(input_gate, alpha=2)
            previous = torch.sigmoid(cell, out=out.view(2, -1, hidden))
            torch.add(minus_one, previous, alpha=2, out=previous).mul_(output_gate)
        by_token = torch.index_select(states, 0, slots, out=self._scratch("by token", len(slots), hidden))
        return by_token.view(-1, 2 * hidden)


class _SentenceEncoder:
    def __init__(self, encoder: SentenceEncoder, scratch: _Scratch) -> None:
        self.lstm = _Lstm(encoder.lstm, scratch)
        # v·tanh(z) = 2v·σ(2z) − Σv, and a softmax ignores the constant.
        self._project = 2 * encoder.attention.project.weight.detach().T.contiguous()
        self._bias = 2 * encoder.attention.project.bias.detach()
        self._score = 2 * encoder.attention.score.weight.detach()[0]

    def __call__(
        self, table: Tensor, tokens: Tensor, lengths: Tensor, roles: _Roles | None = None
    ) -> tuple[Tensor, Tensor]:
        pooled, weights = table.new_empty(len(lengths), len(self._score)), table.new_empty(len(tokens))
        for block, rows, states in self.lstm.run(table, tokens, lengths, roles):
            parts = torch.split(states, 2 * _BLOCK[table.device.type][0])
            scores = [torch.addmm(self._bias, part, self._project).sigmoid_() @ self._score for part in parts]
            pooled[block], weights[rows] = pool(states, torch.cat(scores), lengths[block])
        return pooled, weights


def _blocks(lengths: Tensor) -> Iterator[Tensor]:
    most_sequences, most_words = _BLOCK[lengths.device.type]
    descending, order = lengths.sort(descending=True, stable=True)
    done = 0
    while done < len(order):
        size = max(1, min(most_sequences, most_words // int(descending[done])))
        yield order[done : done + size]
        done += size


def _distinct(tokens: Tensor, lengths: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
    """The first of each set of equal sequences of one role, and for every sequence which of those it equals."""
    content = tokens.cpu().numpy().tobytes()
    ends = (lengths.cumsum(0) * tokens[0].nbytes).tolist()
    seen: dict[tuple[int, bytes], int] = {}
    spans = zip(roles.tolist(), [0, *ends], ends, strict=False)
    same_as = np.array([seen.setdefault((role, content[a:b]), len(seen)) for role, a, b in spans])
    first = np.unique(same_as, return_index=True)[1]
    return torch.from_numpy(first).to(tokens.device), torch.from_numpy(same_as).to(tokens.device)
