"""MSJudge (Ma et al., SIGIR 2021): the outcome of each claim of a private-lending case, from its debate."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ljp_engine.msjudge.model import Model


def load(path: Path, device: str = "cpu") -> Model:
    """The model stored in a registry folder. `device` is cpu, cuda, or auto for CUDA where there is one."""
    from ljp_engine.msjudge.storage import read  # quick commands import this package

    return read(path, device)
