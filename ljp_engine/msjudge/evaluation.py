"""A model's scores on cases that it never saw, beside the baselines' on the same cases."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ljp_engine.msjudge.arrays import Floats, Ints, softmax
from ljp_engine.msjudge.baselines import cross_validated_tf_idf, tf_idf
from ljp_engine.msjudge.cases import UNLABELLED, Case, case_of_claim, fact_labels, outcome_labels
from ljp_engine.msjudge.metrics import Scores, fact_scores, outcome_scores, probability_scores
from ljp_engine.msjudge.model import Model
from ljp_engine.msjudge.predictor import Predictor
from ljp_engine.protocols import Tables
from warehouse.schema.mainland import FACTS, OUTCOMES

SUPPORT = OUTCOMES.index("support")
_FEWEST_BASELINE_CASES = 50


class Answers(NamedTuple):
    """The predictions for many batches, end to end."""

    outcomes: dict[str, Ints]
    """By method: the model, and each member alone if it is an ensemble."""
    probabilities: Floats
    facts: Floats


def answer(predictor: Predictor, cases: Sequence[Case], corrections: Floats | None = None) -> Answers:
    parts = [(p.outcome_members, p.probabilities, p.fact_probabilities) for p in predictor.predict(cases, corrections)]
    members, probabilities, facts = (np.concatenate(each, axis=-2) for each in zip(*parts, strict=True))
    outcomes = {"msjudge": predictor.decide(probabilities)}
    if predictor.linear:
        for name, logits in zip(("network_alone", "linear_alone"), members, strict=True):
            outcomes[name] = predictor.decide(softmax(logits))
    return Answers(outcomes, probabilities, facts)


def evaluate(predictor: Predictor, test: Sequence[Case], trained_on: Sequence[Case]) -> Scores:
    """TF-IDF learns from `trained_on`. If those are too few it is cross-validated on `test`, or else left out."""
    labels, true_facts = outcome_labels(test), fact_labels(test)
    answers = answer(predictor, test)
    outcomes = {**answers.outcomes, "always_support": np.full_like(labels, SUPPORT)}
    facts: dict[str, Floats | Ints] = {"msjudge": answers.facts}
    baseline = None
    if _decided(trained_on) >= _FEWEST_BASELINE_CASES:
        baseline = f"trained on {len(trained_on):,} of the model's own cases"
        outcomes["tf_idf"], facts["tf_idf"] = tf_idf(trained_on, test)
    elif _decided(test) >= _FEWEST_BASELINE_CASES:
        baseline = "cross-validated on the cases evaluated"
        outcomes["tf_idf"], facts["tf_idf"] = cross_validated_tf_idf(test)

    claims = {method: outcome_scores(labels, chosen) for method, chosen in outcomes.items()}
    claims["msjudge"] |= probability_scores(labels, answers.probabilities)
    return {
        "cases": len(test),
        "labelled_claims": int((labels != UNLABELLED).sum()),
        "input_kinds": dict(Counter(sorted(case.input_kind for case in test))),
        "tf_idf": baseline,
        "claims": claims,
        "macro_f1_interval": macro_f1_interval(labels, outcomes["msjudge"], case_of_claim(test)),
        "facts": {
            fact: {
                "labelled": int((~np.isnan(truth)).sum()),
                "true": int(np.nansum(truth)),
                **{method: fact_scores(truth, found[:, index]) for method, found in facts.items()},
            }
            for index, (fact, truth) in enumerate(zip(FACTS, true_facts.T, strict=True))
            if predictor.fact_blends[index] and not np.isnan(truth).all()
        },
    }


def evaluate_stored(model: Model, tables: Tables) -> Scores:
    """On the decided cases that it never saw. If there are none, the evaluation that was stored with it."""
    cases = [case for case in model.read_decided(tables) if case.labelled]
    seen, unseen = seen_and_unseen(model, cases)
    at_home = _decided(unseen) > 0
    return {
        "model_version": model.info.model_version,
        "measured_on": "this home's cases that the model never saw" if at_home else "the test cases of its training",
        **(evaluate(model.predictor, unseen, seen) if at_home else model.info.card["evaluation"]),
    }


def forecast_scores(forecasts: pa.Table) -> Scores:
    """From a row for each claim that was predicted while open: its prediction, and `actual` once it is decided."""
    rows = [row for row in forecasts.to_pylist() if row["actual"]]
    scores = None
    if rows:
        labels, chosen = (np.array([OUTCOMES.index(row[column]) for row in rows]) for column in ("actual", "outcome"))
        probabilities = np.array([[row[f"p_{outcome}"] for outcome in OUTCOMES] for row in rows])
        scores = {
            "msjudge": outcome_scores(labels, chosen) | probability_scores(labels, probabilities),
            "always_support": outcome_scores(labels, np.full_like(labels, SUPPORT)),
        }
    return {"claims": len(forecasts), "decided": len(rows), "scores": scores}


def macro_f1_interval(labels: Ints, chosen: Ints, case_of: Ints) -> list[float]:
    """The middle 90% of macro F1 when the cases are drawn again with replacement."""
    known = labels != UNLABELLED
    confusions = np.zeros((case_of.max() + 1, len(OUTCOMES), len(OUTCOMES)))
    np.add.at(confusions, (case_of[known], labels[known], chosen[known]), 1)
    random = np.random.default_rng(0)
    draws = np.array([random.choice(confusions, len(confusions)).sum(axis=0) for _ in range(500)])
    f1 = 2 * draws.diagonal(axis1=1, axis2=2) / np.maximum(1, draws.sum(axis=1) + draws.sum(axis=2))
    return [round(float(bound), 4) for bound in np.quantile(f1.mean(axis=1), [0.05, 0.95])]


def headline(evaluation: Scores) -> str:
    macro = {method: scores["macro_f1"] for method, scores in evaluation["claims"].items()}
    baseline = "tf_idf" if "tf_idf" in macro else "always_support"
    name = {"tf_idf": "TF-IDF", "always_support": "always-support"}[baseline]
    return f"macro F1 {macro['msjudge']:.2f} ({name} {macro[baseline]:.2f}) on {evaluation['cases']:,} test cases"


def seen_and_unseen(model: Model, cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    seen = model.info.trained_on(case.case_id for case in cases)
    return list(compress(cases, seen)), list(compress(cases, (not was for was in seen)))


def _decided(cases: Sequence[Case]) -> int:
    return sum(case.decided for case in cases)
