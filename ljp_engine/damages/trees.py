"""Sums of regression trees: prediction and exact SHAP values, in NumPy alone.

Written by hand because benchmarks/damages_speed.py shows that users would notice: importing shap alone takes three
times as long as loading a model and scoring a sheet, and its SHAP values take five times as long.
Plain arrays also load without running stored code, under any version of scikit-learn.

A leaf is seen as a box: one range for each input that its path tests.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ljp_engine.damages.arrays import Array

LEAF = -1
SMALL_TREE_LEAVES = 16
"""Trees up to this size are scored by table, several times faster."""

_BLOCK = 1 << 18  # array elements worked on at once, so that they stay in the processor's cache


class _Boxes(NamedTuple):
    """A row for each leaf and a column for each input on its path. Unused columns come last, with input LEAF."""

    input: Array
    above: Array
    up_to: Array
    takes_missing: Array
    share: Array
    """The share of the training rows that this input's tests let pass."""

    def contain(self, values: Array) -> Array:
        """`values` has the shape of the fields, or broadcasts to it, and one more axis."""
        inside: Array = (values > self.above[..., None]) & (values <= self.up_to[..., None])
        return inside | (np.isnan(values) & self.takes_missing[..., None])

    def select(self, index: object) -> "_Boxes":
        return _Boxes(*(field[index] for field in self))  # type: ignore[call-overload]


