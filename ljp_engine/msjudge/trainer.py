"""MSJudge as the engine sees it. Quick commands import this, so its methods import what is heavy."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ljp_engine.msjudge import load
from ljp_engine.msjudge.config import Config, preset
from ljp_engine.protocols import Candidate, Model, Progress, Tables
from ljp_engine.registry import ModelInfo


@dataclass(frozen=True)
class MsjudgeTrainer:
    preset: str = "auto"
    settings: tuple[tuple[str, Any], ...] = ()
    """Fields of `Config` and their values, which override the preset's."""
    device: str = "cpu"
    checkpoints: Path | None = None
    """The folder from which an interrupted training resumes."""

    def __post_init__(self) -> None:
        """A wrong option is refused before minutes go into reading."""
        self.config()
        if self.device != "cpu":
            from ljp_engine.msjudge.torch_backend import choose_device

            choose_device(self.device)

    def config(self, cases: int = 0, from_release: int = 0) -> Config:
        return replace(preset(self.preset, cases, from_release), **dict(self.settings))

    def load(self, folder: Path) -> Model:
        return load(folder, self.device)

    def train(self, tables: Tables, in_use: ModelInfo | None, progress: Progress) -> Candidate:
        """A model of fact summaries gets no trial, and so never replaces another: an open case has no summary."""
        from ljp_engine.msjudge import reading, splits, training, trial

        progress("Reading the decided cases")
        decided = reading.read_decided(tables, self.config().fact_summary)
        config = self.config(len(decided), sum(case.record_no is not None for case in decided))
        trained = training.train(splits.split_cases(decided), config, self.device, self.checkpoints, progress)
        progress("Evaluating on the test cases")
        if in_use is None or config.fact_summary:
            return Candidate(trained.draft(), None)
        rival = load(in_use.path, self.device)
        return Candidate(trained.draft(), trial.trial(trained.predictor, trained.split.test, rival, tables))
