"""Train and evaluate MSJudge on a home's published tables. Neither waits for a run, nor delays one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from flows.home import Home
from ljp_engine import msjudge
from ljp_engine.msjudge import evaluation, training
from ljp_engine.msjudge.cases import Case, read_cases
from ljp_engine.msjudge.config import SMALL, preset
from ljp_engine.msjudge.fitting import Progress, silent
from ljp_engine.msjudge.metrics import Scores
from ljp_engine.msjudge.network import choose_device
from ljp_engine.msjudge.splits import split_cases
from ljp_engine.registry import ModelInfo, Registry, Trial, write_starter
from warehouse.query import open_published, query
from warehouse.schema.mainland import CASES, CLAIMS, UTTERANCES

NAME = "msjudge"

Tables = tuple[pa.Table, pa.Table, pa.Table]
"""Cases, claims and utterances."""

# The last word on each claim before its judgment came. Its text finds it again if the judgment renumbered it.
_FORECASTS = """
    WITH forecasts AS (
        SELECT * FROM prediction_history WHERE model = 'msjudge'
        QUALIFY row_number() OVER (PARTITION BY case_id, item_hash ORDER BY scored_at DESC, item_no) = 1
    ), rulings AS (
        SELECT case_id, md5(text) AS item_hash, min(outcome) AS actual
        FROM claims JOIN cases USING (doc_id) WHERE outcome IS NOT NULL
        GROUP BY ALL HAVING count(DISTINCT outcome) = 1
    )
    SELECT case_id, outcome, p_reject, p_partial, p_support, actual
    FROM forecasts LEFT JOIN rulings USING (case_id, item_hash)
"""


@dataclass(frozen=True)
class TrainingResult:
    model: ModelInfo
    promoted: bool
    reason: str
    """Why it was put into use, or not."""


def train(
    home: Home,
    preset_name: str = "auto",
    settings: Mapping[str, Any] | None = None,
    device: str = "auto",
    progress: Progress = silent,
) -> TrainingResult:
    """Store a new model, and put it into use if it does as well as the present one. `settings` override `Config`'s."""
    settings = settings or {}
    # A wrong option is refused before minutes go into reading.
    choose_device(device)
    wanted = replace(preset(preset_name, 0, 0), **settings)
    tables = _decided_cases(home)
    progress(f"Reading {len(tables[0]):,} decided cases")
    cases = read_cases(*tables, wanted.fact_summary)
    config = replace(preset(preset_name, len(cases), sum(case.record_no is not None for case in cases)), **settings)
    trained = training.train(split_cases(cases), config, device, home.models / NAME / "checkpoints", progress)

    progress("Evaluating on the test cases")
    registry = Registry(home.models)
    model = registry.add(trained.draft())
    if config.fact_summary:
        return TrainingResult(model, False, "it reads the court's own findings, which an open case does not have")
    trial = _trial(trained, registry.in_use(NAME), tables, device)
    return TrainingResult(model, registry.promote(model, trial), str(trial))


def evaluate(home: Home, version: str | None = None, device: str = "auto") -> Scores:
    """Score a model (by default the one in use) on the decided cases that it never saw, and the past forecasts."""
    registry = Registry(home.models)
    model = msjudge.load((registry.get(NAME, version) if version else registry.in_use(NAME)).path, device)
    cases = [case for case in model.read(*_decided_cases(home)) if case.labelled]
    seen, unseen = _by_training(model.info, cases)
    at_home = any(case.decided for case in unseen)
    return {
        "model_version": model.info.version,
        "measured_on": "this home's cases that the model never saw" if at_home else "the test cases of its training",
        **(evaluation.evaluate(model.predictor, unseen, seen) if at_home else model.info.card["evaluation"]),
        "history": evaluation.forecast_scores(query(home.published, _FORECASTS)),
    }


def build_starter(paths: list[Path]) -> ModelInfo:
    """Replace the packaged model by one trained on the judgments in these files."""
    return write_starter(training.train(split_cases(extract_cases(paths)), SMALL, "cpu").draft())


def extract_cases(paths: list[Path]) -> list[Case]:
    from flows.extract import extract_tables  # training from a home needs no extractor

    tables = extract_tables(paths)
    return read_cases(tables[CASES.name].sort_by("doc_id"), tables[CLAIMS.name], tables[UTTERANCES.name])


def _decided_cases(home: Home) -> Tables:
    with open_published(home.published) as connection:  # one connection sees one publication
        connection.execute("CREATE TEMP VIEW decided AS SELECT * FROM cases WHERE status = 'decided'")
        return (
            connection.sql("FROM decided ORDER BY doc_id").to_arrow_table(),
            connection.sql("FROM claims SEMI JOIN decided USING (doc_id)").to_arrow_table(),
            connection.sql("FROM utterances SEMI JOIN decided USING (doc_id)").to_arrow_table(),
        )


def _trial(trained: training.Trained, present: ModelInfo, tables: Tables, device: str) -> Trial:
    _, unseen = _by_training(present, [case for case in trained.split.test if case.decided])
    if not unseen:
        return Trial(present.version, 0, "1 - macro F1")
    rival = msjudge.load(present.path, device)
    # The rival reads the cases its own way, which may be by their fact summaries.
    wanted = pa.array([case.doc_id for case in unseen])
    reread = rival.read(*(table.filter(pc.is_in(table["doc_id"], wanted)) for table in tables))
    new, old = evaluation.macro_f1(trained.predictor, unseen), evaluation.macro_f1(rival.predictor, reread)
    return Trial(present.version, len(unseen), "1 - macro F1", 1 - new, 1 - old)


def _by_training(model: ModelInfo, cases: list[Case]) -> tuple[list[Case], list[Case]]:
    """Those that it was trained on, and the others."""
    seen = model.trained_on(case.case_id for case in cases)
    return list(compress(cases, seen)), list(compress(cases, (not was for was in seen)))
