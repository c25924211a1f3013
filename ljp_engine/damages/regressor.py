"""A fitted regression of the award: a straight line for each input, plus trees."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.encoding import Input, encode, factors_of
from ljp_engine.damages.trees import Trees


@dataclass(frozen=True)
class Lines:
    """One entry for each input. The effects average 0 over the training rows, so they are their own SHAP values."""

    slope: Array
    centre: Array
    lowest: Array
    highest: Array
    """Lines are flat beyond the values seen in training."""
    if_missing: Array

    def effects(self, matrix: Array) -> Array:
        stated = (np.clip(matrix, self.lowest, self.highest) - self.centre) * self.slope
        return np.where(np.isnan(matrix), self.if_missing, stated)


@dataclass(frozen=True)
class Regressor:
    inputs: tuple[Input, ...]
    scale: Literal["log", "twd"]
    """The scale on which the intercept, the lines and the trees add up."""
    intercept: float
    lines: Lines
    trees: Trees

    def predict(self, factors: pa.Table) -> Array:
        """In TWD, before any cap at the claim."""
        matrix = encode(factors, self.inputs)
        total: Array = self.intercept + self.lines.effects(matrix).sum(axis=1) + self.trees.predict(matrix)
        return np.exp(total) if self.scale == "log" else total

    @property
    def baseline(self) -> float:
        """The prediction for the average plaintiff in training."""
        total = self.intercept + self.trees.mean
        return float(np.exp(total)) if self.scale == "log" else total

    def shap(self, factors: pa.Table) -> Array:
        """For each input, on the model's own scale."""
        matrix = encode(factors, self.inputs)
        values: Array = self.lines.effects(matrix) + self.trees.shap(matrix)
        return values

    def contributions(self, factors: pa.Table) -> Array:
        """TWD for each of `factors_of(inputs)`, leading from the baseline to the prediction."""
        by_input = self.shap(factors)
        owners = np.array([item.factor for item in self.inputs])
        parts = np.stack([by_input[:, owners == name].sum(axis=1) for name in factors_of(self.inputs)], axis=1)
        if self.scale == "twd":
            return parts
        # One positive rate for the whole row turns logarithms into TWD, and keeps the parts' signs and proportions.
        total = parts.sum(axis=1, keepdims=True)
        rate = self.baseline * np.divide(np.expm1(total), total, out=np.ones_like(total), where=total != 0)
        in_twd: Array = parts * rate
        return in_twd
