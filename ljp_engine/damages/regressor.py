"""A fitted regression of the award: a straight line for each input, plus trees."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import Array, price_levels
from ljp_engine.damages.encoding import Input, encode, factors_of
from ljp_engine.damages.trees import LEAF, Trees


@dataclass(frozen=True)
class LinearTerms:
    """One entry for each input. The effects average 0 over the training rows, so they are their own SHAP values."""

    slope: Array
    centre: Array
    lowest: Array
    highest: Array
    """The lines are flat beyond the values seen in training."""

    def effects(self, matrix: Array) -> Array:
        effects: Array = np.clip(matrix, self.lowest, self.highest)
        effects -= self.centre
        effects *= self.slope
        effects[np.isnan(matrix)] = 0
        return effects


@dataclass(frozen=True)
class Regressor:
    """The award is (intercept + lines + trees) ** power, and at least `least_twd`."""

    inputs: tuple[Input, ...]
    power: int
    least_twd: float
    intercept: float
    lines: LinearTerms
    trees: Trees
    in_todays_prices: bool = False
    """Then a prediction is taken back to the prices of its row's year."""

    @classmethod
    def constant(cls, value: float) -> "Regressor":
        unused = np.zeros(1, np.int32)
        leaf = Trees(np.array([LEAF]), unused, unused, unused, unused, np.zeros(1), np.ones(1))
        return cls((), 1, 0.0, value, LinearTerms(*np.zeros((4, 0))), leaf)

    def predict(self, factors: pa.Table) -> Array:
        """In TWD, before any cap at the claim."""
        matrix = encode(factors, self.inputs)
        return self._in_twd(self.lines.effects(matrix).sum(axis=1) + self.trees.predict(matrix)) * self._prices(factors)

    def times(self, factor: float) -> "Regressor":
        root = factor ** (1 / self.power)
        lines, trees = replace(self.lines, slope=self.lines.slope * root), self.trees
        return replace(
            self,
            intercept=self.intercept * root,
            lines=lines,
            trees=replace(trees, value=trees.value * np.float32(root)),
        )

    @property
    def baseline(self) -> float:
        """The prediction for the average plaintiff in training."""
        return float(self._in_twd(self.trees.mean))

    def shap(self, factors: pa.Table) -> Array:
        """For each input, before the power is taken."""
        matrix = encode(factors, self.inputs)
        values: Array = self.lines.effects(matrix) + self.trees.shap(matrix)
        return values

    def contributions(self, factors: pa.Table) -> Array:
        """TWD for each of `factors_of(inputs)`, leading from the baseline to the prediction."""
        by_input = self.shap(factors)
        factor_of_input = np.array([item.factor for item in self.inputs])
        parts = np.stack([by_input[:, factor_of_input == name].sum(axis=1) for name in factors_of(self.inputs)], axis=1)
        # One rate for the whole row turns the parts into TWD, and keeps their signs and proportions.
        step = parts.sum(axis=1, keepdims=True)
        step[np.abs(step) < 1e-6] = 1e-6
        predicted = self._in_twd(self.trees.mean + step)
        in_twd: Array = parts * (predicted - self.baseline) / step
        if self.in_todays_prices:
            in_twd[:, factors_of(self.inputs).index("year")] += predicted[:, 0] * (self._prices(factors) - 1)
        return in_twd

    def _prices(self, factors: pa.Table) -> Array | float:
        return price_levels(factors) if self.in_todays_prices else 1.0

    def _in_twd(self, lines_and_trees: Array | float) -> Array:
        twd: Array = np.maximum((self.intercept + lines_and_trees) ** self.power, self.least_twd)
        return twd
