"""The network's training loop: warm-up, early stopping, and checkpoints from which it resumes exactly."""

import json
import math
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from ljp_engine.msjudge.arrays import Floats
from ljp_engine.msjudge.batch import make_batch
from ljp_engine.msjudge.cases import UNLABELLED, Case, fact_labels, outcome_labels
from ljp_engine.msjudge.metrics import outcome_scores
from ljp_engine.msjudge.predictor import batches
from ljp_engine.msjudge.scorer import Scorer
from ljp_engine.msjudge.splits import Split
from ljp_engine.msjudge.trainable import Trainable
from ljp_engine.msjudge.vocabulary import Vocabulary, skip_gram
from ljp_engine.protocols import Progress
from warehouse.schema.records import InputError

REPORT_SECONDS = 60.0
"""Within an epoch, how often progress is reported and a checkpoint written."""
_CHECKPOINT_FORMAT = "1"
_MAX_GRADIENT = 5.0


@dataclass
class _State:
    step: int = 0
    scores: list[float] = field(default_factory=list)
    """Validation micro + macro F1 after each epoch."""

    @property
    def epochs_since_best(self) -> int:
        return len(self.scores) - 1 - int(np.argmax(self.scores)) if self.scores else 0


class Fitter:
    def __init__(
        self, network: Trainable, vocabulary: Vocabulary, weights: Floats, checkpoint: Path | None, progress: Progress
    ) -> None:
        self._network, self._config, self._vocabulary = network, network.config, vocabulary
        self._weights = network.backend.array(weights)
        self._checkpoint, self._progress = checkpoint, progress
        self._optimiser = torch.optim.Adam(network.layers.parameters(), fused=True)
        self._state = _State()
        self._best: dict[str, Tensor] = {}

    def fit(self, split: Split) -> list[float]:
        """Leaves the network at its best epoch, and returns every epoch's validation score."""
        config = self._config
        if self._checkpoint and self._checkpoint.exists():
            self._resume(self._checkpoint)
        else:
            self._progress(f"Training skip-gram vectors for {len(self._vocabulary):,} words")
            vectors = skip_gram(split.train, self._vocabulary, config, self._progress)
            self._network.word_vectors.copy_(torch.from_numpy(vectors))
            self._save()
        while len(self._state.scores) < config.epochs and self._state.epochs_since_best < config.patience:
            self._epoch(split.train)
            self._state.scores.append(self._validate(split.validation))
            if self._state.scores[-1] == max(self._state.scores):
                self._best = {name: tensor.clone() for name, tensor in self._network.layers.state_dict().items()}
            self._save()
            scores = self._state.scores
            self._progress(f"Epoch {len(scores)} of {config.epochs}: validation micro + macro F1 {scores[-1]:.3f}")
        self._network.layers.load_state_dict(self._best)
        return self._state.scores

    def _epoch(self, cases: Sequence[Case]) -> None:
        config, state, epoch = self._config, self._state, len(self._state.scores)
        steps = math.ceil(len(cases) / config.batch_size)
        order = np.random.default_rng([config.seed, epoch]).permutation(len(cases))
        reported = time.monotonic()
        for step in range(state.step - epoch * steps, steps):
            state.step += 1
            torch.manual_seed(config.seed * 1_000_003 + state.step)  # so that resuming needs no generator's state
            warmed = min(1.0, state.step / max(1.0, config.warm_up * config.epochs * steps))
            self._optimiser.param_groups[0]["lr"] = config.learning_rate * warmed
            loss = self.loss([cases[i] for i in order[step * config.batch_size : (step + 1) * config.batch_size]])
            self._optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(self._network.layers.parameters(), _MAX_GRADIENT)
            self._optimiser.step()
            if time.monotonic() - reported >= REPORT_SECONDS:
                self._save()
                self._progress(f"Epoch {epoch + 1}: batch {step + 1:,} of {steps:,}, loss {loss.item():.3f}")
                reported = time.monotonic()

    def loss(self, cases: Sequence[Case]) -> Tensor:
        """Claim cross-entropy plus fact binary cross-entropy, each over the labels that exist."""
        network, backend = self._network, self._network.backend
        batch = make_batch(cases, self._vocabulary, network.feature_names)
        outcomes, facts = backend.array(outcome_labels(cases)), backend.array(fact_labels(cases))
        known = ~facts.isnan()

        context = network.encode(batch)
        fact_logits = network.fact_logits(context, batch)
        given_truth = known & (torch.rand(len(cases), 1, device=backend.device) < self._config.true_fact_share)
        logits, _ = network.outcome_logits(context, batch, torch.where(given_truth, facts > 0.5, fact_logits > 0))
        total = functional.cross_entropy(logits, outcomes, self._weights, ignore_index=UNLABELLED, reduction="sum")
        loss: Tensor = total / (outcomes != UNLABELLED).sum().clamp(min=1)
        if self._config.fact_task:
            fact_loss = functional.binary_cross_entropy_with_logits(fact_logits[known], facts[known], reduction="sum")
            loss += fact_loss / known.sum().clamp(min=1)
        return loss

    def _validate(self, cases: Sequence[Case]) -> float:
        backend = self._network.backend
        scorer, chosen = Scorer(self._network.weights(), backend), []
        for part in batches(cases, backend.device):
            batch = make_batch(cases[part], self._vocabulary, self._network.feature_names)
            context = scorer.encode(batch)
            chosen.append(scorer.outcome_logits(context, batch, scorer.fact_logits(context, batch) > 0)[0].argmax(1))
        scores = outcome_scores(outcome_labels(cases), backend.numpy(torch.cat(chosen)))
        return round(float(scores["micro_f1"] + scores["macro_f1"]), 4)

    def _save(self) -> None:
        if self._checkpoint is None:
            return
        groups = {
            "network": self._network.layers.state_dict(),
            "best": self._best,
            **self._optimiser.state_dict()["state"],
        }
        tensors = {f"{group}/{name}": each for group, named in groups.items() for name, each in named.items()}
        self._checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = self._checkpoint.with_suffix(".partial")
        # Copies, since cuDNN keeps an LSTM's weights in one block, which safetensors refuses.
        copies = {name: tensor.to("cpu", copy=True) for name, tensor in tensors.items()}
        save_file(copies, partial, {"format": _CHECKPOINT_FORMAT, "state": json.dumps(asdict(self._state))})
        partial.replace(self._checkpoint)

    def _resume(self, path: Path) -> None:
        groups: dict[str, dict[str, Tensor]] = {"best": {}}
        try:
            with safe_open(path, "pt") as file:
                metadata = file.metadata() or {}
                for key in file.keys():  # noqa: SIM118 (not a dict)
                    group, _, name = key.partition("/")
                    groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
        except SafetensorError as error:
            raise InputError(f"The checkpoint {path} is damaged ({error}). Delete it to start afresh.") from error
        if metadata.get("format") != _CHECKPOINT_FORMAT:
            raise InputError(f"The checkpoint {path} is from another release. Delete it to start afresh.")
        self._state = _State(**json.loads(metadata["state"]))
        self._network.layers.load_state_dict(groups.pop("network"))
        self._best = groups.pop("best")
        moments = {int(parameter): named for parameter, named in groups.items()}
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": moments})
        self._progress(f"Resuming from a checkpoint after {self._state.step:,} batches")
