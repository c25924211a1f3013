"""Decided cases with as little as a sheet or a complaint says, so that an empty cell does not read as a mild case."""

from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, codes

Gaps = Mapping[tuple[str, ...], float]
"""Factors that go missing together, and in what share of the cases."""


def hide(rows: pa.Table, names: Iterable[str], where: Array | None = None) -> pa.Table:
    """With null in these columns, by default in every row."""
    mask = pa.array(np.ones(rows.num_rows, bool) if where is None else where)
    for name in set(names).intersection(rows.column_names):
        hidden = pc.if_else(mask, pa.scalar(None, rows[name].type), rows[name])
        rows = rows.set_column(rows.column_names.index(name), name, hidden)
    return rows


def with_gaps(rows: pa.Table, gaps: Gaps) -> pa.Table:
    """Each case draws a thoroughness as well, since whoever leaves out one thing tends to leave out others."""
    random, cases = np.random.default_rng(0), codes(rows, "case_id")
    thorough = random.random(len(cases))
    for names, share in gaps.items():
        chance = np.where(random.random(len(cases)) < 0.5, thorough, random.random(len(cases)))
        rows = hide(rows, names, chance[cases] < share)
    return rows


def states_none(rows: pa.Table, names: Iterable[str]) -> Array:
    silent = np.ones(rows.num_rows, bool)
    for name in names:
        silent &= np.asarray(rows[name].is_null())
    return silent
