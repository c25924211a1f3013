"""Tensors of sequences that lie end to end beside their lengths."""

from typing import NamedTuple

import torch
from torch import Tensor


class Padded(NamedTuple):
    rows: Tensor
    """[sequences, longest, width]"""
    mask: Tensor
    """True for the real rows."""


def starts(lengths: Tensor) -> Tensor:
    """Each sequence's first row."""
    return lengths.cumsum(0) - lengths


def sequence_of_row(lengths: Tensor) -> Tensor:
    return torch.repeat_interleave(lengths)


def ranges(first: Tensor, lengths: Tensor) -> Tensor:
    """The row numbers of sequences that begin at `first`, end to end."""
    shift = (first - starts(lengths)).repeat_interleave(lengths)
    return shift + torch.arange(len(shift), device=shift.device)


def pad(rows: Tensor, lengths: Tensor) -> Padded:
    mask = torch.arange(int(lengths.max()), device=rows.device) < lengths[:, None]
    padded = rows.new_zeros(*mask.shape, rows.shape[1])
    padded[mask] = rows
    return Padded(padded, mask)
