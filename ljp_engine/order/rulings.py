"""What the court decided about each account: the targets of training and evaluation."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.order.expectation import (
    UNITEMISED,
)
from ljp_engine.order.plaintiffs import (
    stated,
)
from warehouse.schema.accounts import HEADS_OF_DAMAGE


def orders(rows: pa.Table) -> Array:
    return numbers(rows, "ordered_twd")


def reconciles(rows: pa.Table) -> Array:
    return numbers(rows, "reconciles") > 0


def faults(rows: pa.Table) -> Array:
    """The share that the court found, 1 for a dismissal, and NaN where the account does not bear it out."""
    dismissed = np.asarray(pc.equal(rows["status"], "no_account"))
    return np.where(dismissed, 1, np.where(reconciles(rows), numbers(rows, "victim_fault_percent") / 100, np.nan))


def allowed_parts(rows: pa.Table, claims: Array) -> Array:
    """Rows × PARTS. What is allowed under a head with no claim falls to the part that is not itemised."""
    heads = stated(rows, *(head.allowed for head in HEADS_OF_DAMAGE))
    return np.column_stack([heads, (heads * (claims[:, :UNITEMISED] == 0)).sum(axis=1)])
