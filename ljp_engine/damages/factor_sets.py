"""All that differs between the death and the injury model: their tables and their factors."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, numbers
from warehouse.schema import taiwan
from warehouse.schema.factor import Factor
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits import solatium
from warehouse.schema.table import Table, names

CLAIM_FACTORS = ("claimed_twd", "total_claimed_twd")
"""Left out of the model for plaintiffs who have named no sum yet."""


@dataclass(frozen=True)
class FactorSet:
    suit: SuitTables
    forest_factors: tuple[str, ...]
    """What the paper's forest reads."""
    unused: tuple[str, ...]
    main_factors: tuple[str, ...]
    """Expected to matter before any data is seen, so the lines shrink them less."""
    matched_factors: tuple[str, ...]
    """Factors on which a lawyer expects comparables to agree, however little the model relies on them."""
    grave_signs: tuple[str, ...] = ()
    """Any of these makes a case grave. Light and grave cases have ranges of their own."""
    costs_and_treatment: tuple[str, ...] = ()
    """A grave case is expected to state at least one of these."""

    @property
    def name(self) -> str:
        return self.suit.model

    @property
    def table(self) -> Table:
        return self.suit.items

    @property
    def factors(self) -> tuple[Factor, ...]:
        return tuple(factor for factor in self.table.inputs if factor.name not in self.unused)

    def is_grave(self, factors: pa.Table) -> Array:
        grave = np.zeros(factors.num_rows, bool)
        for sign in self.grave_signs:
            grave |= numbers(factors, sign) > 0
        return grave


DEATH = FactorSet(
    solatium.DEATH,
    forest_factors=taiwan.PAPER_FACTORS,
    unused=("insurance_received_twd",),  # a flat sum for a death; for an injury it grows with the disability
    main_factors=("relation", "is_parent", "child_level", "victim_age", "plaintiffs", "child_plaintiffs"),
    matched_factors=("relation", "victim_age"),
)

INJURY = FactorSet(
    solatium.INJURY,
    forest_factors=names(factor for factor in solatium.INJURY.items.inputs if factor.type != "VARCHAR"),
    unused=("injury_description",),  # its words predict nothing that the flags made from them do not
    main_factors=(*names(taiwan.INJURY_COSTS), *names(taiwan.INJURY_KINDS), "hospital_days"),
    matched_factors=("relative_claim", "fracture", "brain_injury", "paralysis"),
    grave_signs=(
        "fracture",
        "organ_injury",
        "brain_injury",
        "amputation",
        "paralysis",
        "operations",
        "intensive_care",
        "lost_capacity_percent",
    ),
    costs_and_treatment=(*names(taiwan.INJURY_COSTS), "hospital_days", "operations", "care_months", "off_work_months"),
)

FACTOR_SETS = {factor_set.name: factor_set for factor_set in (DEATH, INJURY)}
