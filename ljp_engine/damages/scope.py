"""Whether a plaintiff lies outside the training data, and on which factors."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.damages.encoding import common_values
from ljp_engine.damages.factor_sets import FactorSet
from warehouse.schema.courts import BENCHES

NO_MAIN_FACTOR = "no_main_factor"
NO_COSTS_OR_TREATMENT = "grave_without_costs_or_treatment"
"""Judgments on grave injuries nearly always state some. The model reads their absence as mildness, and runs low."""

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
    def of(cls, factor_set: FactorSet, rows: pa.Table) -> "Scope":
        limits = {}
        for factor in factor_set.factors:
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

    def reasons_outside(self, factor_set: FactorSet, factors: pa.Table) -> list[str | None]:
        """For each row, the factors that lie outside, joined by commas; None where there is none."""
        outside = {
            NO_MAIN_FACTOR: _states_none(factors, factor_set.main_factors),
            NO_COSTS_OR_TREATMENT: factor_set.is_grave(factors) & _states_none(factors, factor_set.costs_and_treatment),
        }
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


def _states_none(factors: pa.Table, names: tuple[str, ...]) -> Array:
    silent: Array = np.all([np.asarray(factors[name].is_null()) for name in names], axis=0)
    return silent
