"""What a run did: its progress bar while it runs, and its summary afterwards."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from flows.errors import SOME_REFUSED, TRY_LATER
from warehouse.schema.bookkeeping import RUN_COUNTS, RUN_STAGES

PROBLEMS_SHOWN = 20


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


@dataclass
class Summary:
    counts: Counter[str] = field(default_factory=Counter)
    """By the names of `RUN_COUNTS`."""
    seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    problems: list[str] = field(default_factory=list)
    """The first few things that were refused or failed, each with its cause."""
    notes: list[str] = field(default_factory=list)
    try_later: bool = False
    """A source was closed, and what it owes is still queued."""

    @property
    def exit_status(self) -> int:
        if self.problems:
            return SOME_REFUSED
        return TRY_LATER if self.try_later else 0

    def add_notes(self, earlier: "Summary") -> "Summary":
        """Put the notes and problems of an earlier step before this one's."""
        self.notes[:0], self.problems[:0] = earlier.notes, earlier.problems
        return self

    def problem(self, kind: str, name: str, cause: str) -> None:
        self.counts[kind] += 1
        if len(self.problems) < PROBLEMS_SHOWN:
            self.problems.append(f"{kind.capitalize()} {name}: {cause}")

    def as_row(self) -> dict[str, object]:
        """The columns of `runs` that it fills."""
        counts = {f"{name}_count": self.counts[name] for name in RUN_COUNTS}
        return counts | {f"{stage}_seconds": round(self.seconds[stage], 3) for stage in RUN_STAGES}

    def __str__(self) -> str:
        n = self.counts
        lines = [*self.notes, *self.problems]
        if (more := n["refused"] + n["failed"] - len(self.problems)) > 0:
            lines.append(f"And {more:,} more: see `ljp status`.")
        return "\n".join([*lines, self.totals()] if self.seconds else lines)

    def totals(self) -> str:
        """One line of counts, with no names."""
        n = self.counts
        rare = "".join(f" {kind.capitalize()} {n[kind]:,}." for kind in ("withdrawn", "refused", "failed") if n[kind])
        return (
            f"Read {n['read']:,} documents: {n['new']:,} new or changed, {n['kept']:,} kept. "
            f"Extracted {n['extracted']:,}. Made {n['scored']:,} predictions.{rare} "
            f"Published in {sum(self.seconds.values()):.1f} s."
        )


class Meter:
    """Times the stages, and shows the present one if standard error is a terminal."""

    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        console = Console(stderr=True)
        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        self.progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._bar = self.progress.add_task("Starting", total=None)
        self._timed = 0.0

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Time spent in a stage that is nested in this one counts for that stage alone."""
        started, timed_before = time.perf_counter(), self._timed
        yield
        own = time.perf_counter() - started - (self._timed - timed_before)
        self.summary.seconds[name] += own
        self._timed += own

    def show(self, activity: str, done: int = 0, total: int | None = None) -> None:
        self.progress.remove_task(self._bar)
        self._bar = self.progress.add_task(activity, total=total, completed=done)

    def expect(self, steps: int) -> None:
        """Add to the total."""
        self.progress.update(self._bar, total=(self.progress.tasks[-1].total or 0) + steps)

    def advance(self, steps: int) -> None:
        self.progress.advance(self._bar, steps)
