"""The sum that a court will order paid for a road death or injury. Scoring needs NumPy and Arrow alone."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ljp_engine.order.model import Model

SOLATIUM_MODELS = ("damages", "injury")
LARGEST_PRAYER_TWD = 50_000_000
"""Larger prayers count in neither training nor accuracy."""


class Order(NamedTuple):
    """For a plaintiff, a case or a sheet, in TWD: the median, the mean and the 80% range. Only means add up."""

    predicted: int
    expected: int
    low: int
    high: int


def load(path: Path, solatium_folders: Sequence[Path] = ()) -> Model:
    """The model stored in a registry folder, with those of SOLATIUM_MODELS that it asks: by default the starters."""
    from ljp_engine.order.model import read  # imports NumPy and Arrow

    return read(path, solatium_folders)
