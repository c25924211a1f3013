"""The few operations that NumPy and PyTorch spell differently. The network is written once, on top of them."""

from types import ModuleType
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ljp_engine.msjudge import arrays
from ljp_engine.msjudge.arrays import Array, Ints
from ljp_engine.msjudge.sequences import starts

_ROW_STEPS, _WEIGHT_STEPS = 2.0**22, 2.0**24


class Backend(Protocol):
    xp: ModuleType
    """`numpy` or `torch`, for what they spell alike."""
    device: str

    def array(self, values: NDArray[Any]) -> Array: ...

    def numpy(self, values: Array) -> NDArray[Any]: ...

    def take(self, rows: Array, index: Array, out: Array = None) -> Array:
        """`rows[index]`"""

    def product(self, rows: Array, matrix: Array) -> Array:
        """`rows @ matrix`"""

    def add_product(self, total: Array, rows: Array, matrix: Array) -> None:
        """`total += rows @ matrix`, for stacks of matrices."""

    def sigmoid(self, values: Array) -> Array:
        """In place."""

    def softmax(self, values: Array) -> Array:
        """Along the last axis."""

    def pool(self, rows: Array, scores: Array, lengths: Ints) -> tuple[Array, Array]:
        """Each sequence's mean row under the softmax of its scores, and those weights."""


class NumpyBackend:
    """For scoring on a CPU. Importing PyTorch would take a second and 0.2 GB."""

    xp: ModuleType = np
    device = "cpu"

    def array(self, values: NDArray[Any]) -> Array:
        return values

    def numpy(self, values: Array) -> NDArray[Any]:
        return np.asarray(values)

    def take(self, rows: Array, index: Array, out: Array = None) -> Array:
        return rows.take(index, axis=0, out=out, mode="clip")  # checking the index would buffer `out`

    def product(self, rows: Array, matrix: Array) -> Array:
        """A row's result never depends on the other rows, or a case's probabilities would on its batch.

        BLAS picks its order of summing by a row's place. So single precision is rounded to fixed point, in which every
        sum below 128 is exact in double precision, in any order.
        """
        if matrix.dtype == np.float64:
            return rows @ matrix
        fixed = np.rint(matrix * _WEIGHT_STEPS).astype(np.float64) / (_WEIGHT_STEPS * _ROW_STEPS)
        return (np.rint(rows * _ROW_STEPS).astype(np.float64) @ fixed).astype(np.float32)

    def add_product(self, total: Array, rows: Array, matrix: Array) -> None:
        total += self.product(rows, matrix)

    def sigmoid(self, values: Array) -> Array:
        return arrays.sigmoid(values, out=values)

    def softmax(self, values: Array) -> Array:
        return arrays.softmax(values)

    def pool(self, rows: Array, scores: Array, lengths: Ints) -> tuple[Array, Array]:
        first = starts(lengths)
        weights = np.exp(scores - np.maximum.reduceat(scores, first).repeat(lengths))
        weights /= np.add.reduceat(weights, first).repeat(lengths)
        means = sparse.csr_array((weights, np.arange(len(rows)), np.append(first, len(rows))))
        return means @ rows, weights
