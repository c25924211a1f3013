"""What training makes and a model's folder stores."""

from dataclasses import dataclass

from ljp_engine.damages.ranges import Ranges
from ljp_engine.damages.regressor import Regressor
from ljp_engine.damages.scope import Scope
from ljp_engine.order.outcomes import Calibration, Spreads


@dataclass(frozen=True)
class Uncertainty:
    spreads: Spreads
    calibration: Calibration
    heads: dict[str, Ranges]
    """By part, for those that enough plaintiffs claim."""
    correlation: float
    """Between the outcomes of two plaintiffs in one case."""
    shared_error: float
    """The relative error of the model's level, which no number of cases averages away."""


@dataclass(frozen=True)
class Parts:
    regressors: dict[str, Regressor]
    uncertainty: Uncertainty
    scope: Scope
    importance: dict[str, list[float]]
    """By factor: the mean and the standard deviation."""
