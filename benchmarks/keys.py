"""The answer keys, and the third of each that is set aside while rules and models are developed."""

import hashlib
import json
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"


def held_out(doc_id):
    return int(hashlib.sha256(doc_id.encode()).hexdigest(), 16) % 3 == 0


def read_key(name):
    """The lines of a key, such as `taiwan/death.key.jsonl`."""
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines() if line.strip()]
