"""Sums of uncertain amounts. Relatives' outcomes move together; different cases share only the model's own error."""

from functools import cache
from statistics import NormalDist

import numpy as np

from ljp_engine.damages.arrays import Array

DRAWS = 1000
_CASES_AT_ONCE = 1024


def even_scores(count: int) -> Array:
    """Normal scores of equal probability, ascending."""
    return np.array([NormalDist().inv_cdf((place + 0.5) / count) for place in range(count)])


def case_draws(outcomes: Array, cases: Array, correlation: Array) -> Array:
    """Cases × DRAWS. `outcomes` has each plaintiff's equally likely sums, ascending; `cases` are numbered from 0.

    Every case gets the same random numbers, so its figures depend on neither the other cases nor the rows' order.
    """
    order = np.lexsort((outcomes[:, -1], -outcomes.sum(axis=1), cases))
    places = np.empty(len(order), np.intp)
    places[order] = np.arange(len(order)) - np.searchsorted(cases[order], cases[order])
    draws = np.zeros((cases.max(initial=-1) + 1, DRAWS), np.float32)
    by_place = np.lexsort((correlation, places))
    changes = np.flatnonzero((np.diff(places[by_place]) != 0) | (np.diff(correlation[by_place]) != 0)) + 1
    edges = even_scores(2 * outcomes.shape[1])[1:-1].reshape(-1, 2).mean(axis=1)
    for rows in np.split(by_place, changes) if len(order) else ():
        together = correlation[rows[0]]
        score = together**0.5 * _scores(0) + (1 - together) ** 0.5 * _scores(int(places[rows[0]]) + 1)
        draws[cases[rows]] += outcomes[rows].astype(np.float32).take(np.searchsorted(edges, score), axis=1)
    return draws


def sheet_draws(by_case: Array, shared_error: float) -> Array:
    """DRAWS sums over the cases. `shared_error` is the relative error of the model's level."""
    if len(by_case) == 1:
        return np.asarray(by_case[0], float)
    random, total = np.random.default_rng(0), np.zeros(DRAWS)
    order = np.argsort(by_case.sum(axis=1), kind="stable")
    for first in range(0, len(order), _CASES_AT_ONCE):
        some = by_case[order[first : first + _CASES_AT_ONCE]].astype(float)  # NumPy shuffles 64-bit items fastest
        total += random.permuted(some, axis=1, out=some).sum(axis=0)
    drawn: Array = total * np.exp(shared_error * _scores(0) - shared_error**2 / 2)
    return drawn


def _scores(stream: int) -> Array:
    return np.random.default_rng(stream).permutation(_even_draws())


@cache
def _even_draws() -> Array:
    return even_scores(DRAWS)
