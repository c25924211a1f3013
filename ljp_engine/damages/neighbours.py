"""Comparables: the nearest decided plaintiffs of other cases, by an exact search.

Coordinates are small whole numbers, so that a matrix product gives every squared distance without rounding. A pair's
distance is then the same in any batch and on any machine, and ties are real ties.

scikit-learn's search can neither ignore what a query leaves unstated nor keep to one plaintiff a case, and even without
those it takes about 1.4 times as long (benchmarks/damages_speed.py).
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, codes
from ljp_engine.damages.encoding import Input, encode
from ljp_engine.damages.regressor import Regressor
from warehouse.schema.suits.solatium import NEIGHBOURS

_DIMENSIONS = 24
_UNIT = 256
_MAX_DEVIATIONS = 4  # (2 × 4 × 256)² stays under 2²⁴, the limit of exact whole numbers in 32 bits
_BLOCK_ROWS = 256
_QUERIES_AT_ONCE = 512  # with a block, fills the processor's cache


@dataclass(frozen=True)
class NeighbourSpace:
    """The inputs on which plaintiffs are compared, and how each is standardised and weighted."""

    inputs: tuple[Input, ...]
    centre: Array
    spread: Array
    weight: Array

    @classmethod
    def of(cls, regressor: Regressor, rows: pa.Table, matched_factors: tuple[str, ...]) -> "NeighbourSpace":
        """Weights the inputs by how much they move the prediction; `matched_factors` weigh as the heaviest."""
        influence = np.abs(regressor.shap(rows)).mean(axis=0)
        influence[[item.factor in matched_factors for item in regressor.inputs]] = influence.max()
        chosen = np.argsort(-influence, kind="stable")[:_DIMENSIONS]
        inputs = tuple(regressor.inputs[column] for column in chosen)
        matrix = encode(rows, inputs).astype(float)
        weight = _UNIT * np.sqrt(influence[chosen] / (influence[chosen].sum() or 1))
        spread = np.nanstd(matrix, axis=0)
        return cls(inputs, np.nanmean(matrix, axis=0), np.where(spread > 0, spread, 1), weight)

    def nearest(self, queries: pa.Table, pool: pa.Table) -> Iterator[tuple[int, int, int, float]]:
        """(query's row, rank, pool's row, distance). `pool` is sorted by case; of equals the earlier row wins.

        What the query does not state is ignored. What only the query states counts as an average mismatch.
        """
        stored, asked, lengths = self._terms(queries, pool)
        cases = codes(pool, "case_id")
        own = np.asarray(pc.index_in(queries["case_id"], pool["case_id"].unique()).fill_null(-1))
        # Blocks hold whole cases, so the few blocks with the least minima hold the nearest cases.
        starts = np.unique(np.searchsorted(cases, cases[::_BLOCK_ROWS]))[1:]
        blocks, indices = np.split(stored, starts), np.split(np.arange(len(cases)), starts)
        for first in range(0, len(asked), _QUERIES_AT_ONCE):
            some = asked[first : first + _QUERIES_AT_ONCE].T
            minima = np.array([(block @ some).min(axis=0) for block in blocks]).T
            for query, chosen in enumerate(np.sort(np.argsort(minima, kind="stable")[:, : NEIGHBOURS + 1]), first):
                squares = np.concatenate([blocks[block] @ asked[query] for block in chosen]) + lengths[query]
                rows = np.concatenate([indices[block] for block in chosen])
                for rank, best in enumerate(_best_of_other_cases(squares, cases[rows], own[query]), 1):
                    yield query, rank, int(rows[best]), float(squares[best]) ** 0.5 / _UNIT

    def least_distances(self, queries: pa.Table, pool: pa.Table) -> Array:
        """Each query's distance to its nearest row of any case, which no comparable from `pool` can beat."""
        stored, asked, lengths = self._terms(queries, pool)
        least = np.full(len(asked), np.inf, np.float32)
        for first in range(0, len(stored), _BLOCK_ROWS):
            np.minimum(least, (stored[first : first + _BLOCK_ROWS] @ asked.T).min(axis=0), out=least)
        distances: Array = np.sqrt(least + lengths) / _UNIT
        return distances

    def _terms(self, queries: pa.Table, pool: pa.Table) -> tuple[Array, Array, Array]:
        """Squared distances are stored @ asked + lengths."""
        stated, points = self._coordinates(pool)
        stored = np.empty((pool.num_rows, 2 * len(self.inputs)), np.float32)
        np.concatenate([np.where(stated, points**2, np.rint(self.weight**2)), points], axis=1, out=stored)
        stated, points = self._coordinates(queries)
        return stored, np.ascontiguousarray(np.hstack([stated, -2 * points]), np.float32), (points**2).sum(axis=1)

    def _coordinates(self, factors: pa.Table) -> tuple[Array, Array]:
        deviations = (encode(factors, self.inputs) - self.centre) / self.spread
        points = np.rint(np.clip(deviations, -_MAX_DEVIATIONS, _MAX_DEVIATIONS) * self.weight)
        stated = ~np.isnan(points)
        return stated, np.where(stated, points, 0)


def _best_of_other_cases(squares: Array, cases: Array, own: int) -> Iterator[int]:
    left, taken = squares.copy(), own
    for _ in range(NEIGHBOURS):
        left[cases == taken] = np.inf
        best = int(left.argmin())
        if left[best] == np.inf:
            return
        taken = cases[best]
        yield best
