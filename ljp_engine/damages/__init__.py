"""Solatium for a death or an injury. Scoring needs NumPy and Arrow alone; only training imports scikit-learn."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ljp_engine.damages.model import Model


class Total(NamedTuple):
    """A predicted sum and its 80% range, in TWD."""

    predicted: int
    low: int
    high: int


def load(path: Path) -> Model:
    """The model stored in a registry folder."""
    from ljp_engine.damages.model import read  # imports NumPy and Arrow

    return read(path)
