"""Cases as arrays. Sequences lie end to end beside their lengths, so that nothing is padded until it must be."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.cases import OTHER, Case, Utterance
from ljp_engine.msjudge.features import feature_arrays
from ljp_engine.msjudge.vocabulary import Vocabulary

PASSAGE_WORDS = 140
"""A longer turn is split into passages, each of which the network reads as an utterance."""
NO_UTTERANCE = 0

_BLANK = ("",)
_SILENCE = Utterance(NO_UTTERANCE, OTHER, _BLANK)


class Batch(NamedTuple):
    words: Ints
    passage_lengths: Ints
    roles: Ints
    utterance_nos: Ints
    """For each passage, the turn that it is part of."""
    passages_per_case: Ints
    claim_words: Ints
    claim_lengths: Ints
    claims_per_case: Ints
    features: Floats
    """[claims, features]; no columns if the model uses none."""
    case_features: Floats


def make_batch(cases: Sequence[Case], vocabulary: Vocabulary, feature_names: Sequence[str]) -> Batch:
    """What is empty (a turn, a claim, a whole debate) is read as one unknown word."""
    passages: list[tuple[str, ...]] = []
    roles, numbers, passages_per_case = [], [], []
    for case in cases:
        before = len(passages)
        for number, role, words in case.utterances or [_SILENCE]:
            for start in range(0, len(words) or 1, PASSAGE_WORDS):
                passages.append(words[start : start + PASSAGE_WORDS] or _BLANK)
                roles.append(role)
                numbers.append(number)
        passages_per_case.append(len(passages) - before)
    claims = [claim.words or _BLANK for case in cases for claim in case.claims]
    features = feature_arrays(cases, feature_names)
    return Batch(
        words=vocabulary.ids(chain.from_iterable(passages)),
        passage_lengths=_integers([len(passage) for passage in passages]),
        roles=_integers(roles),
        utterance_nos=_integers(numbers),
        passages_per_case=_integers(passages_per_case),
        claim_words=vocabulary.ids(chain.from_iterable(claims)),
        claim_lengths=_integers([len(claim) for claim in claims]),
        claims_per_case=_integers([len(case.claims) for case in cases]),
        features=features[0],
        case_features=features[1],
    )


def _integers(values: list[int]) -> Ints:
    return np.array(values, dtype=np.int64)
