"""Files that appear whole or not at all."""

import os
import secrets
import sys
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
        _flush(draft, os.O_RDWR)
        draft.replace(path)
        if sys.platform != "win32":  # which cannot open a folder
            _flush(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def remove_unfinished(folder: Path) -> None:
    """Remove what a killed writer left. Only the one writer of `folder` may call this."""
    for draft in folder.glob(f".*{UNFINISHED}*"):
        draft.unlink()


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
