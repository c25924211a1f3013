"""Train and evaluate MSJudge on a home's published tables. Neither waits for a run, nor delays one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from extractors.mainland.cues import with_cues
from extractors.mainland.loans.rows import with_loans
from flows import suits, training
from flows.home import Home, HomeLike
from ljp_engine import msjudge
from ljp_engine.msjudge.metrics import Scores
from ljp_engine.msjudge.model import Model
from ljp_engine.msjudge.removals import removals
from ljp_engine.msjudge.trainer import MsjudgeTrainer
from ljp_engine.protocols import Progress, Tables
from ljp_engine.registry import ModelInfo, Registry
from warehouse.query import query
from warehouse.schema.loans import LOANS
from warehouse.schema.table import Row

NAME = "msjudge"
MOST_CASES = 100_000
"""Training and evaluation hold their cases in memory, so they read the newest. The authors' release has 70,482."""

# The last prediction for each claim before its judgment came. Its text finds it again if the judgment renumbered it.
_FORECASTS = """
    WITH forecasts AS (
        SELECT * FROM prediction_history WHERE model = 'msjudge'
        QUALIFY row_number() OVER (PARTITION BY case_id, item_hash ORDER BY scored_at DESC, item_no) = 1
    ), rulings AS (
        SELECT case_id, md5(text) AS item_hash, min(outcome) AS actual
        FROM claims JOIN cases USING (doc_id) WHERE outcome IS NOT NULL
        GROUP BY ALL HAVING count(DISTINCT outcome) = 1
    )
    SELECT case_id, balanced_outcome AS outcome, p_reject, p_partial, p_support, actual
    FROM forecasts LEFT JOIN rulings USING (case_id, item_hash)
"""


@dataclass(frozen=True)
class TrainingResult:
    model: ModelInfo
    promoted: bool
    reason: str
    """Why it was put into use, or not."""


def train(
    home: HomeLike,
    preset_name: str = "auto",
    settings: Mapping[str, Any] | None = None,
    device: str = "cpu",
    progress: Progress = lambda _: None,
) -> TrainingResult:
    """Store a new model, and put it into use if it passes its trial. `settings` override those of the preset."""
    checkpoints = Home.at(home).models / NAME / "checkpoints"
    trainer = MsjudgeTrainer(preset_name, tuple((settings or {}).items()), device, checkpoints)
    trained = training.train(
        home, replace(suits.of_model(NAME), trainer=trainer), progress, _inputs(home), whole_home=True
    )
    reason = trained.trial or "it reads the court's own findings, which an open case does not have"
    return TrainingResult(trained.model, trained.in_use, str(reason))


def evaluate(home: HomeLike, version: str | None = None, device: str = "cpu") -> Scores:
    """Score a model (by default the one in use) on the decided cases that it never saw, and the past forecasts."""
    from ljp_engine.msjudge import evaluation  # loads scikit-learn, which `explain` does without

    home = Home.at(home)
    registry = Registry(home.models)
    model = msjudge.load((registry.get(NAME, version) if version else registry.in_use(NAME)).path, device)
    history = evaluation.forecast_scores(query(home.published, _FORECASTS))
    return {**evaluation.evaluate_stored(model, _inputs(home)), "history": history}


def explain(model: Model, tables: Tables, on: date | None = None) -> list[Row]:
    """What changes in each claim's prediction without each turn, fact and finding. `tables` are one case's inputs."""
    return removals(model, tables, lambda texts: with_loans(with_cues(texts)), on)


def _inputs(home: HomeLike) -> Tables:
    """A home that an earlier release last published has no cues and no loans."""
    tables = with_cues(training.published_inputs(home, suits.of_model(NAME), MOST_CASES))
    return tables if tables[LOANS.name].num_rows else with_loans(tables)
