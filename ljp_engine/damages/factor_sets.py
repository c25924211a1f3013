"""All that differs between the death and the injury model: their tables and their factors."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, numbers
from ljp_engine.damages.hiding import Gaps, states_none
from warehouse.schema import taiwan
from warehouse.schema.factor import Factor
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits import solatium
from warehouse.schema.table import Table, names

CLAIM_FACTORS = ("claimed_twd", "total_claimed_twd")
"""Left out of the model for plaintiffs who have named no sum yet."""
DIAGNOSIS = ("injury_description", *names(factor for factor in taiwan.SEVERITY if factor.follows))
TREATMENT = tuple(name for name in names(taiwan.SEVERITY) if name not in DIAGNOSIS)
PROFILES = names((*taiwan.PROFILE, *taiwan.DEFENDANT_PROFILE))
CONDUCT = ("defendants", "drunk_driving", "hit_and_run")


@dataclass(frozen=True, eq=False)
class FactorSet:
    suit: SuitTables
    forest_factors: tuple[str, ...]
    """What the paper's forest reads."""
    unused: tuple[str, ...]
    main_factors: tuple[str, ...]
    """Expected to matter before any data is seen, so the lines shrink them less."""
    plausible_twd: tuple[int, int]
    """The median award of a sample lies between these, or else its unit is wrong."""
    gaps: Gaps
    """What sheets and complaints leave out."""
    grave_signs: tuple[str, ...] = ()
    """Any of these makes a case grave. Light and grave cases have ranges of their own."""
    costs: tuple[str, ...] = ()
    """A row that is no judgment's and states none of these is sparse, and has models of its own."""
    sparse_gaps: Gaps = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.suit.model

    @property
    def table(self) -> Table:
        return self.suit.items

    @property
    def contributions(self) -> Table:
        return self.suit.outputs[1]

    @property
    def factors(self) -> tuple[Factor, ...]:
        return tuple(factor for factor in self.table.inputs if factor.name not in self.unused)

    def is_grave(self, factors: pa.Table) -> Array:
        grave = np.zeros(factors.num_rows, bool)
        for sign in self.grave_signs:
            grave |= numbers(factors, sign) > 0
        return grave

    def is_sparse(self, factors: pa.Table) -> Array:
        judged = np.all([np.asarray(factors[name].is_valid()) for name in ("year", "defendants")], axis=0)
        sparse: Array = states_none(factors, self.costs) & ~judged & bool(self.costs)
        return sparse

    def lacks_diagnosis(self, factors: pa.Table) -> Array:
        return states_none(factors, names(taiwan.INJURY_KINDS)) if self.grave_signs else np.zeros(len(factors), bool)


DEATH = FactorSet(
    solatium.DEATH,
    forest_factors=taiwan.PAPER_FACTORS,
    unused=("insurance_received_twd",),  # a flat sum for a death; for an injury it grows with the disability
    main_factors=("relation", "is_parent", "child_level", "victim_age", "plaintiffs", "child_plaintiffs"),
    plausible_twd=(250_000, 6_000_000),
    gaps={PROFILES: 0.9, CONDUCT: 0.7, names(taiwan.DEATH_COSTS): 0.5, ("court",): 0.5},
)

INJURY = FactorSet(
    solatium.INJURY,
    forest_factors=names(factor for factor in solatium.INJURY.items.inputs if factor.type != "VARCHAR"),
    # The words predict no more than the flags made from them.
    unused=("injury_description", "worst_parts", "worst_sites", "diagnosis_unclear"),
    main_factors=(*names(taiwan.INJURY_COSTS), *names(taiwan.INJURY_KINDS), "hospital_days"),
    grave_signs=(
        "fracture",
        "organ_injury",
        "brain_injury",
        "amputation",
        "paralysis",
        "catastrophic",
        "operations",
        "intensive_care",
        "lost_capacity_percent",
    ),
    plausible_twd=(15_000, 3_000_000),
    gaps={
        PROFILES: 0.9,
        CONDUCT: 0.7,
        TREATMENT: 0.6,
        ("insurance_received_twd",): 0.6,
        ("court",): 0.5,
        names(taiwan.INJURY_COSTS[1:]): 0.15,
        DIAGNOSIS: 0.1,
    },
    costs=names(taiwan.INJURY_COSTS),
    sparse_gaps={
        PROFILES: 0.9,
        CONDUCT: 0.9,
        TREATMENT: 0.75,
        ("insurance_received_twd",): 0.85,
        ("court",): 0.6,
        DIAGNOSIS: 0.08,
    },
)

FACTOR_SETS = {factor_set.name: factor_set for factor_set in (DEATH, INJURY)}
