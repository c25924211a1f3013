"""The nearest decided plaintiffs of other cases, by an exact search.

Coordinates are small whole numbers, so that a matrix product gives every squared distance without rounding (sums stay
under 2²⁴). A pair's distance is then the same in any batch and on any machine, and ties are real ties. scikit-learn's
search can neither ignore what a query leaves unstated nor keep to one plaintiff a case.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, codes
from ljp_engine.damages.entitlement import has_no_right
from ljp_engine.damages.sample import ORDER, is_eligible
from ljp_engine.precedents.ranking import Ranked, Ranking, ranked
from ljp_engine.precedents.traits import TRAITS
from warehouse.schema.table import Table

_UNIT = 200
"""A grade of injury is a distance of 1."""
_BLOCK_ROWS = 256
_QUERIES_AT_ONCE = 512  # with a block, fills the processor's cache
_FEW_QUERIES = 8
"""For fewer, cutting the rows into blocks costs more than it saves."""
_ELIGIBILITY = ("status", "review", "claimed_twd", "awarded_twd", "relation", "relative_claim")

Match = tuple[int, int, int, float]
"""The query's row, the rank from 1, the row of `Decided.rows`, and the distance."""


def columns_needed(table: Table) -> list[str]:
    wanted = {*table.key, "case_id", *_ELIGIBILITY, *(name for trait in TRAITS[table.name] for name in trait.columns)}
    return [name for name in table.names if name in wanted]


class Decided:
    """The plaintiffs who may serve as comparables, out of some rows of `factors` or `injury_factors`.

    What a query does not state is ignored. Of equals, the lesser id comes first.
    """

    def __init__(self, table: Table, rows: pa.Table) -> None:
        rows = rows.select(columns_needed(table))
        order = np.asarray(pc.sort_indices(rows, ORDER))
        self.rows = rows.take(order[is_eligible(rows)[order]]).combine_chunks()
        self._traits, self._cases = TRAITS[table.name], codes(self.rows, "case_id")
        terms = []
        for trait, (stated, points) in zip(self._traits, self._placed(self.rows), strict=True):
            lengths = np.einsum("ij,ij->j", points, points)
            terms += [np.where(stated, lengths, np.float32(trait.unstated**2)), stated, points]
        self._stored = np.vstack(terms, dtype=np.float32)

    def nearest(self, queries: pa.Table, top: int, accept: Callable[[int], bool] | None = None) -> Iterator[Match]:
        """Each from another case. `accept` is asked about rows, the nearest first, until enough have passed."""
        if not self.rows.num_rows:
            return
        own = np.asarray(pc.index_in(queries["case_id"], self.rows["case_id"].unique()).fill_null(-1))
        entitled = np.flatnonzero(~has_no_right(queries))
        asked = self._asked(queries)[entitled]
        candidates = self._all(asked, accept) if accept or len(asked) < _FEW_QUERIES else self._few(asked, top + 1)
        for query, near in zip(entitled.tolist(), candidates, strict=True):
            for rank, (row, square) in enumerate(islice(self._one_a_case(near, own[query]), top), 1):
                yield query, rank, row, square**0.5 / _UNIT

    def least_distances(self, queries: pa.Table) -> Array:
        """Each query's distance to its nearest row of any case, which no comparable can beat."""
        asked, least = self._asked(queries), np.full(queries.num_rows, np.inf, np.float32)
        for first in range(0, self.rows.num_rows, _BLOCK_ROWS):
            np.minimum(least, (asked @ self._stored[:, first : first + _BLOCK_ROWS]).min(axis=1), out=least)
        return np.where(has_no_right(queries), np.inf, np.sqrt(least.astype(float)) / _UNIT)

    def _all(self, asked: Array, accept: Callable[[int], bool] | None) -> Iterator[Ranked]:
        """For each query, every row with its squared distance."""
        ranking = Ranking(self.rows.num_rows, accept)
        for first in range(0, len(asked), _FEW_QUERIES):
            yield from map(ranking, asked[first : first + _FEW_QUERIES] @ self._stored)

    def _few(self, asked: Array, cases: int) -> Iterator[Ranked]:
        """As `_all`, cut short. Blocks hold whole cases, so those with the least minima hold the nearest cases."""
        starts = np.unique(np.searchsorted(self._cases, self._cases[::_BLOCK_ROWS]))[1:]
        blocks = [np.ascontiguousarray(block.T) for block in np.split(self._stored, starts, axis=1)]
        indices = np.split(np.arange(self.rows.num_rows), starts)
        for first in range(0, len(asked), _QUERIES_AT_ONCE):
            some = asked[first : first + _QUERIES_AT_ONCE]
            minima = np.array([(block @ some.T).min(axis=0) for block in blocks]).T
            chosen = np.sort(np.argsort(minima, kind="stable")[:, :cases])
            for query, own_minima, near in zip(some, minima, chosen, strict=True):
                squares = np.concatenate([blocks[block] @ query for block in near])
                within = squares <= (own_minima[near].max() if len(near) == cases else np.inf)
                yield ranked(np.concatenate([indices[block] for block in near])[within], squares[within])

    def _one_a_case(self, near: Ranked, own: int) -> Ranked:
        taken = {own}
        for row, square in near:
            if (case := self._cases[row]) not in taken:
                taken.add(case)
                yield row, square

    def _asked(self, queries: pa.Table) -> Array:
        """A row for each query, whose product with what is stored is the squared distances."""
        terms = [(stated, (points**2).sum(axis=0), -2 * points) for stated, points in self._placed(queries)]
        return np.ascontiguousarray(np.vstack([term for each in terms for term in each], dtype=np.float32).T)

    def _placed(self, rows: pa.Table) -> Iterator[tuple[Array, Array]]:
        for trait in self._traits:
            points = trait.place(rows).astype(np.float32, copy=False)
            stated = ~np.isnan(points[0])
            points[:, ~stated] = 0
            yield stated, np.rint(points, out=points)
