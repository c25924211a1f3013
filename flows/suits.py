"""The kinds of suit that the engine handles: the one place where tables, extractors and models meet."""

from dataclasses import dataclass

from extractors.extractor import Extractor
from extractors.mainland.extractor import MAINLAND
from extractors.sheets.extractor import SHEETS
from extractors.taiwan.extractor import TAIWAN
from flows.errors import UsageError
from ljp_engine.damages.trainer import SolatiumTrainer
from ljp_engine.msjudge.trainer import MsjudgeTrainer
from ljp_engine.order.trainer import OrderTrainer
from ljp_engine.protocols import Trainer
from warehouse.schema.catalog import Catalog
from warehouse.schema.suit import SuitTables
from warehouse.schema.suits.lending import LENDING
from warehouse.schema.suits.order import ORDER
from warehouse.schema.suits.solatium import DEATH, INJURY


@dataclass(frozen=True)
class Suit:
    tables: SuitTables
    extractors: tuple[Extractor, ...]
    """Suits may share one: a judgment can hold a death and an injury."""
    trainer: Trainer
    page: str | None = None
    """The template of `ljp explain`."""
    batch_documents: int = 1000
    """The most that a worker scores at once."""
    training_documents: int = 500_000
    """The most that training reads, the newest first."""


SUITS = (
    Suit(DEATH, (TAIWAN, SHEETS), SolatiumTrainer(DEATH.model), "solatium"),
    Suit(INJURY, (TAIWAN, SHEETS), SolatiumTrainer(INJURY.model), "solatium"),
    Suit(ORDER, (TAIWAN, SHEETS), OrderTrainer()),
    Suit(LENDING, (MAINLAND,), MsjudgeTrainer(), "lending", batch_documents=500, training_documents=9_000),
)


def catalog() -> Catalog:
    return Catalog(suit.tables for suit in SUITS)


def extractors() -> tuple[Extractor, ...]:
    return tuple(dict.fromkeys(extractor for suit in SUITS for extractor in suit.extractors))


def of_model(name: str) -> Suit:
    models = {suit.tables.model: suit for suit in SUITS}
    if name not in models:
        raise UsageError(f"There is no model {name!r}. The models are {', '.join(models)}.")
    return models[name]
