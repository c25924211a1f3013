"""The Prefect tasks that hand a batch to a worker, and the window of batches under way."""

import gc
import logging
import pickle
import uuid
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from flows.compute.isolation import Failure, Workers
from flows.compute.runners import Runner, open_cluster
from flows.compute.tracebacks import TracebackLog
from flows.orchestration.tasks import Stage, Tasks, log
from flows.settings import Settings
from warehouse.schema.records import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Any
"""Prefect's future of a task, which wraps a thread's or Dask's."""

_WORKERS: defaultdict[str, Workers] = defaultdict(Workers)
"""By run. On a cluster each Dask worker has one set for all runs, which ends with it."""
_CLUSTER = "cluster"
_BYTES_BETWEEN_COLLECTIONS = 48_000_000


def _run_on(pool: str, job: bytes, count: int, seconds: int, tries: int) -> bytes:
    return pickle.dumps(_WORKERS[pool].run(job, count, seconds, tries))


# Bytes in and out: Prefect would otherwise walk through every document, and nothing of them may reach its records.
@task(task_run_name="{title}", cache_policy=NO_CACHE, persist_result=False)
def _compute(title: str, pool: str, job: bytes, count: int, seconds: int, tries: int, after: None) -> bytes:
    return _run_on(pool, job, count, seconds, tries)


_TASKS = {stage: _compute.with_options(name=stage) for stage in ("read", "extract", "score")}


@dataclass(frozen=True)
class Receiver(Generic[Result]):
    """What the writing thread does with a batch's results."""

    store: Callable[[list[Result | Failure]], str]
    """Returns a line for Prefect's log: counts, and no names."""
    doc_ids: Sequence[Sequence[str]]
    """For each item, the documents that its traceback may quote; none if they are not known."""
    is_first_try: bool = False
    """It has what fails done again in smaller steps, so a failure is neither repeated, logged nor raised."""


class Batches:
    """Workers compute; results come back in the order of submission, to the one thread that writes."""

    def __init__(self, runner: Runner, pool: str, tasks: Tasks, tracebacks: TracebackLog) -> None:
        self._runner, self._pool, self._tasks, self._tracebacks = runner, pool, tasks, tracebacks
        self.width, self.is_cluster = runner.width, pool == _CLUSTER
        self._under_way: deque[tuple[Task, Receiver[Any]]] = deque()
        self._uncollected = 0

    @property
    def room(self) -> int:
        """How many more batches would keep every worker busy."""
        return 2 * self.width - len(self._under_way)

    @property
    def is_idle(self) -> bool:
        return not self._under_way

    def submit(
        self,
        stage: Stage,
        subject: str,
        work: Callable[[Item], Result],
        items: Sequence[Item],
        seconds: int,
        receiver: Receiver[Result],
    ) -> None:
        """Have a worker call `work` on each item, for at most `seconds` each. `subject` names the task."""
        while self.room <= 0:
            self.collect_oldest()
        task = self.start(stage, subject, work, items, seconds, 1 if receiver.is_first_try else 2)
        self._under_way.append((task, receiver))

    def start(
        self,
        stage: Stage,
        subject: str,
        work: Callable[[Item], Any],
        items: Sequence[Item],
        seconds: int,
        tries: int = 2,
    ) -> Task:
        """As `submit`, outside the window. An item fails once it has ended `tries` workers."""
        job = pickle.dumps((work, items))
        self._free_memory(job)
        parameters = {"pool": self._pool, "job": job, "count": len(items), "seconds": seconds, "tries": tries}
        parameters |= {"title": f"{stage} {subject}", "after": None}
        with self._runner.reachable():
            task = self._runner.tasks.submit(_TASKS[stage], parameters, dependencies=self._tasks.edges_to(stage))
        self._tasks.add(stage, task.task_run_id)
        return task

    def wait(self, task: Task, seconds: float) -> bool:
        """Whether the task has ended within that time."""
        with self._runner.reachable(), suppress(TimeoutError):
            task.wrapped_future.exception(seconds)
        return bool(task.wrapped_future.done())

    def answers(self, task: Task) -> list[Any]:
        """Each item's result or `Failure`, once there."""
        while not self.wait(task, 1):
            pass
        with self._runner.reachable():
            answer = task.result()
        self._free_memory(answer)
        return [pickle.loads(result) for result in pickle.loads(answer)]

    def results(self, task: Task, doc_ids: Sequence[Sequence[str]]) -> list[Any]:
        """As `answers`, but logs the failures and raises a fatal one. `doc_ids` are as in a `Receiver`."""
        results = self.answers(task)
        failures = [(r, ids) for r, ids in zip(results, doc_ids, strict=True) if isinstance(r, Failure)]
        self._tracebacks.add(failures)
        for failure, _ in failures:
            if failure.is_fatal:
                raise InputError(failure.cause)
        return results

    def collect_oldest(self) -> bool:
        if not self._under_way:
            return False
        task, receiver = self._under_way.popleft()
        results = self.answers(task) if receiver.is_first_try else self.results(task, receiver.doc_ids)
        level = logging.WARNING if any(isinstance(result, Failure) for result in results) else logging.INFO
        log(receiver.store(results), task.task_run_id, level)
        return True

    def collect_finished(self) -> bool:
        """Whether there were any."""
        before = len(self._under_way)
        while self._under_way and self._under_way[0][0].wrapped_future.done():
            self.collect_oldest()
        return len(self._under_way) != before

    def collect_all(self) -> None:
        while self.collect_oldest():
            pass

    def _free_memory(self, sent: bytes) -> None:
        """Prefect leaves each task's arguments and result in reference cycles, which Python is slow to collect."""
        self._uncollected += len(sent)
        if self._uncollected > _BYTES_BETWEEN_COLLECTIONS:
            self._uncollected = 0
            gc.collect()


@contextmanager
def open_batches(settings: Settings, tasks: Tasks, tracebacks: TracebackLog) -> Iterator[Batches]:
    if settings.cluster:
        with open_cluster(settings.cluster) as cluster:
            yield Batches(cluster, _CLUSTER, tasks, tracebacks)
        return
    pool = uuid.uuid4().hex
    local: TaskRunner[Any] = ThreadPoolTaskRunner(max_workers=settings.workers)
    with local:
        try:
            yield Batches(Runner(local, settings.workers), pool, tasks, tracebacks)
        finally:
            _WORKERS[pool].stop()  # before the runner waits for its threads
