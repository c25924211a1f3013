"""The paper's multi-stage context encoding: words to utterances, utterances to the debate, and the claims."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ljp_engine.msjudge.batch import Batch
from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.layers import AdditiveAttention, BiLstm
from warehouse.schema.mainland import ROLES


class Context(NamedTuple):
    memory: Tensor
    """[passages, state]: the utterance memory."""
    word_weights: Tensor
    """Each word's share of its passage."""
    claims: Tensor
    """[claims, state]"""
    claim_word_weights: Tensor


class SentenceEncoder(nn.Module):
    """A BiLSTM over words, pooled by attention."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.lstm = BiLstm(width, hidden)
        self.attention = AdditiveAttention(2 * hidden)

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        pooled, weights = self.attention(self.lstm(words, lengths), lengths)
        return pooled, weights


class ContextEncoder(nn.Module):
    word_vectors: Tensor

    def __init__(self, config: Config, words: int) -> None:
        super().__init__()
        role_width = config.role_width if config.roles else 0
        self.register_buffer("word_vectors", torch.zeros(words, config.word_width))
        self.role_vectors = nn.Parameter(torch.randn(len(ROLES), role_width))
        self.utterance = SentenceEncoder(config.word_width + role_width, config.hidden)
        self.debate = BiLstm(2 * config.hidden + role_width, config.hidden)
        self.claim = SentenceEncoder(config.word_width, config.hidden)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, batch: Batch[Tensor]) -> Context:
        roles = self.role_vectors[batch.roles]
        words = self.dropout(self.word_vectors[batch.words])
        spoken = torch.cat([words, roles.repeat_interleave(batch.passage_lengths, dim=0)], dim=1)
        utterances, word_weights = self.utterance(spoken, batch.passage_lengths)
        memory = self.debate(torch.cat([self.dropout(utterances), roles], dim=1), batch.passages_per_case)
        claims, claim_word_weights = self.claim(self.dropout(self.word_vectors[batch.claim_words]), batch.claim_lengths)
        return Context(self.dropout(memory), word_weights, self.dropout(claims), claim_word_weights)
