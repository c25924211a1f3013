"""Decided cases with as little as a sheet or a complaint says, so that an empty cell does not read as a mild case."""

from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, codes, numbers
from warehouse.schema.table import names
from warehouse.schema.taiwan import BODY_PARTS, INJURY_KINDS

Gaps = Mapping[tuple[str, ...], float]
"""Factors that go missing together, and in what share of the cases."""
_LESSER = names((*BODY_PARTS, *INJURY_KINDS))


def hide(rows: pa.Table, columns: Iterable[str], where: Array | None = None) -> pa.Table:
    """With null in these columns, by default in every row."""
    mask = pa.array(np.ones(rows.num_rows, bool) if where is None else where)
    for name in set(columns).intersection(rows.column_names):
        hidden = pc.if_else(mask, pa.scalar(None, rows[name].type), rows[name])
        rows = rows.set_column(rows.column_names.index(name), name, hidden)
    return rows


def with_gaps(rows: pa.Table, gaps: Gaps) -> pa.Table:
    """Each case draws a thoroughness as well, since whoever leaves out one thing tends to leave out others."""
    random, cases = np.random.default_rng(0), codes(rows, "case_id")
    thorough = random.random(len(cases))
    for columns, share in gaps.items():
        chance = np.where(random.random(len(cases)) < 0.5, thorough, random.random(len(cases)))
        rows = hide(rows, columns, chance[cases] < share)
    return rows


def in_brief(rows: pa.Table) -> pa.Table:
    """A catastrophic injury as people type it: by what it came to (植物人), so that only its gravity is left."""
    grave = pa.array(numbers(rows, "catastrophic") > 0)
    for name, value in {**dict.fromkeys(_LESSER, False), "injuries": 1, "fractures": 0}.items():
        rows = rows.set_column(rows.column_names.index(name), name, pc.if_else(grave, value, rows[name]))
    return rows


def states_none(rows: pa.Table, columns: Iterable[str]) -> Array:
    silent = np.ones(rows.num_rows, bool)
    for name in columns:
        silent &= np.asarray(rows[name].is_null())
    return silent
