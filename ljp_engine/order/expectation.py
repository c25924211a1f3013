"""What the regressions expect of an account: each head allowed, and the victim's fault."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.damages.encoding import factors_of
from ljp_engine.damages.entitlement import has_no_right
from ljp_engine.damages.regressor import Regressor
from ljp_engine.order.plaintiffs import CLAIMS, HAS_SOLATIUM, RECEIVED, REST, digits, is_death, stated
from warehouse.schema.accounts import HEADS_OF_DAMAGE

PARTS = (*(head.name for head in HEADS_OF_DAMAGE), "unitemised")
"""The heads, and the part of the prayer that is under none."""
SOLATIUM, OTHER, UNITEMISED = map(PARTS.index, ("solatium", "other", "unitemised"))
FAULT, SHARE = "fault", "share"
"""Regressors: of the victim's fault, and of the share allowed of any claim but a solatium."""
SOLATIUM_OF = ("death", "injury")
"""The regressors of the solatium, in TWD."""
OF_A_CLAIM = ("head", "claim_twd", "claim_digits", "claim_share", "claim_to_solatium", "claim_to_received")
GRAVITY = "solatium_expected_twd"
"""What a claim's row has beyond its plaintiff's factors. The solatium expected stands for how grave the harm is."""
_LEAST_RECEIVED_TWD = 1000

Regressors = Mapping[str, Regressor]


@dataclass(frozen=True)
class Expectation:
    """An entry for each plaintiff."""

    claims: Array
    """Rows × PARTS. Infinite for a solatium that has no figure yet."""
    allowed: Array
    settled: Array
    """The parts that are given, and so are certain. They are 0 in `claims` and `allowed`."""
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
        allowed[:, SOLATIUM] = solatium(regressors, rows, claims)
        row, part = costs(claims)
        listed = claim_rows(read_by(regressors[SHARE], rows), claims, allowed[:, SOLATIUM], row, part)
        allowed[row, part] = np.minimum(regressors[SHARE].predict(listed), 1) * claims[row, part]
        return cls(
            claims,
            allowed,
            np.zeros(claims.shape),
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
        """All uncertain heads together, before fault and deductions."""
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
        settled = np.where(self.claims > 0, np.minimum(given, self.claims), given)
        claims, expected = (np.where(np.isnan(given), each, 0) for each in (self.claims, self.allowed))
        return replace(self, claims=claims, allowed=expected, settled=np.nan_to_num(settled))

    def with_solatium(self, among: Array, twd: Array) -> "Expectation":
        allowed = self.allowed.copy()
        allowed[among, SOLATIUM] = twd
        return replace(self, allowed=allowed)

    def take(self, rows: Array | slice) -> "Expectation":
        return Expectation(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def concatenate(cls, parts: list["Expectation"]) -> "Expectation":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def claims_of(rows: pa.Table) -> Array:
    """Under a prayer or beside a lump sum, a solatium without a figure is part of what is not itemised."""
    claims = stated(rows, *CLAIMS, REST)
    unnamed = np.asarray(rows[HAS_SOLATIUM]) & np.isnan(numbers(rows, CLAIMS[SOLATIUM]))
    claims[unnamed & np.asarray(rows[REST].is_null()), SOLATIUM] = np.inf
    return claims


def entitled(rows: pa.Table, claims: Array) -> Iterator[tuple[str, Array]]:
    """Each regressor of the solatium, and the rows that need it."""
    claimed = (claims[:, SOLATIUM] > 0) & ~has_no_right(rows)
    return zip(SOLATIUM_OF, (claimed & is_death(rows), claimed & ~is_death(rows)), strict=True)


def solatium(regressors: Regressors, rows: pa.Table, claims: Array) -> Array:
    sums = np.zeros(rows.num_rows)
    for name, among in entitled(rows, claims):
        sums[among] = regressors[name].predict(read_by(regressors[name], rows).filter(among))
    return np.minimum(sums, claims[:, SOLATIUM])


def costs(claims: Array) -> tuple[Array, Array]:
    """The row and the part of each claim but the solatium."""
    row, part = np.nonzero((claims > 0) & (np.arange(len(PARTS)) != SOLATIUM))
    return row, part


def claim_rows(rows: pa.Table, claims: Array, solatium: Array, row: Array, part: Array) -> pa.Table:
    """A row for each of these claims. One regression serves all heads, since each has few claims of millions."""
    claim, gravity = claims[row, part], np.where(solatium > 0, solatium, np.nan)[row]
    whole = np.where(np.isinf(claims), 0, claims).sum(axis=1)[row]
    received = np.maximum(stated(rows, *RECEIVED).sum(axis=1)[row], _LEAST_RECEIVED_TWD)
    own = pa.array(PARTS).take(part), claim, digits(claim), claim / whole, claim / gravity, claim / received, gravity
    listed = rows.take(row)
    for name, values in zip((*OF_A_CLAIM, GRAVITY), own, strict=True):
        listed = listed.append_column(name, pa.array(values, from_pandas=True))
    return listed


def read_by(regressor: Regressor, rows: pa.Table) -> pa.Table:
    return rows.select(list({"year", *RECEIVED, *factors_of(regressor.inputs)}.intersection(rows.column_names)))
