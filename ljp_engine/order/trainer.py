"""The model of the order as the engine sees it. Quick commands import this, so its methods import what is heavy."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ljp_engine.order import load
from ljp_engine.protocols import Candidate, Progress, Tables
from ljp_engine.registry import ModelInfo

if TYPE_CHECKING:
    from ljp_engine.order.model import Model


@dataclass(frozen=True)
class OrderTrainer:
    solatium_folders: tuple[Path, ...] = ()

    def load(self, folder: Path) -> Model:
        return load(folder, self.solatium_folders)

    def train(self, tables: Tables, in_use: ModelInfo | None, progress: Progress) -> Candidate:
        from ljp_engine.order.training import Training, sample_of

        training = Training(sample_of(tables))
        return Candidate(training.draft(progress), training.trial(load(in_use.path)) if in_use else None)
