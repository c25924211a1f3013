"""The model that scores a suit in a home, with all else that shapes its predictions."""

from __future__ import annotations

import hashlib
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from flows import suits
from flows.home import Home
from flows.references import read_references
from ljp_engine import order
from ljp_engine.msjudge.trainer import MsjudgeTrainer
from ljp_engine.order.trainer import OrderTrainer
from ljp_engine.protocols import Tables, Trainer
from ljp_engine.registry import STARTERS, ModelInfo, Registry
from warehouse.schema.suits.order import ORDER

if TYPE_CHECKING:
    from ljp_engine.order.model import Model


class InUse(NamedTuple):
    info: ModelInfo
    trainer: Trainer
    """Loads it."""
    references: Tables
    """The home's own dated tables, which it is given."""
    version: str
    """The `model_version` of its predictions."""


def in_use(home: Home, suit: suits.Suit, device: str = "cpu") -> InUse | None:
    """None for a model that has no starter, until one is trained. `device` is where MSJudge scores."""
    registry, trainer = Registry(home.models), suit.trainer
    if not (info := registry.in_use_or_none(suit.tables.model)):
        return None
    references = read_references(home, suit.tables)
    others: list[object] = [(name, rows.to_pylist()) for name, rows in references.items()]
    if isinstance(trainer, MsjudgeTrainer):
        trainer = replace(trainer, device=device)
    elif isinstance(trainer, OrderTrainer):
        solatia = [registry.in_use(name) for name in order.SOLATIUM_MODELS]
        trainer = OrderTrainer(tuple(each.path for each in solatia))
        if any(each.path.parent != STARTERS for each in (info, *solatia)):  # the starters are released together
            others += [each.model_version for each in solatia]
    suffix = f"+{hashlib.sha256(repr(others).encode()).hexdigest()[:6]}" if others else ""
    return InUse(info, trainer, references, info.model_version + suffix)


def order_model(home: Home) -> Model:
    """As a run loads it."""
    found = in_use(home, suits.of_model(ORDER.model))
    assert found and isinstance(found.trainer, OrderTrainer)
    return found.trainer.load(found.info.path)
