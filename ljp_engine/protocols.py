"""What the engine asks of every model, and of whatever trains one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from ljp_engine.registry import Draft, ModelInfo
from ljp_engine.trial import Trial

if TYPE_CHECKING:
    import pyarrow as pa

Tables = Mapping[str, "pa.Table"]
"""Rows by the name of their table."""
Progress = Callable[[str], None]


class Model(Protocol):
    def score_tables(self, tables: Tables) -> Tables:
        """From a suit's inputs to its outputs.

        `tables` may also hold `corrections`: those in force for the outputs, oldest first.
        """


@runtime_checkable
class RanksFactors(Protocol):
    """The model of a suit that has a table of importance."""

    def importance(self) -> pa.Table: ...


@runtime_checkable
class FindsComparables(Protocol):
    """The model of a suit that has a table of comparables. Both arguments are rows of the suit's items."""

    def comparables(self, queries: pa.Table, pool: pa.Table) -> pa.Table: ...

    def least_distances(self, queries: pa.Table, pool: pa.Table) -> pa.Table:
        """Each query's key, and a `distance` that no comparable from `pool` can beat."""


class Candidate(NamedTuple):
    draft: Draft
    trial: Trial | None
    """None where there was no model to try it against."""


class Trainer(Hashable, Protocol):
    """A small value that is sent to workers. Its methods import what is heavy."""

    def load(self, folder: Path) -> Model: ...

    def train(self, tables: Tables, in_use: ModelInfo | None, progress: Progress) -> Candidate:
        """Train on the decided cases among a suit's inputs, and try the result on those that are new to `in_use`."""
