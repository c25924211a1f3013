"""A run's tasks as Prefect records them: their stages, edges and log lines.

The server may be shared, and any message of ours may quote a person's or a file's name. So no data passes through
Prefect: it gets our own fixed words, counts, and the classes of errors.
"""

import logging
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, get_args
from uuid import UUID, uuid4

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import RunInput, TaskRunResult
from prefect.logging.handlers import APILogHandler
from prefect.task_engine import run_task_sync

from flows.orchestration.api import users_api

Result = TypeVar("Result")
Stage = Literal["train", "fetch", "read", "extract", "score", "audit", "publish"]

_STAGES = get_args(Stage)
_MOST_EDGES = 50


class StageError(Exception):
    """What Prefect is told in place of an error: its class alone."""


def log(message: str, task_id: UUID | None = None, level: int = logging.INFO) -> None:
    """Add a line to the run's log in Prefect. It bypasses the loggers, whose levels and handlers are the caller's."""
    line = {"name": "ljp", "msg": message, "levelno": level, "task_run_id": task_id}
    APILogHandler().handle(logging.makeLogRecord(line))


class Tasks:
    """The tasks of one flow run. Each has edges from the tasks of earlier stages that its stage last waited for."""

    def __init__(self) -> None:
        self._unlinked: dict[Stage, list[UUID]] = {stage: [] for stage in _STAGES}
        self._upstream: dict[Stage, list[UUID]] = {stage: [] for stage in _STAGES}

    def edges_to(self, stage: Stage) -> dict[str, set[RunInput]]:
        """Prefect's `dependencies` for the next task of `stage`, whose function must have a parameter `after`."""
        if new := [task_id for earlier in _STAGES[: _STAGES.index(stage)] for task_id in self._take(earlier)]:
            self._upstream[stage] = new[-_MOST_EDGES:]
        return {"after": {TaskRunResult(id=task_id) for task_id in self._upstream[stage]}}

    def add(self, stage: Stage, task_id: UUID) -> None:
        self._unlinked[stage].append(task_id)

    def run(
        self,
        stage: Stage,
        subject: str,
        work: Callable[[], Result],
        describe: Callable[[Result], str],
        delays: Sequence[float] = (),
        retry_if: Callable[[Exception], bool] = lambda _: False,
    ) -> Result:
        """Call `work` in this thread as a task, log its result as `describe` puts it, and return that or raise.

        Prefect repeats the task after each of the `delays`, in seconds, while it fails with an error that `retry_if`.
        """
        if not delays and not users_api():  # nothing to retry, and the run's own server discards its records unseen
            return work()
        task_id = uuid4()
        results: list[Result] = []
        errors: list[Exception] = []

        def attempt(after: None) -> None:
            try:
                results.append(work())
                return log(describe(results[0]), task_id)
            except Exception as error:
                errors.append(error)
            log(f"Attempt {len(errors)} failed: {type(errors[-1]).__name__}.", task_id, logging.WARNING)
            raise StageError(type(errors[-1]).__name__)  # outside the handler, so that the error is not its context

        task = Task(
            attempt,
            name=stage,
            task_run_name=f"{stage} {subject}",
            cache_policy=NO_CACHE,
            persist_result=False,
            retries=len(delays),
            retry_delay_seconds=list(delays) or None,
            retry_condition_fn=lambda *_: retry_if(errors[-1]),
        )
        edges = self.edges_to(stage)
        self.add(stage, task_id)
        run_task_sync(task, task_id, parameters={"after": None}, dependencies=edges, return_type="state")
        if results:
            return results.pop()  # Prefect leaves the task in a reference cycle, which must not keep a batch alive
        raise errors[-1] if errors else StageError(f"Prefect did not run the task `{stage}`.")

    def _take(self, stage: Stage) -> list[UUID]:
        taken, self._unlinked[stage] = self._unlinked[stage], []
        return taken
