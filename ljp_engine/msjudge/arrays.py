"""Types of arrays, and two functions for which importing `scipy.special` would take a tenth of an estimate's time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Array = Any
"""A backend's own: of NumPy, or a tensor of PyTorch."""


def softmax(logits: Floats) -> Floats:
    """Along the last axis."""
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


@np.errstate(over="ignore")
def sigmoid(logits: Floats, out: Floats | None = None) -> Floats:
    out = np.negative(logits, out=out)
    np.exp(out, out=out)
    out += 1
    return np.divide(1, out, out=out)
