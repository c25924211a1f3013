"""Files that appear whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

UNFINISHED = ".unfinished"


@contextmanager
def whole_file(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Yield a path to write; once written it is flushed to disk and takes the place of `path`."""
    draft = path.with_name(f".{secrets.token_hex(8)}{UNFINISHED}")
    try:
        yield draft
        if mode is not None:
            draft.chmod(mode)
        _flush(draft)
        draft.replace(path)
        _flush(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def remove_unfinished(folder: Path) -> None:
    """Remove what a killed writer left. Only the one writer of `folder` may call this."""
    for draft in folder.glob(f".*{UNFINISHED}*"):
        draft.unlink()


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
