"""Cases as tensors. Sequences lie end to end beside their lengths, so that nothing is padded until it must be."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import torch
from torch import Tensor

from ljp_engine.msjudge.cases import OTHER, Case, Utterance
from ljp_engine.msjudge.features import feature_arrays
from ljp_engine.msjudge.vocabulary import Vocabulary

MAX_WORDS = 140
"""A longer turn is split into passages, each of which the network reads as an utterance."""
NO_UTTERANCE = 0

_BLANK = ("",)
_SILENCE = Utterance(NO_UTTERANCE, OTHER, _BLANK)


class Batch(NamedTuple):
    words: Tensor
    passage_lengths: Tensor
    roles: Tensor
    utterance_nos: Tensor
    """For each passage, the turn that it is part of."""
    passages_per_case: Tensor
    claim_words: Tensor
    claim_lengths: Tensor
    claims_per_case: Tensor
    features: Tensor
    """[claims, features]; no columns if the model uses none."""
    case_features: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


class Padded(NamedTuple):
    rows: Tensor
    """[sequences, longest, width]"""
    mask: Tensor
    """True for the real rows."""


def make_batch(cases: Sequence[Case], vocabulary: Vocabulary, feature_names: Sequence[str]) -> Batch:
    """What is empty (a turn, a claim, a whole debate) is read as one unknown word."""
    passages: list[tuple[str, ...]] = []
    roles, numbers, passages_per_case = [], [], []
    for case in cases:
        before = len(passages)
        for number, role, words in case.utterances or [_SILENCE]:
            for start in range(0, len(words) or 1, MAX_WORDS):
                passages.append(words[start : start + MAX_WORDS] or _BLANK)
                roles.append(role)
                numbers.append(number)
        passages_per_case.append(len(passages) - before)
    claims = [claim.words or _BLANK for case in cases for claim in case.claims]
    features = feature_arrays(cases, feature_names)
    return Batch(
        words=torch.from_numpy(vocabulary.ids(chain.from_iterable(passages))),
        passage_lengths=_integers([len(passage) for passage in passages]),
        roles=_integers(roles),
        utterance_nos=_integers(numbers),
        passages_per_case=_integers(passages_per_case),
        claim_words=torch.from_numpy(vocabulary.ids(chain.from_iterable(claims))),
        claim_lengths=_integers([len(claim) for claim in claims]),
        claims_per_case=_integers([len(case.claims) for case in cases]),
        features=torch.from_numpy(features[0]),
        case_features=torch.from_numpy(features[1]),
    )


def starts(lengths: Tensor) -> Tensor:
    """Each sequence's first row."""
    return lengths.cumsum(0) - lengths


def sequence_of_row(lengths: Tensor) -> Tensor:
    return torch.repeat_interleave(lengths)


def ranges(first: Tensor, lengths: Tensor) -> Tensor:
    """The row numbers of sequences that begin at `first`, end to end."""
    shift = (first - starts(lengths)).repeat_interleave(lengths)
    return shift + torch.arange(len(shift), device=shift.device)


def pad(rows: Tensor, lengths: Tensor) -> Padded:
    mask = torch.arange(int(lengths.max()), device=rows.device) < lengths[:, None]
    padded = rows.new_zeros(*mask.shape, rows.shape[1])
    padded[mask] = rows
    return Padded(padded, mask)


def _integers(values: list[int]) -> Tensor:
    return torch.tensor(values, dtype=torch.int64)
