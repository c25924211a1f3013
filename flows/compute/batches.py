"""The Prefect tasks that hand a batch to a worker, and the window of batches under way."""

import gc
import logging
import pickle
import uuid
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from flows.compute.isolation import Failure, Workers
from flows.compute.tracebacks import TracebackLog
from flows.errors import UsageError
from flows.orchestration.tasks import Stage, Tasks, log
from flows.settings import Settings
from warehouse.schema.records import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORKERS: defaultdict[str, Workers] = defaultdict(Workers)
"""By run. On a cluster each Dask worker has one set for all runs, which ends with it."""
_CLUSTER = "cluster"
_BYTES_BETWEEN_COLLECTIONS = 48_000_000


def _run_on(pool: str, job: bytes, count: int, seconds: int) -> bytes:
    return pickle.dumps(_WORKERS[pool].run(job, count, seconds))


# Bytes in and out: Prefect would otherwise walk through every document, and nothing of them may reach its records.
@task(task_run_name="{title}", cache_policy=NO_CACHE, persist_result=False)
def _compute(title: str, pool: str, job: bytes, count: int, seconds: int, after: None) -> bytes:
    return _run_on(pool, job, count, seconds)


_TASKS = {stage: _compute.with_options(name=stage) for stage in ("extract", "score")}


@dataclass(frozen=True)
class Receiver(Generic[Result]):
    """What the writing thread does with a batch's results."""

    store: Callable[[list[Result | Failure]], str]
    """Returns a line for Prefect's log: counts, and no names."""
    doc_ids: Sequence[Sequence[str]]
    """For each item, the documents that its traceback may quote; none if they are not known."""


class Batches:
    """Workers compute; results come back in the order of submission, to the one thread that writes."""

    def __init__(self, runner: TaskRunner[Any], pool: str, width: int, tasks: Tasks, tracebacks: TracebackLog) -> None:
        self._runner, self._pool, self.width, self._tasks, self._tracebacks = runner, pool, width, tasks, tracebacks
        self._under_way: deque[tuple[Any, Receiver[Any]]] = deque()
        self._uncollected = 0

    @property
    def room(self) -> int:
        """How many more batches would keep every worker busy."""
        return 2 * self.width - len(self._under_way)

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
        job = pickle.dumps((work, items))
        self._free_memory(job)
        parameters = {"pool": self._pool, "job": job, "count": len(items), "seconds": seconds, "after": None}
        parameters["title"] = f"{stage} {subject}"
        future = self._runner.submit(_TASKS[stage], parameters, dependencies=self._tasks.edges_to(stage))
        self._tasks.add(stage, future.task_run_id)
        self._under_way.append((future, receiver))

    def collect_oldest(self) -> bool:
        if not self._under_way:
            return False
        future, receiver = self._under_way.popleft()
        answer = future.result()
        self._free_memory(answer)
        results = [pickle.loads(result) for result in pickle.loads(answer)]
        failures = [(r, ids) for r, ids in zip(results, receiver.doc_ids, strict=True) if isinstance(r, Failure)]
        self._tracebacks.add(failures)
        for failure, _ in failures:
            if failure.is_fatal:
                raise InputError(failure.cause)
        log(receiver.store(results), future.task_run_id, logging.WARNING if failures else logging.INFO)
        return True

    def collect_finished(self) -> None:
        while self._under_way and self._under_way[0][0].wrapped_future.done():
            self.collect_oldest()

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
        with _dask(settings.cluster) as (runner, threads):
            yield Batches(runner, _CLUSTER, threads, tasks, tracebacks)
        return
    pool = uuid.uuid4().hex
    local: TaskRunner[Any] = ThreadPoolTaskRunner(max_workers=settings.workers)
    with local:
        try:
            yield Batches(local, pool, settings.workers, tasks, tracebacks)
        finally:
            _WORKERS[pool].stop()  # before the runner waits for its threads


@contextmanager
def _dask(address: str) -> Iterator[tuple[TaskRunner[Any], int]]:
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise UsageError("A cluster needs the `cluster` extra: pip install '.[cluster]'") from None
    with DaskTaskRunner(address=address, client_kwargs={"timeout": 15}) as runner:
        try:
            runner.client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler with a worker answers at {address}: {error}") from None
        yield runner, sum(runner.client.nthreads().values())
