"""Whether a watched figure has fallen suddenly: the documents decided last against those before them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

RECENT_DOCUMENTS = 50
EARLIER_DOCUMENTS = 500
FEWEST_DOCUMENTS = 20
SMALLEST_FALL = 0.25
"""Of the earlier figure."""
STANDARD_ERRORS = 4
"""Some 150 figures are watched every night, so an ordinary threshold would give false alarms."""


class Fall(NamedTuple):
    earlier: float
    recent: float
    recent_documents: int


def sudden_fall(scores: Sequence[float]) -> Fall | None:
    """A two-sample z-test on a score for each document, the newest first. None unless the fall is large and sure."""
    cut = min(RECENT_DOCUMENTS, len(scores) // 2)
    if cut < FEWEST_DOCUMENTS:
        return None
    recent, earlier, overall = (sum(part) / len(part) for part in (scores[:cut], scores[cut:], scores))
    variance = sum((score - overall) ** 2 for score in scores) / len(scores)
    error = math.sqrt(variance * (1 / cut + 1 / (len(scores) - cut)))
    fell = earlier - recent > max(SMALLEST_FALL * earlier, STANDARD_ERRORS * error)
    return Fall(earlier, recent, cut) if fell else None
