"""All that differs between the death and the injury model: their tables and their factors."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, numbers
from warehouse.schema import damages, taiwan
from warehouse.schema.table import Table

CLAIM_FACTORS = ("claimed_twd", "total_claimed_twd")
"""Left out of the model for plaintiffs who have named no sum yet."""

_BOOKKEEPING = ("doc_id", "plaintiff_no", "case_id", "status", "review")


@dataclass(frozen=True)
class FactorSet:
    name: str
    table: Table
    predictions: Table
    contributions: Table
    importance: Table
    comparables: Table
    forest_factors: tuple[str, ...]
    """What the paper's forest reads."""
    unused: tuple[str, ...]
    main_factors: tuple[str, ...]
    """Expected to matter before any data is seen, so the lines shrink them less."""
    anchors: tuple[str, ...]
    """Factors on which a lawyer expects comparables to agree, however little the model relies on them."""
    grave_signs: tuple[str, ...] = ()
    """Any of these makes a case grave. Light and grave cases have ranges of their own."""
    particulars: tuple[str, ...] = ()
    """A grave case is expected to state at least one of these."""

    @property
    def factors(self) -> tuple[str, ...]:
        return tuple(name for name in _known_before_ruling(self.table) if name not in self.unused)

    def is_grave(self, factors: pa.Table) -> Array:
        grave = np.zeros(factors.num_rows, bool)
        for sign in self.grave_signs:
            grave |= numbers(factors, sign) > 0
        return grave


def _known_before_ruling(table: Table) -> tuple[str, ...]:
    return tuple(name for name in table.names if name not in (*_BOOKKEEPING, *taiwan.DECIDED_BY_COURT))


DEATH = FactorSet(
    "damages",
    taiwan.FACTORS,
    damages.DAMAGES_PREDICTIONS,
    damages.DAMAGES_CONTRIBUTIONS,
    damages.DAMAGES_IMPORTANCE,
    damages.COMPARABLES,
    forest_factors=taiwan.PAPER_FACTORS,
    unused=("insurance_received_twd",),  # a flat sum for a death; for an injury it grows with the disability
    main_factors=("relation", "is_parent", "child_level", "victim_age", "plaintiffs", "child_plaintiffs"),
    anchors=("relation", "victim_age"),
)

INJURY = FactorSet(
    "injury",
    taiwan.INJURY_FACTORS,
    damages.INJURY_PREDICTIONS,
    damages.INJURY_CONTRIBUTIONS,
    damages.INJURY_IMPORTANCE,
    damages.INJURY_COMPARABLES,
    forest_factors=tuple(
        column.name
        for column in taiwan.INJURY_FACTORS.columns
        if column.type != "VARCHAR" and column.name in _known_before_ruling(taiwan.INJURY_FACTORS)
    ),
    unused=("injury_description",),  # its words predict nothing that the flags made from them do not
    main_factors=(*taiwan.names(taiwan.INJURY_COSTS), *taiwan.names(taiwan.INJURY_KINDS), "hospital_days"),
    anchors=("relative_claim", "fracture", "brain_injury", "paralysis"),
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
    particulars=(*taiwan.names(taiwan.INJURY_COSTS), "hospital_days", "operations", "care_months", "off_work_months"),
)

FACTOR_SETS = {factor_set.name: factor_set for factor_set in (DEATH, INJURY)}
