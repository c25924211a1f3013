"""The files that a nightly run may take: a file that is still being copied waits for a later run."""

import fcntl
import signal
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from flows.home import Home
from flows.run.feeds import ALL_MONTHS, Feed, file_feeds, stamp

QUIET_SECONDS = 2.0
_DOWNLOADING = (".part", ".partial", ".crdownload", ".download", ".filepart", ".tmp")


def whole_files(home: Home, paths: list[Path], note: Callable[[str], None]) -> Iterator[Feed]:
    for feed in file_feeds(home, paths, ALL_MONTHS):
        if _is_arriving(home.root / feed.name, feed.stamp):
            note(f"{feed.name} is still being written; a later run will take it.")
        else:
            yield feed


def _is_arriving(path: Path, first_stamp: str) -> bool:
    if not path.is_file():
        return False
    time.sleep(min(QUIET_SECONDS, max(0, path.stat().st_ctime + QUIET_SECONDS - time.time())))
    return path.suffix.lower() in _DOWNLOADING or stamp(path) != first_stamp or _is_open_for_writing(path)


def _is_open_for_writing(path: Path) -> bool:
    """Linux refuses a read lease on such a file, which also shows up a copy that has stalled."""
    if sys.platform != "linux":
        return False
    try:
        with path.open("rb") as file:
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # the default, SIGIO, would end us if a writer came now
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
