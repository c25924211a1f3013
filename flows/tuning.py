"""What makes our own processes faster. Python users' processes are left as they are."""

import gc
import os
import sys
from types import ModuleType, SimpleNamespace
from typing import cast


class _NoTorchForSpacy:
    """spaCy imports PyTorch if it can, which takes 1.5 s and 200 MB, and its matchers never use it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "torch" and "thinc.compat" in sys.modules and not hasattr(sys.modules["thinc.compat"], "has_torch"):
            raise ImportError("kept from spaCy")


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ImportError("kept from Arrow")


def keep_pandas_from_arrow() -> None:
    """Arrow looks for pandas once, and imports it if it can: 0.4 s and 40 MB. Does nothing before `tune_process`."""
    if "pandas" not in sys.modules and any(isinstance(finder, _NoTorchForSpacy) for finder in sys.meta_path):
        import pyarrow as pa

        sys.meta_path.insert(0, refuser := _NoPandas())
        try:
            pa.array([])
        finally:
            sys.meta_path.remove(refuser)


def tune_process() -> None:
    gc.set_threshold(50_000)  # imports and batches make many objects and hardly any cycles
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own pool keeps 50 MB that it has freed
    sys.meta_path.insert(0, _NoTorchForSpacy())
    # spaCy imports its whole command line, a quarter of a second, for `spacy.info` alone.
    sys.modules.setdefault("spacy.cli.info", cast(ModuleType, SimpleNamespace(info=None)))
