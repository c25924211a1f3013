"""Training any suit's model on a home's published tables. It neither waits for a run nor delays one."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from flows.home import Home, HomeLike
from flows.suits import Suit
from flows.trials import cases_by_model, record_trial
from ljp_engine.protocols import Progress, Tables
from ljp_engine.registry import ModelInfo, Registry, write_starter
from ljp_engine.trial import Trial
from warehouse.query import open_published


@dataclass(frozen=True)
class Trained:
    model: ModelInfo
    trial: Trial | None
    in_use: bool


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


def published_inputs(home: HomeLike, suit: Suit, most_documents: int | None = None) -> Tables:
    """The suit's input tables from one publication, each in the order of its key; or those of the newest decided."""
    with open_published(Home.at(home).published) as db:
        only = ""
        if most_documents:
            only = f"""SEMI JOIN (SELECT doc_id FROM documents SEMI JOIN {suit.tables.inputs[0].name} USING (doc_id)
                       WHERE status <> 'open' ORDER BY decided_on DESC, doc_id LIMIT {most_documents}) USING (doc_id)"""
        return {
            table.name: db.sql(f"FROM {table.name} {only} ORDER BY {', '.join(table.key)}")
            .to_arrow_table()
            .select(table.names)
            .cast(table.arrow)
            for table in suit.tables.inputs
        }


def train(
    home: HomeLike,
    suit: Suit,
    progress: Progress = to_stderr,
    tables: Tables | None = None,
    *,
    whole_home: bool = False,
) -> Trained:
    """Store a new model, put it into use if it passes its trial or is the first, and record the trial.

    `tables` stand in for the published inputs. Unless they are drawn from the `whole_home`, its new cases still count
    towards retraining. To pass options, give the suit a trainer that holds them.
    """
    at, name = Home.at(home), suit.tables.model
    registry = Registry(at.models)
    with open_published(at.published) as db:
        cases = None if tables and not whole_home else cases_by_model(at, db).get(name)
    in_use = registry.in_use_or_none(name)
    draft, trial = suit.trainer.train(tables or published_inputs(at, suit, suit.training_documents), in_use, progress)
    model = registry.add(draft)
    promoted = registry.promote(model, trial)
    record_trial(at, model, trial, promoted, cases.decided if cases else None)
    return Trained(model, trial, promoted or model == in_use)


def build_starters(chosen: Iterable[Suit], paths: Iterable[Path]) -> Iterator[ModelInfo]:
    """Replace the packaged models by ones trained on the documents in these files, which are read once."""
    from flows.extract import extract_tables  # training from a home needs no extractor

    tables = extract_tables(paths)
    for suit in chosen:
        yield write_starter(suit.trainer.train(tables, None, to_stderr).draft)
