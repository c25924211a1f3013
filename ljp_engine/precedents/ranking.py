"""Distances in order, for a reader who seldom wants more than the first few."""

from collections.abc import Iterator

import numpy as np

from ljp_engine.damages.arrays import Array

_SORTED_FIRST = 200


def nearest_first(distances: Array) -> Iterator[int]:
    """Their indices, as a stable sort gives them. The far ones are sorted only if they are asked for."""
    if len(distances) <= _SORTED_FIRST:
        yield from distances.argsort(kind="stable").tolist()
        return
    is_near = distances <= np.partition(distances, _SORTED_FIRST)[_SORTED_FIRST]
    for part in map(np.flatnonzero, (is_near, ~is_near)):
        yield from part[distances[part].argsort(kind="stable")].tolist()
