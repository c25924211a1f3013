"""Sums of regression trees: prediction and exact SHAP values, in NumPy alone.

Written by hand because benchmarks/damages_speed.py shows that users would notice: importing shap alone takes three
times as long as loading a model and scoring a sheet, and its SHAP values take five times as long.
Plain arrays also load without running stored code, under any version of scikit-learn.

A leaf is seen as a box: one range for each input that its path tests.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ljp_engine.damages.arrays import Array

LEAF = -1
SMALL_TREE_LEAVES = 16
"""Trees up to this size are scored by table, several times faster."""

_TABLE_DEPTH, _TABLE_ROWS = 6, 64  # a table of SHAP values doubles with each level, and pays only over many rows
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


class _ShapTable(NamedTuple):
    """A small tree's SHAP values, worked out for each leaf and each pattern of the leaf's ranges that hold a row."""

    splits: Array
    boxes: _Boxes
    """With each input given as the place of a split that tests it."""
    parts: Array
    """A row for each leaf and pattern, and a column for each input on the path."""
    first_patterns: Array
    """Each leaf's first row of `parts`."""
    columns: list[int]
    sums: Array
    """The matrix that adds up all leaves' parts by these columns of the inputs."""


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
        by_table = self._are_small and self._boxes.input.shape[1] <= _TABLE_DEPTH and len(matrix) >= _TABLE_ROWS
        return (self._shap_by_table if by_table else self._shap_by_leaf)(by_input).T

    def _shap_by_leaf(self, by_input: Array) -> Array:
        total = np.zeros(by_input.shape)
        depths = (self._boxes.input != LEAF).sum(axis=1)
        step = max(1, _BLOCK // max(by_input.shape[1], 1))
        for depth in np.unique(depths[depths > 0]).tolist():
            chosen = np.flatnonzero(depths == depth)
            for start in range(0, len(chosen), step):
                leaves = chosen[start : start + step]
                boxes = self._boxes.select(np.s_[leaves, :depth])
                parts = _shapley(boxes.contain(by_input[boxes.input]), boxes.share, self.value[self._leaves[leaves]])
                for column in np.unique(boxes.input):
                    total[column] += parts[boxes.input == column].sum(axis=0)
        return total

    def _shap_by_table(self, by_input: Array) -> Array:
        """Rows that answer all of a tree's tests alike get the same parts from it, so only one of them is looked up."""
        total, rows = np.zeros(by_input.shape), np.arange(by_input.shape[1])
        row_with, place_of = np.zeros((2, 1 << SMALL_TREE_LEAVES - 1), np.intp)
        for tree in self._shap_tables:
            values = by_input[self.input[tree.splits]]
            left = values <= self.threshold[tree.splits, None]
            answers = _bits(left | np.isnan(values) & self.missing_left[tree.splits, None]).astype(np.intp)
            row_with[answers] = rows
            distinct = np.flatnonzero(row_with.take(answers) == rows)
            place_of[answers[distinct]] = np.arange(len(distinct))
            patterns = _bits(tree.boxes.contain(values.take(distinct, axis=1)[tree.boxes.input]))
            parts = tree.parts.take((patterns + tree.first_patterns).T, axis=0).reshape(len(distinct), -1)
            by_column = (tree.sums @ parts.T).take(place_of.take(answers), axis=1)
            for column, own in zip(tree.columns, by_column, strict=True):
                total[column] += own
        return total

    @cached_property
    def _shap_tables(self) -> list[_ShapTable]:
        depth, tables = self._boxes.input.shape[1], []
        patterns = np.arange(1 << depth) >> np.arange(depth)[:, None] & 1 > 0
        nodes, leaves = np.arange(len(self.input)), np.arange(len(self._leaves))
        for own, ends in zip(np.split(nodes, self._roots[1:]), np.split(leaves, self._first_leaves[1:]), strict=True):
            if len(splits := own[self.input[own] != LEAF]):
                boxes, columns = self._boxes.select(ends), np.unique(self.input[splits])
                inside = patterns | (boxes.input == LEAF)[..., None]
                parts = _shapley(inside, boxes.share, self.value[self._leaves[ends]])
                tables.append(
                    _ShapTable(
                        splits,
                        boxes._replace(input=(boxes.input[..., None] == self.input[splits]).argmax(axis=2)),
                        parts.transpose(0, 2, 1).reshape(-1, depth),
                        np.arange(len(ends))[:, None] << depth,
                        columns.tolist(),
                        (columns[:, None] == boxes.input.ravel()).astype(float),
                    )
                )
        return tables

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


@cache
def _quadrature(count: int) -> list[tuple[float, float]]:
    """Gauss's points and weights, from 0 to 1."""
    points, weights = np.polynomial.legendre.leggauss(count)
    return list(zip((points + 1) / 2, weights / 2, strict=True))


def _bits(flags: Array) -> Array:
    """The last axis but one as the bits of a number."""
    powers = (1 << np.arange(flags.shape[-2])).astype(np.uint16)[:, None]
    numbers: Array = (flags * powers).sum(axis=-2, dtype=np.uint16)
    return numbers


def _shapley(inside: Array, share: Array, value: Array) -> Array:
    """Each input's part in each leaf's value. `inside` and the result are leaves × inputs on the path × rows.

    Shapley's weights are Beta integrals, so a part is a polynomial's integral, which quadrature gives exactly.
    """
    gain = inside - share[..., None]
    integral = np.zeros(gain.shape)
    for point, weight in _quadrature((share.shape[1] + 1) // 2):
        terms = share[..., None] + point * gain
        integral += weight * terms.prod(axis=1, keepdims=True) / terms
    parts: Array = integral * gain * value[:, None, None]
    return parts
