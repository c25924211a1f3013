"""The home folder, and the lock that gives it one writer."""

import hashlib
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from flows.errors import TryLaterError, UsageError


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def at(cls, home: "HomeLike" = None) -> "Home":
        """The home given, else that at LJP_HOME, else ./ljp-home. Nothing is created until a run needs it."""
        if isinstance(home, Home):
            return home
        root = Path(home or os.environ.get("LJP_HOME") or "ljp-home").expanduser().resolve()
        if root.exists() and not root.is_dir():
            raise UsageError(f"The home {root} is not a folder.")
        return cls(root)

    @property
    def settings(self) -> Path:
        return self.root / "ljp.toml"

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def texts(self) -> Path:
        return self.root / "texts"

    @property
    def published(self) -> Path:
        return self.root / "published"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def tables(self) -> Path:
        """The user's additions to the dated tables."""
        return self.root / "tables"

    @property
    def queue(self) -> Path:
        """Requests for the next run. Anyone may add to it, also while a run holds the lock."""
        return self.root / "queue"

    @property
    def scratch(self) -> Path:
        """What only the present run needs."""
        return self.root / "scratch"

    @property
    def last_failure(self) -> Path:
        """Why the last run failed; absent if it did not."""
        return self.root / "last-failure.txt"

    @property
    def prefect(self) -> Path:
        return self.root / "prefect"

    @property
    def tracebacks(self) -> Path:
        return self.root / "tracebacks" / "workers.log"

    @property
    def fingerprint(self) -> str:
        """Tells this home from every other on a shared Prefect server, without giving its path."""
        return hashlib.sha256(bytes(self.root) + socket.gethostname().encode()).hexdigest()[:8]

    def note_failure(self, command: str, error: Exception) -> None:
        line = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC, {command}: {error}\n"
        with suppress(OSError):  # the cause may be a full disk
            self.last_failure.write_text(line, encoding="utf-8", errors="backslashreplace")

    def owns(self, path: Path) -> bool:
        """Whether this is one of the engine's own files, which a backfill of the folder above must not read."""
        if not path.is_relative_to(self.root) or path == self.root:
            return False
        top = self.root / path.relative_to(self.root).parts[0]
        own = (self.settings, self.texts, self.published, self.models, self.queue, self.scratch, self.prefect)
        return top in (*own, self.tables, self.last_failure, self.tracebacks.parent) or top.name.startswith(
            self.warehouse.name
        )

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Hold the home. The holding thread may nest this, and the system lets go when the process dies."""
        from filelock import FileLock, Timeout

        self.inbox.mkdir(parents=True, exist_ok=True)
        try:
            # The short wait outlasts the moment for which `is_busy` holds the lock.
            held = FileLock(self.root / ".lock", is_singleton=True).acquire(timeout=0.1, poll_interval=0.02)
        except Timeout:
            raise TryLaterError(f"Another run holds {self.root}. Try again when it has finished.") from None
        with held:
            yield

    def is_busy(self) -> bool:
        if not (self.root / ".lock").exists():
            return False
        try:
            with self.lock():
                return False
        except TryLaterError:
            return True
        except PermissionError:  # a reader under another account
            return False


HomeLike = Home | str | Path | None
"""How a public function takes its home: see `Home.at`."""
