"""What makes two plaintiffs alike, as points in space.

A weight is the distance that one step makes, so its square is what a difference costs. Nothing that the court decided
is among them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, numbers
from warehouse.schema.prices import LAST_YEAR
from warehouse.schema.table import names
from warehouse.schema.taiwan import BODY_PARTS, FACTORS, INJURY_FACTORS, INJURY_GRADES, INJURY_SITES


@dataclass(frozen=True)
class Trait:
    columns: tuple[str, ...]
    place: Callable[[pa.Table], Array]
    """A row of coordinates for each dimension and a column for each plaintiff; NaN in the first where not stated."""
    unstated: int
    """The distance from a plaintiff who states it to a decided one who does not."""


def _steps(column: str, step: float, weight: int, largest: float) -> Trait:
    def place(rows: pa.Table) -> Array:
        return np.atleast_2d(np.clip(numbers(rows, column), 0, largest) * (weight / step))

    return Trait((column,), place, 2 * weight)


def _doublings(column: str, weight: int, smallest: float = 1) -> Trait:
    def place(rows: pa.Table) -> Array:
        return np.atleast_2d(weight * np.log2(1 + np.clip(numbers(rows, column) / smallest, 0, 1000)))

    return Trait((column,), place, weight * 3 // 2)


def _flags(**weights: int) -> Trait:
    """Judgments mention these only where they hold."""
    return Trait(tuple(weights), lambda rows: np.array([w * _holds(rows, name) for name, w in weights.items()]), 0)


def _holds(rows: pa.Table, column: str) -> Array:
    return np.asarray(rows[column].fill_null(False))


def _shares(rows: pa.Table, column: str, words: tuple[str, ...], weight: int) -> Array:
    """For a column of words: two lists with none in common are `weight` apart, however long they are."""
    encoded = rows[column].combine_chunks().dictionary_encode(null_encoding="encode")
    lists = [(each or "").split() for each in encoded.dictionary.to_pylist()]
    held = np.array([[word in each for each in lists] for word in words], np.float32).reshape(len(words), -1)
    points: Array = weight * held / np.sqrt(2 * np.maximum(held.sum(axis=0), 1))
    return points[:, np.asarray(encoded.indices)]


def _relation(rows: pa.Table) -> Array:
    points = _shares(rows, "relation", ("parent", "spouse", "child", "other"), 400)
    return np.where(np.asarray(rows["relation"].is_valid()), points, np.nan)


def _recency(rows: pa.Table) -> Array:
    """An open case is near the latest ones."""
    return np.atleast_2d(5 * np.clip(LAST_YEAR - np.nan_to_num(numbers(rows, "year"), nan=LAST_YEAR), -30, 30))


_PARTS = tuple(name.removeprefix("injured_") for name in names(BODY_PARTS))
_TELLING_KINDS = {
    **dict.fromkeys(("paralysis", "amputation", "sense_loss", "brain_injury"), 90),
    **dict.fromkeys(("fracture", "organ_injury", "nerve_injury", "burn", "dental_injury", "ligament_tear"), 60),
    **dict.fromkeys(("concussion", "dislocation", "laceration", "mental_injury"), 35),
}


def _injury(rows: pa.Table) -> Array:
    grade = np.zeros(rows.num_rows, np.float32)
    for kind, level in INJURY_GRADES.items():
        np.maximum(grade, level * _holds(rows, kind), out=grade)
    fractures = np.log2(1 + np.clip(np.nan_to_num(numbers(rows, "fractures")), 0, 15))
    return np.vstack(
        [
            np.where(np.asarray(rows["injuries"].is_valid()), 200 * (grade - 2), np.nan),
            _shares(rows, "worst_parts", _PARTS, 280),
            _shares(rows, "worst_sites", tuple(INJURY_SITES), 110),
            *(np.float32(weight) * _holds(rows, kind) for kind, weight in _TELLING_KINDS.items()),
            60 * fractures,
        ],
        dtype=np.float32,
    )


_RELATION = Trait(("relation",), _relation, 300)
_RECENCY = Trait(("year",), _recency, 0)
TRAITS = {
    FACTORS.name: (
        _RELATION,
        _steps("victim_age", 10, 50, 100),
        _steps("plaintiff_age", 10, 15, 100),
        _steps("marriage_years", 10, 15, 70),
        _doublings("plaintiffs", 40),
        _doublings("claimed_twd", 35, 100_000),
        _flags(drunk_driving=70, hit_and_run=40, victim_only_child=40, plaintiff_only_child=30, victim_poor_health=30),
        _RECENCY,
    ),
    INJURY_FACTORS.name: (
        Trait(("injuries", "fractures", "worst_parts", "worst_sites", *INJURY_GRADES), _injury, 500),
        _flags(relative_claim=700, lasting_disability=40, intensive_care=30, drunk_driving=25),
        _doublings("operations", 25),
        _doublings("hospital_days", 15),
        _doublings("off_work_months", 20),
        _doublings("lost_capacity_percent", 20),
        _doublings("medical_claimed_twd", 12, 5000),
        _steps("plaintiff_age", 10, 8, 100),
        _RECENCY,
    ),
}
"""By the name of the plaintiffs' table."""
