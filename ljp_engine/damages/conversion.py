"""scikit-learn's fitted trees as the plain arrays that are stored and scored."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ljp_engine.damages.arrays import Array
from ljp_engine.damages.trees import LEAF, Trees


def forest_trees(forest: Any, weight: float = 1) -> list[Trees]:
    """The trees of a random or extremely randomised forest; they add up to `weight` times its prediction."""
    return [
        Trees(
            np.where(tree.children_left < 0, LEAF, tree.feature),
            tree.threshold,
            tree.missing_go_to_left,
            tree.children_left,
            tree.children_right,
            tree.value[:, 0, 0] * weight / len(forest.estimators_),
            tree.weighted_n_node_samples,
        )
        for tree in (estimator.tree_ for estimator in forest.estimators_)
    ]


def boosted_trees(booster: Any, weight: float = 1) -> list[Trees]:
    """A histogram booster's trees, which start from the mean of its target.

    scikit-learn has no public way to them, so `fit_trees` checks them against the booster's own predictions.
    """
    return [
        Trees(
            np.where(nodes["is_leaf"], LEAF, nodes["feature_idx"]),
            nodes["num_threshold"],
            nodes["missing_go_to_left"],
            nodes["left"],
            nodes["right"],
            nodes["value"] * weight,
            nodes["count"],
        )
        for nodes in (predictor.nodes for (predictor,) in booster._predictors)
    ]


def join(trees: Sequence[Trees]) -> Trees:
    def column(name: str) -> Array:
        return np.concatenate([getattr(tree, name) for tree in trees])

    sizes = [len(tree.input) for tree in trees]
    roots = np.repeat(np.cumsum(sizes) - sizes, sizes)
    return Trees(
        column("input").astype(np.int16),
        _round_down(column("threshold")),
        column("missing_left").astype(bool),
        (column("left") + roots).astype(np.int32),
        (column("right") + roots).astype(np.int32),
        column("value").astype(np.float32),
        column("rows").astype(np.float32),
    )


def _round_down(thresholds: Array) -> Array:
    """To 32 bits, such that every 32-bit input still falls on the same side."""
    nearest = thresholds.astype(np.float32)
    return np.where(nearest > thresholds, np.nextafter(nearest, np.float32(-np.inf)), nearest)
