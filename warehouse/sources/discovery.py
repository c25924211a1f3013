"""Which files there are to read."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

_LITTER_FOLDERS = frozenset(
    {"__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir", ".git", ".Trashes", ".Spotlight-V100"}
)
_LITTER_FILE = re.compile(r"\._|~\$|\.~lock\.|(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.gitkeep)$", re.IGNORECASE)


def is_litter(parts: list[str]) -> bool:
    """Whether a path, split at its slashes, was left by an operating system or an office program."""
    return _LITTER_FILE.match(parts[-1]) is not None or not _LITTER_FOLDERS.isdisjoint(parts)


def printable(path: Path | str) -> str:
    """A name that is not UTF-8 holds surrogates, which can be neither stored nor shown."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def discover(paths: Iterable[Path | str]) -> Iterator[Path]:
    """Each file once: the paths in the order given, folders walked in sorted order.

    A path that is missing or cannot be listed is yielded too, so that `read` refuses it by name.
    """
    seen: set[str] = set()
    for path in paths:
        yield from _walk(Path(path), seen)


def _walk(path: Path, seen: set[str]) -> Iterator[Path]:
    real = os.path.realpath(path)
    if real in seen:
        return
    seen.add(real)
    try:
        children = sorted(path.iterdir())
    except OSError:
        yield path
        return
    for child in children:
        if not is_litter([child.name]):
            yield from _walk(child, seen)
