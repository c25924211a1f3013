"""The network's building blocks: a BiLSTM and two kinds of attention."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from ljp_engine.msjudge.sequences import Padded, pad, ranges, starts


class BiLstm(nn.Module):
    """Over sequences that lie end to end.

    Each direction runs on padded groups of similar length. On a CPU, with real pleadings, a packed bidirectional
    `nn.LSTM` takes 3 times as long to train at the `small` preset's widths, and 1.25 times at the paper's.
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        # The forward and the backward direction. Stored weights go by the names of all modules' attributes.
        self.ahead = nn.LSTM(width, hidden, batch_first=True)
        self.back = nn.LSTM(width, hidden, batch_first=True)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        first = starts(lengths)
        groups = lengths.clamp(min=32).float().log2().ceil()
        states = inputs.new_empty(len(inputs), 2, self.ahead.hidden_size)
        for group in torch.unique(groups):
            begin, length = first[groups == group], lengths[groups == group]
            in_order = ranges(begin, length)
            in_reverse = (2 * begin + length - 1).repeat_interleave(length) - in_order
            for direction, (lstm, rows) in enumerate(((self.ahead, in_order), (self.back, in_reverse))):
                padded, mask = pad(inputs.index_select(0, rows), length)
                states[rows, direction] = lstm(padded)[0][mask]
        return states.flatten(1)


class AdditiveAttention(nn.Module):
    """Pools each sequence by the softmax of v·tanh(Wh + b)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, width)
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        return pool(states, self.score(torch.tanh(self.project(states))).squeeze(1), lengths)


def pool(states: Tensor, scores: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """Each sequence's mean state under the softmax of its scores, and those weights."""
    highest = torch.segment_reduce(scores.detach(), "max", lengths=lengths)
    weights = (scores - highest.repeat_interleave(lengths)).exp()
    weights = weights / torch.segment_reduce(weights, "sum", lengths=lengths).repeat_interleave(lengths)
    rows = torch.arange(len(states), device=states.device)
    return functional.embedding_bag(rows, states, starts(lengths), mode="sum", per_sample_weights=weights), weights


class DotAttention(nn.Module):
    """One head of scaled dot-product attention.

    A case has far fewer claims than utterances, so the key's map is applied (transposed) to the queries and the
    value's map to the pooled result. That equals mapping every row of the memory.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width)
        self.key = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, width)

    def forward(self, claims: Tensor, claims_per_case: Tensor, memory: Padded) -> tuple[Tensor, Tensor]:
        """What each claim reads from its own case's memory, and its weights there."""
        queries, real = pad(self.query(claims) @ self.key.weight / math.sqrt(claims.shape[1]), claims_per_case)
        scores = queries @ memory.rows.mT
        # Padding that is not masked would tie a prediction to the rest of its batch.
        weights = scores.masked_fill(~memory.mask[:, None, :], torch.finfo(scores.dtype).min).softmax(-1)
        return self.value((weights @ memory.rows)[real]), weights[real]
