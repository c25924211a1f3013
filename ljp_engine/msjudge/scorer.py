"""A trained network as arrays, and what either of its two scorers answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ljp_engine.msjudge.batch import Array, Arrays
from ljp_engine.msjudge.cases import Floats
from ljp_engine.msjudge.config import Config


@dataclass(frozen=True)
class Weights:
    config: Config
    feature_names: tuple[str, ...]
    arrays: Mapping[str, NDArray[np.float32]]
    """By their names in `Network.state_dict`."""


class Attention(NamedTuple, Generic[Array]):
    """Each claim's weights. None for a part that was ablated."""

    utterances: Array | None
    facts: Array | None
    claims: Array | None


class Reading(NamedTuple):
    fact_logits: Floats
    word_weights: Floats
    claim_word_weights: Floats
    outcomes: Callable[[NDArray[np.bool_]], tuple[Floats, Attention[Floats]]]
    """As `Network.outcome_logits`, from the [cases, facts] that hold."""


Scorer = Callable[[Arrays], Reading]
