"""Where the points of the report's scatter plot go."""

import math
from typing import Any

from warehouse.schema.table import Row

_SIDE = 300


def log_plot(points: list[Row]) -> dict[str, Any]:
    """Positions on two equal logarithmic axes, since awards run from thousands to millions."""
    sums = [point[name] for point in points for name in ("awarded_twd", "predicted_twd")]
    least, span = min(sums) / 1.2, math.log(1.44 * max(sums) / min(sums))

    def position(amount: float) -> float:
        return round(_SIDE * math.log(amount / least) / span, 1)

    steps = (1, 2, 5) if span < math.log(200) else (1,)
    ticks = [step * 10**power for power in range(11) for step in steps if 0 <= position(step * 10**power) <= _SIDE]
    return {
        "ticks": [(position(tick), tick) for tick in ticks],
        "points": [(position(p["awarded_twd"]), position(p["predicted_twd"]), p["in_training"]) for p in points],
    }
