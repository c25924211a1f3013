"""Training any suit's model on a home's published tables. It neither waits for a run nor delays one."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from flows.home import Home, HomeLike
from flows.suits import Suit
from ljp_engine.protocols import Progress, Tables
from ljp_engine.registry import ModelInfo, Registry, Trial, write_starter
from warehouse.query import open_published


@dataclass(frozen=True)
class Trained:
    model: ModelInfo
    trial: Trial | None
    in_use: bool


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


def published_inputs(home: HomeLike, suit: Suit) -> Tables:
    """The suit's input tables, all from one publication, each in the order of its key."""
    with open_published(Home.at(home).published) as db:
        return {
            table.name: db.sql(f"FROM {table.name} ORDER BY {', '.join(table.key)}")
            .to_arrow_table()
            .select(table.names)
            .cast(table.arrow)
            for table in suit.tables.inputs
        }


def train(home: HomeLike, suit: Suit, progress: Progress = to_stderr, tables: Tables | None = None) -> Trained:
    """Store a new model, and put it into use if it passes its trial or is the first.

    `tables` stand in for the published inputs. To pass options, give the suit a trainer that holds them.
    """
    registry = Registry(Home.at(home).models)
    in_use = registry.in_use_or_none(suit.tables.model)
    draft, trial = suit.trainer.train(tables or published_inputs(home, suit), in_use, progress)
    model = registry.add(draft)
    return Trained(model, trial, registry.promote(model, trial) or model == in_use)


def build_starter(suit: Suit, paths: Iterable[Path]) -> ModelInfo:
    """Replace the packaged model by one trained on the documents in these files."""
    from flows.extract import extract_tables  # training from a home needs no extractor

    return write_starter(suit.trainer.train(extract_tables(paths), None, to_stderr).draft)
