"""The one Prefect task, which computes a batch, and the window of batches under way."""

import gc
import pickle
import uuid
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from flows.compute.isolation import Failure, Workers
from flows.errors import UsageError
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
@task(task_run_name="{stage}", cache_policy=NO_CACHE, persist_result=False)
def compute_batch(stage: str, pool: str, job: bytes, count: int, seconds: int) -> bytes:
    return _run_on(pool, job, count, seconds)


class Batches:
    """Workers compute; results come back in the order of submission, to the one thread that writes."""

    def __init__(self, runner: TaskRunner[Any], pool: str, width: int) -> None:
        self._runner, self._pool, self.width = runner, pool, width
        self._under_way: deque[tuple[Any, Callable[[list[Any]], None]]] = deque()
        self._uncollected = 0

    @property
    def room(self) -> int:
        """How many more batches would keep every worker busy."""
        return 2 * self.width - len(self._under_way)

    def submit(
        self,
        stage: str,
        work: Callable[[Item], Result],
        items: Sequence[Item],
        seconds: int,
        then: Callable[[list[Result | Failure]], None],
    ) -> None:
        """Have a worker call `work` on each item, for at most `seconds` each, and pass the results to `then`."""
        while self.room <= 0:
            self.collect_oldest()
        job = pickle.dumps((work, items))
        self._let_go(job)
        parameters = {"stage": stage, "pool": self._pool, "job": job, "count": len(items), "seconds": seconds}
        self._under_way.append((self._runner.submit(compute_batch, parameters), then))

    def collect_oldest(self) -> bool:
        if not self._under_way:
            return False
        future, then = self._under_way.popleft()
        answer = future.result()
        self._let_go(answer)
        results = [pickle.loads(result) for result in pickle.loads(answer)]
        for result in results:
            if isinstance(result, Failure) and result.is_fatal:
                raise InputError(result.cause)
        then(results)
        return True

    def collect_finished(self) -> None:
        while self._under_way and self._under_way[0][0].wrapped_future.done():
            self.collect_oldest()

    def collect_all(self) -> None:
        while self.collect_oldest():
            pass

    def _let_go(self, sent: bytes) -> None:
        """Prefect leaves each task's arguments and result in reference cycles, which Python is slow to collect."""
        self._uncollected += len(sent)
        if self._uncollected > _BYTES_BETWEEN_COLLECTIONS:
            self._uncollected = 0
            gc.collect()


@contextmanager
def open_batches(settings: Settings) -> Iterator[Batches]:
    if settings.cluster:
        with _dask(settings.cluster) as (runner, threads):
            yield Batches(runner, _CLUSTER, threads)
        return
    pool = uuid.uuid4().hex
    local: TaskRunner[Any] = ThreadPoolTaskRunner(max_workers=settings.workers)
    with local:
        try:
            yield Batches(local, pool, settings.workers)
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
