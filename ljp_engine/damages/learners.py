"""The ways to fit a regressor: the blend that we ship, and the paper's forest."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from ljp_engine.damages.arrays import awards
from ljp_engine.damages.blend import fit_blend
from ljp_engine.damages.conversion import forest_trees, join
from ljp_engine.damages.encoding import Input, encode
from ljp_engine.damages.factor_sets import FactorSet
from ljp_engine.damages.paper.pipelines import BEST_FOREST, pipeline
from ljp_engine.damages.regressor import LinearTerms, Regressor

Learner = Callable[[FactorSet, pa.Table, Sequence[str]], Regressor]
"""Takes the training rows, and the factors that it must not read."""


def fit_paper_forest(factor_set: FactorSet, rows: pa.Table, hidden: Sequence[str]) -> Regressor:
    names = [name for name in factor_set.forest_factors if name not in hidden]
    matrix = encode(rows, [Input(name, "number") for name in names])
    fitted = pipeline("RF", names, **BEST_FOREST).fit(matrix, awards(rows))
    fills = fitted[:-1].transform(np.full((1, len(names)), np.nan, np.float32))[0]
    inputs = tuple(Input(name, "number", fill=float(fill)) for name, fill in zip(names, fills, strict=True))
    return Regressor(inputs, 1, 0.0, 0.0, LinearTerms(*np.zeros((4, len(names)))), join(forest_trees(fitted[-1])))


LEARNERS: dict[str, Learner] = {"blend": fit_blend, "paper-forest": fit_paper_forest}
