"""A prediction split among its factors in whole TWD, and the factors that weigh most."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, claims
from ljp_engine.damages.regressor import Regressor
from warehouse.schema.suits.solatium import BASELINE

_MAIN_FACTORS = 5


def main_factors(contributions: pa.Table) -> defaultdict[tuple[str, int], list[tuple[str, int]]]:
    """By doc_id and plaintiff_no, the five (factor, TWD) that move the prediction most, the largest first."""
    parts = contributions.filter(pc.not_equal(contributions["factor"], BASELINE))
    docs = np.asarray(parts["doc_id"].combine_chunks().dictionary_encode().indices, np.int64)
    plaintiffs = docs << 32 | np.asarray(parts["plaintiff_no"])
    order = np.lexsort((-np.abs(np.asarray(parts["contribution_twd"])), plaintiffs))
    places = np.arange(len(order)) - np.searchsorted(plaintiffs[order], plaintiffs[order])
    largest = parts.select(["doc_id", "plaintiff_no", "factor", "contribution_twd"]).take(order[places < _MAIN_FACTORS])
    found: defaultdict[tuple[str, int], list[tuple[str, int]]] = defaultdict(list)
    for doc_id, plaintiff_no, factor, amount in zip(*largest.to_pydict().values(), strict=True):
        found[doc_id, plaintiff_no].append((factor, amount))
    return found


def whole_parts(regressor: Regressor, rows: pa.Table, predicted: Array) -> Array:
    """The baseline, each factor and the cap, in whole TWD. The largest factor takes up what rounding leaves over."""
    by_factor = regressor.contributions(rows)
    cap = np.fmin(claims(rows) - regressor.baseline - by_factor.sum(axis=1), 0)
    parts: Array = np.rint(np.column_stack([np.full(len(cap), regressor.baseline), by_factor, cap])).astype(np.int64)
    parts[np.arange(len(cap)), 1 + np.abs(by_factor).argmax(axis=1)] += predicted - parts.sum(axis=1)
    return parts
