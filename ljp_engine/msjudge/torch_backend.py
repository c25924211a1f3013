"""The backend for training, for CUDA, and for scoring many cases with a wide network."""

from types import ModuleType
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ljp_engine.msjudge.arrays import Array, Ints
from ljp_engine.msjudge.sequences import starts
from warehouse.schema.records import InputError


def choose_device(name: str) -> str:
    """cpu or cuda"""
    if name not in ("auto", "cpu", "cuda"):
        raise InputError(f"There is no device {name!r}. The devices are auto, cpu and cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA device. Use the device cpu, or install a CUDA build of PyTorch.")
    return "cuda" if name != "cpu" and torch.cuda.is_available() else "cpu"


class TorchBackend:
    """A `Backend` in single precision."""

    xp: ModuleType = torch

    def __init__(self, device: str) -> None:
        self.device = device

    def array(self, values: NDArray[Any]) -> Tensor:
        return torch.as_tensor(values, dtype=torch.float32 if values.dtype.kind == "f" else None, device=self.device)

    def numpy(self, values: Tensor) -> NDArray[Any]:
        return np.asarray(values.cpu())

    def take(self, rows: Tensor, index: Array, out: Tensor | None = None) -> Tensor:
        return torch.index_select(rows, 0, torch.as_tensor(index, device=self.device), out=out)

    def product(self, rows: Tensor, matrix: Tensor) -> Tensor:
        return rows @ matrix

    def add_product(self, total: Tensor, rows: Tensor, matrix: Tensor) -> None:
        total.baddbmm_(rows, matrix)

    def sigmoid(self, values: Tensor) -> Tensor:
        return values.sigmoid_()

    def softmax(self, values: Tensor) -> Tensor:
        return values.softmax(-1)

    def pool(self, rows: Tensor, scores: Tensor, lengths: Ints) -> tuple[Tensor, Tensor]:
        first, counts = self.array(starts(lengths)), self.array(lengths)
        highest = torch.segment_reduce(scores.detach(), "max", lengths=counts)
        weights = (scores - highest.repeat_interleave(counts)).exp()
        weights = weights / torch.segment_reduce(weights, "sum", lengths=counts).repeat_interleave(counts)
        every = torch.arange(len(rows), device=self.device)
        return functional.embedding_bag(every, rows, first, mode="sum", per_sample_weights=weights), weights
