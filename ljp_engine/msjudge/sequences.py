"""Row numbers of sequences that lie end to end beside their lengths."""

import numpy as np

from ljp_engine.msjudge.arrays import Bools, Ints


def starts(lengths: Ints) -> Ints:
    """Each sequence's first row."""
    first: Ints = lengths.cumsum() - lengths
    return first


def owners(lengths: Ints) -> Ints:
    """For each row, the sequence that it is in."""
    return np.arange(len(lengths)).repeat(lengths)


def ranges(first: Ints, lengths: Ints) -> Ints:
    """The rows of sequences that begin at `first`, end to end."""
    shift = (first - starts(lengths)).repeat(lengths)
    return shift + np.arange(len(shift))


def padded(lengths: Ints) -> tuple[Ints, Bools]:
    """[sequences, longest] row numbers, and which of them are real. Row 0 stands in for the others."""
    places = np.arange(lengths.max())
    real = places < lengths[:, None]
    return (starts(lengths)[:, None] + places) * real, real
