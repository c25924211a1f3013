"""Solatium for a death or an injury. Scoring needs NumPy and Arrow alone; only training imports scikit-learn."""

from ljp_engine.damages.model import Model, load
from ljp_engine.damages.totals import Total, total_of

__all__ = ["Model", "Total", "load", "total_of"]
