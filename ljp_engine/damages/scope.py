"""Whether a plaintiff lies outside the training data, and on which factors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.damages.encoding import common_values
from ljp_engine.damages.factor_sets import TREATMENT, FactorSet
from ljp_engine.damages.hiding import states_none
from warehouse.schema.courts import BENCHES
from warehouse.schema.factor import Factor

NO_MAIN_FACTOR = "no_main_factor"
NO_COSTS = "grave_without_costs_or_treatment"
"""Only from a model with no sparse branches, which reads the absence of costs as mildness."""
NOT_UNDERSTOOD = "diagnosis_not_understood"

_YEARS_AHEAD = 2  # open cases are always later than the training data
_OUTLIERS = 0.001  # the share at each end that does not count as seen, or one wild claim would vouch for all below it
_MIN_VALUE_CASES = 3


@dataclass(frozen=True)
class Scope:
    """The values that the training data covered."""

    limits: dict[str, list[float]]
    """The least and the greatest value of each numeric factor."""
    values: dict[str, list[str]]
    """The relations and the courts that are known."""

    @classmethod
    def of(cls, factors: Iterable[Factor], rows: pa.Table) -> "Scope":
        limits = {}
        for factor in factors:
            if factor.type in ("BIGINT", "DOUBLE"):
                stated = numbers(rows, factor.name)
                if not np.isnan(stated).all():
                    ahead = _YEARS_AHEAD if factor.name == "year" else 0
                    least, greatest = np.nanquantile(stated, [_OUTLIERS, 1 - _OUTLIERS], method="nearest").tolist()
                    limits[factor.name] = [least, greatest + ahead]
        courts = set(common_values(rows, "court", 1))
        courts.update(*(district for district in BENCHES if courts.intersection(district)))
        values = {"relation": common_values(rows, "relation", _MIN_VALUE_CASES), "court": sorted(courts)}
        known = {name: terms for name, terms in values.items() if terms}
        return cls(limits, known)

    @property
    def last_year(self) -> int | None:
        return int(self.limits["year"][1]) - _YEARS_AHEAD if "year" in self.limits else None

    def reasons_outside(self, factors: pa.Table, others: Mapping[str, Array]) -> list[str | None]:
        """For each row, the `others` that hold and the factors that lie outside, joined by commas; else None."""
        outside = dict(others)
        if "diagnosis_unclear" in factors.column_names:
            outside[NOT_UNDERSTOOD] = numbers(factors, "diagnosis_unclear") > 0
        for name, (least, greatest) in self.limits.items():
            values = numbers(factors, name)
            outside[name] = (values < least) | (values > greatest)
        for name, terms in self.values.items():
            outside[name] = ~np.asarray(pc.is_in(factors[name], pa.array([*terms, None])))
        reasons: list[str | None] = [None] * factors.num_rows
        for name, mask in outside.items():
            for row in np.flatnonzero(mask):
                reasons[row] = f"{reasons[row]},{name}" if reasons[row] else name
        return reasons


def says_too_little(factor_set: FactorSet, factors: pa.Table, *, serves_sparse: bool) -> dict[str, Array]:
    reasons = {NO_MAIN_FACTOR: states_none(factors, factor_set.main_factors)}
    if factor_set.costs and not serves_sparse:
        reasons[NO_COSTS] = factor_set.is_grave(factors) & states_none(factors, (*factor_set.costs, *TREATMENT))
    return reasons
