"""MSJudge as the engine sees it."""

from dataclasses import dataclass
from pathlib import Path

from ljp_engine.msjudge import load
from ljp_engine.protocols import Model


@dataclass(frozen=True)
class MsjudgeTrainer:
    def load(self, folder: Path) -> Model:
        return load(folder)
