"""What the regressions expect of an account: each head allowed, and the victim's fault."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.damages.encoding import factors_of
from ljp_engine.damages.entitlement import has_no_right
from ljp_engine.damages.regressor import Regressor
from ljp_engine.order.plaintiffs import CLAIMS, HAS_SOLATIUM, RECEIVED, REST, is_death, stated
from warehouse.schema.accounts import HEADS_OF_DAMAGE

PARTS = (*(head.name for head in HEADS_OF_DAMAGE), "unitemised")
"""The heads, and the part of the prayer that is under none."""
SOLATIUM, OTHER, UNITEMISED = map(PARTS.index, ("solatium", "other", "unitemised"))
FAULT = "fault"
SOLATIUM_OF = ("death", "injury")
"""These regressors give a sum. Those of the other parts give the share of the claim that is allowed."""

Regressors = Mapping[str, Regressor]


@dataclass(frozen=True)
class Expectation:
    """An entry for each plaintiff."""

    claims: Array
    """Rows × PARTS. Infinite for a solatium that has no figure yet."""
    allowed: Array
    fault: Array
    """The mean share, with a dismissal as 1; or the share that is given."""
    fault_given: Array
    received: Array
    prayed: Array
    """Infinite where there is no prayer."""
    death: Array
    insured: Array
    """Whether insurance is stated, even as 0."""
    judged: Array
    """Whether the row is a judgment's, whose silence says more than a sheet's."""

    @classmethod
    def of(cls, regressors: Regressors, rows: pa.Table) -> "Expectation":
        claims = claims_of(rows)
        allowed = np.zeros(claims.shape)
        for name, part, among in served(rows, claims):
            allowed[among, part] = allowed_by(regressors[name], name, rows, among, claims[among, part])
        return cls(
            claims,
            allowed,
            np.clip(regressors[FAULT].predict(rows), 0, 1),
            np.zeros(rows.num_rows, bool),
            stated(rows, *RECEIVED).sum(axis=1),
            np.nan_to_num(np.maximum(numbers(rows, "prayed_twd"), 0), nan=np.inf),
            is_death(rows),
            np.asarray(rows["insurance_received_twd"].is_valid()),
            np.asarray(rows["year"].is_valid()) & np.asarray(rows["defendants"].is_valid()),
        )

    @property
    def gross(self) -> Array:
        """All heads together, before fault and deductions."""
        total: Array = self.allowed.sum(axis=1)
        return total

    def with_fault(self, percent: Array | float) -> "Expectation":
        """NaN leaves a row's as it is."""
        given = ~np.isnan(np.broadcast_to(percent, self.fault.shape))
        fault = np.where(given, np.clip(np.divide(percent, 100), 0, 1), self.fault)
        return replace(self, fault=fault, fault_given=self.fault_given | given)

    def with_heads(self, allowed: Array) -> "Expectation":
        """Rows × heads that are known by a formula, else NaN. A claim still caps its head."""
        given = np.column_stack([allowed, np.full(len(allowed), np.nan)])
        claims = np.where(~np.isnan(given) & (self.claims == 0), given, self.claims)
        return replace(self, claims=claims, allowed=np.where(np.isnan(given), self.allowed, np.fmin(given, claims)))

    def take(self, rows: Array | slice) -> "Expectation":
        return Expectation(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def concatenate(cls, parts: list["Expectation"]) -> "Expectation":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def claims_of(rows: pa.Table) -> Array:
    """Under a prayer, a solatium without a figure is part of what is not itemised."""
    claims = stated(rows, *CLAIMS, REST)
    unnamed = np.asarray(rows[HAS_SOLATIUM]) & np.isnan(numbers(rows, CLAIMS[SOLATIUM]))
    claims[unnamed & np.asarray(rows["prayed_twd"].is_null()), SOLATIUM] = np.inf
    return claims


def served(rows: pa.Table, claims: Array) -> Iterator[tuple[str, int, Array]]:
    """Each regressor of a part, the part's place in PARTS, and the rows that need it."""
    for part, name in enumerate(PARTS):
        claimed = claims[:, part] > 0
        if part == SOLATIUM:
            claimed &= ~has_no_right(rows)
            yield from zip(
                SOLATIUM_OF, (part, part), (claimed & is_death(rows), claimed & ~is_death(rows)), strict=True
            )
        else:
            yield name, part, claimed


def allowed_by(regressor: Regressor, name: str, rows: pa.Table, among: Array, claims: Array) -> Array:
    predicted = regressor.predict(read_by(regressor, rows).filter(among))
    allowed: Array = np.minimum(predicted if name in SOLATIUM_OF else predicted * claims, claims)
    return allowed


def read_by(regressor: Regressor, rows: pa.Table) -> pa.Table:
    return rows.select(list({"year", *factors_of(regressor.inputs)}))
