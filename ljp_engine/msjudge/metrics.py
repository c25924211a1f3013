"""The paper's two scores, and what a user needs beside them."""

from statistics import fmean
from typing import Any

import numpy as np

from ljp_engine.metrics import accuracy, f1_by_class
from ljp_engine.msjudge.arrays import Floats, Ints
from ljp_engine.msjudge.cases import UNLABELLED
from warehouse.schema.mainland import OUTCOMES

Scores = dict[str, Any]

_BINS = 10


def outcome_scores(labels: Ints, chosen: Ints) -> Scores:
    """Macro F1 is over all three outcomes. With one answer a claim, micro F1 is accuracy."""
    known = labels != UNLABELLED
    each = f1_by_class(labels[known], chosen[known], range(len(OUTCOMES)))
    return _rounded(
        micro_f1=accuracy(labels[known], chosen[known]),
        macro_f1=fmean(each),
        **{f"f1_{outcome}": score for outcome, score in zip(OUTCOMES, each, strict=True)},
    )


def macro_f1(labels: Ints, chosen: Ints) -> float:
    """Unrounded, and of labelled claims only."""
    return fmean(f1_by_class(labels, chosen, range(len(OUTCOMES))))


def probability_scores(labels: Ints, probabilities: Floats) -> Scores:
    """The calibration error is the mean gap between a stated probability and how often it came true, in ten bins."""
    probabilities, labels = probabilities[labels != UNLABELLED], labels[labels != UNLABELLED]
    happened = np.eye(len(OUTCOMES), dtype=bool)[labels]
    bins = np.minimum(probabilities * _BINS, _BINS - 1).astype(int)
    gaps = np.bincount(bins.ravel(), weights=(probabilities - happened).ravel())
    return _rounded(
        log_loss=-np.log(probabilities[happened].clip(1e-9)).mean(),
        calibration_error=np.abs(gaps).sum() / probabilities.size,
    )


def fact_scores(labels: Floats, found: Floats | Ints) -> Scores:
    """Over true and false alike, as in the paper; `f1` is that of true alone."""
    known = ~np.isnan(labels)
    truth, answer = labels[known] > 0.5, found[known] > 0.5
    each = f1_by_class(truth, answer, (False, True))
    return _rounded(micro_f1=accuracy(truth, answer), macro_f1=fmean(each), f1=each[1])


def _rounded(**scores: float) -> Scores:
    return {name: round(float(score), 4) for name, score in scores.items()}
