"""The sum that a court will order paid for a road death or injury. Scoring needs NumPy and Arrow alone."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ljp_engine.order.model import Model


class Order(NamedTuple):
    """For a plaintiff, a case or a sheet, in TWD: the median, the mean and the 80% range. Only means add up."""

    predicted: int
    expected: int
    low: int
    high: int


def load(path: Path) -> Model:
    """The model stored in a registry folder."""
    from ljp_engine.order.model import read  # imports NumPy and Arrow

    return read(path)
