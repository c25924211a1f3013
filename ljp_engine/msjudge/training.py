"""From labelled cases to a calibrated model, ready for the registry."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from ljp_engine.msjudge import storage
from ljp_engine.msjudge.arrays import Floats
from ljp_engine.msjudge.batch import make_batch
from ljp_engine.msjudge.calibration import Blend, as_two_classes, outcome_weights
from ljp_engine.msjudge.cases import UNLABELLED, Case, as_classes, fact_labels, outcome_labels
from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.evaluation import evaluate, headline
from ljp_engine.msjudge.fitting import Fitter
from ljp_engine.msjudge.linear import Linear
from ljp_engine.msjudge.predictor import Predictor
from ljp_engine.msjudge.scope import Scope
from ljp_engine.msjudge.splits import Split
from ljp_engine.msjudge.torch_backend import choose_device
from ljp_engine.msjudge.trainable import Trainable
from ljp_engine.msjudge.vocabulary import Vocabulary
from ljp_engine.protocols import Progress
from ljp_engine.registry import Draft
from warehouse.schema.mainland import FACTS, OUTCOMES
from warehouse.schema.records import InputError

MIN_CASES = 100
MIN_HELD_OUT = 3
LINEAR_CASES = 20_000
"""The linear member learns from a sample of this size at most, which bounds its memory."""


@dataclass(frozen=True)
class Trained:
    predictor: Predictor
    split: Split
    validation_scores: list[float]

    def draft(self) -> Draft:
        """With its evaluation on the test cases."""
        seen = self.split.train + self.split.validation
        evaluation = evaluate(self.predictor, self.split.test, seen)
        return Draft(
            name="msjudge",
            save=partial(storage.write, self.predictor, Scope.of(seen)),
            case_ids=[case.case_id for case in seen],
            data_fingerprint=fingerprint(seen),
            evaluation=evaluation,
            family="ljp_engine.msjudge",
            summary=headline(evaluation),
            details={
                "config": asdict(self.predictor.network.config),
                "split": {part: len(cases) for part, cases in self.split._asdict().items()},
                "validation_scores": self.validation_scores,
            },
        )


def train(
    split: Split,
    config: Config,
    device: str = "cpu",
    checkpoints: Path | None = None,
    progress: Progress = lambda _: None,
) -> Trained:
    """The test cases play no part. A run on the same cases and settings resumes from the folder `checkpoints`."""
    split = Split(*([case for case in cases if case.labelled] for cases in split))
    _refuse_too_few(split)
    progress("Cases: " + ", ".join(f"{len(cases):,} {part}" for part, cases in split._asdict().items()))
    vocabulary = Vocabulary.of(split.train, config.min_word_cases)
    if len(vocabulary) < 2:
        raise InputError(f"No word occurs in {config.min_word_cases} cases, so there is no text to learn from.")
    weights = outcome_weights(outcome_labels(split.train), config.balance)

    torch.manual_seed(config.seed)
    network = Trainable(config, len(vocabulary), choose_device(device))
    run = fingerprint(split.train + split.validation, repr(config))[:16]
    checkpoint = checkpoints / f"{run}.safetensors" if checkpoints else None
    scores = Fitter(network, vocabulary, weights, checkpoint, progress).fit(split)

    progress("Calibrating")
    linear = _fit_linear(split.train, vocabulary, network)
    plain = Blend(np.ones(2 if linear else 1), np.zeros(len(OUTCOMES)))
    predictor = Predictor(
        vocabulary, network.weights(), linear, weights, plain, [None] * len(FACTS), network.backend.device
    )
    predictor = _calibrate(predictor, split)
    if linear:  # it needs no early stopping, so once its weight is known it may learn from the validation cases too
        predictor = replace(predictor, linear=_fit_linear(split.train + split.validation, vocabulary, network))
    if checkpoint:
        checkpoint.unlink()
    return Trained(predictor, split, scores)


def fingerprint(cases: Sequence[Case], salt: str = "") -> str:
    digest = hashlib.sha256(salt.encode())
    for case in cases:
        said = [(utterance.role, " ".join(utterance.words)) for utterance in case.utterances]
        digest.update(repr((replace(case, utterances=[]), said)).encode())
    return digest.hexdigest()


def _refuse_too_few(split: Split) -> None:
    counts = [sum(case.decided for case in cases) for cases in split]
    if sum(counts) < MIN_CASES or min(counts) < MIN_HELD_OUT:
        raise InputError(
            f"Training msjudge needs {MIN_CASES} cases with a known outcome, and there are {sum(counts)} "
            f"({counts[1]} fall to validation and {counts[2]} to test). Backfill more private-lending judgments."
        )
    outcomes = set(outcome_labels(split.train)) - {UNLABELLED}
    if len(outcomes) < 2:
        raise InputError(f"Every training claim has the outcome {OUTCOMES[outcomes.pop()]}: there is nothing to learn.")


def _fit_linear(cases: Sequence[Case], vocabulary: Vocabulary, network: Trainable) -> Linear | None:
    config = network.config
    if not config.linear:
        return None
    sample = [cases[index] for index in np.random.default_rng(config.seed).permutation(len(cases))[:LINEAR_CASES]]
    batch = make_batch(sample, vocabulary, network.feature_names)
    return Linear.fit(batch, len(vocabulary), outcome_labels(sample), fact_labels(sample))


def _calibrate(predictor: Predictor, split: Split) -> Predictor:
    """The facts first, since the claims are predicted from them."""
    cases = split.validation
    # On few cases the linear member is the better one, and the network learns next to nothing of the facts.
    for_facts, for_outcomes = ((0.0, 1.0), (0.2, 0.8)) if predictor.linear else ((1.0,), (1.0,))
    if predictor.network.config.fact_task:
        members = np.concatenate([each.fact_members for each in predictor.predict(cases)], axis=1)
        labels = as_classes(fact_labels(cases))
        learned = [_can_be_learned(labels) for labels in fact_labels(split.train).T]
        blends = [
            Blend.fit(as_two_classes(members[:, :, fact]), labels[:, fact], for_facts) if learned[fact] else None
            for fact in range(len(FACTS))
        ]
        predictor = replace(predictor, fact_blends=blends)
    members = np.concatenate([each.outcome_members for each in predictor.predict(cases)], axis=1)
    return replace(predictor, outcome_blend=Blend.fit(members, outcome_labels(cases), for_outcomes))


def _can_be_learned(labels: Floats) -> bool:
    """Not if the known labels all agree while many are missing: those may be just the ones that differ."""
    missing = np.isnan(labels)
    return len(set(labels[~missing])) == 2 or bool(missing.mean() < 0.05)
