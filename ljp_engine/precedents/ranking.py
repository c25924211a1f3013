"""Rows by their distance, for a reader who seldom wants more than the first few."""

from collections.abc import Callable, Iterator

import numpy as np

from ljp_engine.damages.arrays import Array

_SORTED_FIRST = 200

Ranked = Iterator[tuple[int, float]]
"""Rows with their distances, the nearest first; of equals, the earlier."""


class Ranking:
    """Ranks the same rows for one query after another. A row that `accept` refuses is not asked about again."""

    def __init__(self, rows: int, accept: Callable[[int], bool] | None) -> None:
        self._accept, self._is_refused = accept, np.zeros(rows, bool)

    def __call__(self, distances: Array) -> Ranked:
        far = np.partition(distances, _SORTED_FIRST)[_SORTED_FIRST] if len(distances) > _SORTED_FIRST else np.inf
        for is_due in (distances <= far, distances > far):  # the far ones are sorted only if they are wanted
            rows = np.flatnonzero(is_due & ~self._is_refused)
            for row, distance in ranked(rows, distances[rows]):
                if not self._accept or self._accept(row):
                    yield row, distance
                else:
                    self._is_refused[row] = True


def ranked(rows: Array, distances: Array) -> Ranked:
    order = distances.argsort(kind="stable")
    return zip(rows[order].tolist(), distances[order].tolist(), strict=True)
