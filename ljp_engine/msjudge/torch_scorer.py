"""Scores many cases at once with PyTorch, on a CPU or CUDA."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ljp_engine.msjudge.batch import Arrays, Batch
from ljp_engine.msjudge.cases import Floats
from ljp_engine.msjudge.encoders import Context
from ljp_engine.msjudge.fast import FastEncoder
from ljp_engine.msjudge.network import Network
from ljp_engine.msjudge.scorer import Attention, Reading, Weights

# Double precision costs a narrow network little, and keeps the batch out of every published digit.
_DOUBLE_UP_TO_HIDDEN = 32


class TorchScorer:
    def __init__(self, weights: Weights, device: str) -> None:
        network = Network(weights.config, len(weights.arrays["encoder.word_vectors"]), weights.feature_names)
        network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()})
        precision = torch.float64 if weights.config.hidden <= _DOUBLE_UP_TO_HIDDEN else torch.float32
        self.network = network.to(device, precision).eval()
        self.encode: Callable[[Batch[Tensor]], Context] = FastEncoder(network.encoder)

    @torch.inference_mode()
    def __call__(self, batch: Arrays) -> Reading:
        device = self.network.device
        tensors = batch.to(device)
        context = self.encode(tensors)

        @torch.inference_mode()
        def outcomes(facts: NDArray[np.bool_]) -> tuple[Floats, Attention[Floats]]:
            logits, attention = self.network.outcome_logits(context, tensors, torch.from_numpy(facts).to(device))
            return _floats(logits), Attention(*(None if each is None else _floats(each) for each in attention))

        fact_logits = self.network.fact_logits(context, tensors)
        return Reading(
            _floats(fact_logits), _floats(context.word_weights), _floats(context.claim_word_weights), outcomes
        )


def _floats(tensor: Tensor) -> Floats:
    return np.asarray(tensor.cpu().numpy(), np.float64)