@dataclass(frozen=True)
class Trees:
    """The nodes of all trees, tree after tree, each with its root first. The prediction is the sum over the trees."""

    input: Array
    """The input that a node tests, or LEAF."""
    threshold: Array
    """Values up to it go left."""
    missing_left: Array
    left: Array
    right: Array
    value: Array
    rows: Array
    """How many training rows reached the node."""

    def predict(self, matrix: Array) -> Array:
        add_up = self._look_up if self._are_small else self._descend
        blocks = np.array_split(matrix, 1 + len(matrix) * len(self._roots) // _BLOCK)
        return np.concatenate([add_up(block) for block in blocks])

    @cached_property
    def mean(self) -> float:
        """The prediction from which the SHAP values start."""
        return float((self.value[self._leaves] * self._boxes.share.prod(axis=1)).sum())

    def shap(self, matrix: Array) -> Array:
        """Path-dependent TreeSHAP: a row's values add up to its prediction less `mean`."""
        by_input = np.ascontiguousarray(matrix.T)
        total = np.zeros(by_input.shape)
        depths = (self._boxes.input != LEAF).sum(axis=1)
        step = max(1, _BLOCK // max(len(matrix), 1))
        for depth in np.unique(depths[depths > 0]).tolist():
            chosen = np.flatnonzero(depths == depth)
            for start in range(0, len(chosen), step):
                leaves = chosen[start : start + step]
                boxes = self._boxes.select(np.s_[leaves, :depth])
                parts = _leaf_shap(boxes.contain(by_input[boxes.input]), boxes.share, self.value[self._leaves[leaves]])
                for column in np.unique(boxes.input):
                    total[column] += parts[boxes.input == column].sum(axis=0)
        return total.T

    @cached_property
    def _leaves(self) -> Array:
        return np.flatnonzero(self.input == LEAF)

    @cached_property
    def _parents(self) -> Array:
        """A root is its own parent."""
        parents = np.arange(len(self.input))
        splits = np.flatnonzero(self.input != LEAF)
        parents[self.left[splits]] = parents[self.right[splits]] = splits
        return parents

    @cached_property
    def _boxes(self) -> _Boxes:
        steps: list[_Boxes] = []
        node = self._leaves
        while not steps or (self._parents[node] != node).any():
            parent = self._parents[node]
            left = self.left[parent] == node
            step = _Boxes(
                np.where(parent == node, LEAF, self.input[parent]),
                np.where(left, -np.inf, self.threshold[parent]),
                np.where(left, self.threshold[parent], np.inf),
                self.missing_left[parent] == left,
                self.rows[node] / self.rows[parent].astype(float),
            )
            for earlier in steps:
                _merge_repeated_input(earlier, step)
            steps.append(step)
            node = parent
        boxes = _Boxes(*(np.stack(fields, axis=1) for fields in zip(*steps, strict=True)))
        order = np.argsort(boxes.input == LEAF, axis=1, kind="stable")
        return boxes.select((np.arange(len(order))[:, None], order))

    @cached_property
    def _roots(self) -> Array:
        return np.flatnonzero(self._parents == np.arange(len(self.input)))

    @cached_property
    def _first_leaves(self) -> Array:
        """Each tree's first place in `_leaves`."""
        return np.searchsorted(self._leaves, self._roots)

    @cached_property
    def _are_small(self) -> bool:
        return bool(np.diff(self._first_leaves, append=len(self._leaves)).max() <= SMALL_TREE_LEAVES)

    @cached_property
    def _allowed_leaves(self) -> list[tuple[int, Array, Array]]:
        """For each input: its thresholds, and by interval and tree a bit mask of the leaves that remain possible."""
        tree = np.searchsorted(self._roots, self._leaves, side="right") - 1
        bit = np.arange(len(tree)) - self._first_leaves[tree]
        tables = []
        for column in np.unique(self.input[self.input != LEAF]).tolist():
            # NaN sorts past the infinite edge, and so has an interval of its own.
            edges = np.unique(np.append(self.threshold[self.input == column], np.float32(np.inf)))
            leaves, steps = np.nonzero(self._boxes.input == column)
            allowed = np.ones((len(edges) + 1, len(self._roots), SMALL_TREE_LEAVES), bool)
            allowed[:, tree[leaves], bit[leaves]] = (
                self._boxes.select((leaves, steps)).contain(np.append(edges, np.nan)).T
            )
            tables.append((column, edges, np.packbits(allowed, axis=2, bitorder="little").view("<u2")[..., 0]))
        return tables

    def _look_up(self, matrix: Array) -> Array:
        """Strike out the leaves that each input forbids. The lowest bit left in a tree's word is the row's leaf."""
        alive = np.full((len(matrix), len(self._roots)), 0xFFFF, np.uint16)
        for column, edges, allowed in self._allowed_leaves:
            alive &= allowed.take(edges.searchsorted(matrix[:, column]), axis=0)
        lowest = np.bitwise_count(~alive & (alive - np.uint16(1)))
        total: Array = self.value[self._leaves].take(self._first_leaves + lowest).sum(axis=1, dtype=float)
        return total

    def _descend(self, matrix: Array) -> Array:
        """Walk down from the roots, for trees whose tables would not fit into memory."""
        node = np.tile(self._roots, (len(matrix), 1))
        while (splits := self.input[node] != LEAF).any():
            values = np.take_along_axis(matrix, self.input[node], axis=1)
            left = np.where(np.isnan(values), self.missing_left[node], values <= self.threshold[node])
            node = np.where(splits, np.where(left, self.left[node], self.right[node]), node)
        total: Array = self.value[node].sum(axis=1, dtype=float)
        return total


def _merge_repeated_input(kept: _Boxes, step: _Boxes) -> None:
    same = (kept.input == step.input) & (step.input != LEAF)
    kept.above[same] = np.maximum(kept.above, step.above)[same]
    kept.up_to[same] = np.minimum(kept.up_to, step.up_to)[same]
    kept.takes_missing[same] &= step.takes_missing[same]
    kept.share[same] *= step.share[same]
    step.input[same], step.share[same] = LEAF, 1


def _leaf_shap(inside: Array, share: Array, value: Array) -> Array:
    """Each input's part in each leaf's value. `inside` and the result are leaves × inputs on the path × rows."""
    leaves, depth, rows = inside.shape
    if rows <= 1 << depth:
        return _shapley(inside, share, value)
    # Fewer patterns than rows: work out each pattern once.
    powers = (1 << np.arange(depth)).astype(np.min_scalar_type(1 << depth))[:, None]
    table = _shapley((np.arange(1 << depth) & powers > 0)[None], share, value)
    pattern = (inside * powers).sum(axis=1, dtype=powers.dtype)
    starts = (np.arange(leaves * depth) << depth).reshape(leaves, depth, 1)
    parts: Array = table.take(starts + pattern[:, None, :])
    return parts


def _shapley(inside: Array, share: Array, value: Array) -> Array:
    """Shapley's weights are Beta integrals, so a part is a polynomial's integral, which quadrature gives exactly."""
    gain = inside - share[..., None]
    points, weights = np.polynomial.legendre.leggauss((share.shape[1] + 1) // 2)
    integral = np.zeros(gain.shape)
    for point, weight in zip((points + 1) / 2, weights / 2, strict=True):
        terms = share[..., None] + point * gain
        integral += weight * terms.prod(axis=1, keepdims=True) / terms
    parts: Array = integral * gain * value[:, None, None]
    return parts
