"""A faster start for our own processes. Python users' processes are left as they are."""

import sys


class _NoTorchForSpacy:
    """spaCy imports PyTorch if it can, which takes 1.5 s and 200 MB, and its matchers never use it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "torch" and "thinc.compat" in sys.modules and not hasattr(sys.modules["thinc.compat"], "has_torch"):
            raise ImportError("kept from spaCy")


def keep_torch_from_spacy() -> None:
    sys.meta_path.insert(0, _NoTorchForSpacy())
