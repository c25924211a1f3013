"""Blends the ensemble's members into probabilities that can be taken at face value."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ljp_engine.msjudge.arrays import Floats, Ints, softmax
from ljp_engine.msjudge.cases import UNLABELLED
from warehouse.schema.mainland import OUTCOMES

# How hard a fit is pulled towards the usual weights. That matters only while validation cases are few.
_SHRINKAGE = 25.0


@dataclass(frozen=True)
class Blend:
    """softmax(Σ weight · a member's logits + bias). With one member this is temperature scaling."""

    weights: Floats
    bias: Floats

    @classmethod
    def fit(cls, members: Floats, labels: Ints, usual_weights: Sequence[float]) -> "Blend":
        """By maximum likelihood, from [members, rows, classes] logits of rows that no member was trained on."""
        from scipy.optimize import minimize  # scoring never needs it
        from scipy.special import log_softmax

        count, _, classes = members.shape
        members, labels = members[:, labels != UNLABELLED], labels[labels != UNLABELLED]
        usual = np.concatenate([usual_weights, np.zeros(classes)])

        def loss(values: Floats) -> float:
            logits = np.tensordot(values[:count], members, 1) + values[count:]
            likelihood = log_softmax(logits, axis=1)[np.arange(len(labels)), labels].sum()
            return float(_SHRINKAGE * np.square(values - usual).sum() - likelihood)

        values = minimize(loss, usual, bounds=[(0, None)] * count + [(None, None)] * classes).x
        return cls(values[:count], values[count:])

    def __call__(self, members: Floats) -> Floats:
        return softmax(np.tensordot(self.weights, members, 1) + self.bias)


def as_two_classes(logits: Floats) -> Floats:
    return np.stack([np.zeros_like(logits), logits], axis=-1)


def outcome_weights(labels: Ints, balance: float) -> Floats:
    """What each outcome counts for, so that the rare ones are not ignored. A claim weighs 1 on average."""
    counts = np.bincount(labels[labels != UNLABELLED], minlength=len(OUTCOMES)) + 1.0
    weights: Floats = counts**-balance * counts.sum() / (counts ** (1 - balance)).sum()
    return weights
