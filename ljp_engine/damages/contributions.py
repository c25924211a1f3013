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
    parts = parts.take(pc.sort_indices(pc.negate(pc.abs(parts["contribution_twd"]))))
    found: defaultdict[tuple[str, int], list[tuple[str, int]]] = defaultdict(list)
    for batch in parts.select(["doc_id", "plaintiff_no", "factor", "contribution_twd"]).to_batches(65_536):
        for doc_id, plaintiff_no, factor, amount in zip(*batch.to_pydict().values(), strict=True):
            if len(own := found[doc_id, plaintiff_no]) < _MAIN_FACTORS:
                own.append((factor, amount))
    return found


def whole_parts(regressor: Regressor, rows: pa.Table, predicted: Array) -> Array:
    """The baseline, each factor and the cap, in whole TWD. The largest factor takes up what rounding leaves over."""
    by_factor = regressor.contributions(rows)
    cap = np.fmin(claims(rows) - regressor.baseline - by_factor.sum(axis=1), 0)
    parts: Array = np.rint(np.column_stack([np.full(len(cap), regressor.baseline), by_factor, cap])).astype(np.int64)
    parts[np.arange(len(cap)), 1 + np.abs(by_factor).argmax(axis=1)] += predicted - parts.sum(axis=1)
    return parts
