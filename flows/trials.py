"""The record of trials, and which models are due for another. Training holds no lock, so a run publishes the record."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from flows import suits
from flows.home import Home
from flows.run.summary import utc_now
from ljp_engine.registry import ModelInfo, Registry
from ljp_engine.trial import Trial, is_retraining_due
from warehouse.duck import Connection
from warehouse.files import whole_file
from warehouse.schema.records import InputError
from warehouse.schema.table import Row


class Cases(NamedTuple):
    """A model's decided cases in a home."""

    decided: int
    new: int
    """To the model in use, and since its last trial."""
    is_due: bool


def record_trial(home: Home, model: ModelInfo, trial: Trial | None, promoted: bool, decided_cases: int | None) -> None:
    now = utc_now()
    row: Row = {"model": model.name, "tried_at": now.isoformat(), "model_version": model.version, "promoted": promoted}
    overtaken = "; but another model was put into use meanwhile" if trial and trial.passed and not promoted else ""
    row |= {"decided_cases": decided_cases, "reason": f"{trial or 'there was no trial'}{overtaken}"}
    if trial:
        row |= vars(trial) | {"trial_cases": trial.cases}
    with whole_file(home.models / model.name / f"trial-{now:%Y%m%dT%H%M%S%f}.json") as draft:
        draft.write_text(json.dumps(row), encoding="ascii")


def recorded_trials(home: Home) -> list[Row]:
    """Rows of `trials`, each model's oldest first."""
    rows = []
    for path in sorted(home.models.glob("*/trial-*.json")):
        try:
            row = json.loads(path.read_bytes())
            rows.append(row | {"tried_at": datetime.fromisoformat(row["tried_at"])})
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path} is damaged. It only records a trial: remove it.") from None
    return rows


def cases_by_model(home: Home, db: Connection, stretches: Sequence[str] = ("true",)) -> dict[str, Cases]:
    """`db` has the published tables, or the warehouse's.

    `stretches` are SQL conditions that divide a large warehouse, to save memory. A case in two of them counts twice.
    """
    tried_with = {row["model"]: row["decided_cases"] for row in recorded_trials(home) if row["decided_cases"]}
    found = {}
    for suit in (suit.tables for suit in suits.SUITS if "in_training" in suit.tables.predictions.names):
        decided = unseen = 0
        for stretch in stretches:
            [(held, not_learned)] = db.execute(
                f"""SELECT count(DISTINCT case_id), count(DISTINCT case_id) FILTER (NOT in_training)
                    FROM (SELECT doc_id, in_training FROM {suit.predictions.name} WHERE {stretch})
                    JOIN (SELECT doc_id, case_id FROM documents WHERE status <> 'open' AND {stretch}) USING (doc_id)"""
            ).fetchall()
            decided, unseen = decided + held, unseen + not_learned
        # Cases that no model may learn from stay unseen, and must not make it due every week.
        new = max(0, min(unseen, decided - tried_with.get(suit.model, 0)))
        in_use = Registry(home.models).in_use_or_none(suit.model)
        found[suit.model] = Cases(decided, new, is_retraining_due(new, decided, in_use.card["cases"] if in_use else 0))
    return found
