"""The versions of the screen and the extractors are fingerprints of their source, so no change goes unnoticed."""

import hashlib
from pathlib import Path

from flows import suits
from warehouse.schema.records import Kind

_PACKAGES = Path(__file__).parents[2]


def screen_version() -> str:
    """The readers count too: a file must be read again once they read it better."""
    screens = ("jurisdiction.py", "*/screen.py", "*/docket.py", "mainland/speakers.py")
    return _fingerprint("warehouse/sources/*.py", *(f"extractors/{name}" for name in screens))


def extractor_versions() -> dict[Kind, str]:
    shared = ("extractors/*.py", "extractors/text/**/*.py")
    versions = {
        prefix: _fingerprint(*shared, f"extractors/{name}/**/*", f"warehouse/schema/{name}.py", *more)
        for prefix, name, *more in (("tw", "taiwan", "warehouse/schema/labels.py"), ("cn", "mainland"))
    }
    return {kind: versions[kind[:2]] for kind in (kind for extractor in suits.extractors() for kind in extractor.kinds)}


def _fingerprint(*patterns: str) -> str:
    digest = hashlib.sha256()
    for pattern in patterns:
        for path in sorted(_PACKAGES.glob(pattern)):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
