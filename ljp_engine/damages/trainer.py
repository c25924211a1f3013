"""The solatium models as the engine sees them."""

from dataclasses import dataclass
from pathlib import Path

from ljp_engine.protocols import Model


@dataclass(frozen=True)
class SolatiumTrainer:
    name: str

    def load(self, folder: Path) -> Model:
        from ljp_engine.damages import load

        return load(folder)
