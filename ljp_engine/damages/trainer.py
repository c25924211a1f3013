"""The solatium models as the engine sees them. Quick commands import this, so its methods import what is heavy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ljp_engine.damages import load
from ljp_engine.protocols import Candidate, Model, Progress, Tables
from ljp_engine.registry import ModelInfo

if TYPE_CHECKING:
    import pyarrow as pa

    from ljp_engine.damages.sample import Sample


@dataclass(frozen=True)
class SolatiumTrainer:
    name: str
    method: str = "blend"
    choose: Callable[[pa.Table], Sample] | None = None
    """Picks the rows to learn from, by default all that are eligible. The trial still counts the others."""

    def load(self, folder: Path) -> Model:
        return load(folder)

    def train(self, tables: Tables, in_use: ModelInfo | None, progress: Progress) -> Candidate:
        from ljp_engine.damages.factor_sets import FACTOR_SETS
        from ljp_engine.damages.sample import Sample
        from ljp_engine.damages.training import Training

        factor_set, rival = FACTOR_SETS[self.name], in_use and load(in_use.path)
        factors = tables[factor_set.table.name]
        training = Training(factor_set, (self.choose or Sample.of)(factors), self.method)
        return Candidate(training.draft(progress), training.trial(rival, factors) if rival else None)
