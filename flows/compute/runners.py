"""What runs Prefect's tasks: threads of this process, or a Dask cluster, which may be lost."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from prefect.task_runners import TaskRunner

from flows.errors import UsageError
from warehouse.schema.records import InputError

WORKER_WAIT_SECONDS = 60
"""For a cluster's first worker, and for a new one once all are lost."""
CONNECT_SECONDS = 15
_CHECK_SECONDS = 2


@dataclass
class Runner:
    tasks: TaskRunner[Any]
    width: int
    """How many tasks it runs at once."""

    @contextmanager
    def reachable(self) -> Iterator[None]:
        """Within this, losing the runner is an `InputError`, and never a wait without end."""
        yield


@dataclass
class _Cluster(Runner):
    address: str
    client: Any
    checked_at: float = 0

    @contextmanager
    def reachable(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            if time.monotonic() - self.checked_at > _CHECK_SECONDS:
                self.client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
                self.checked_at = time.monotonic()
            yield
        except (OSError, CancelledError, ClosedClientError, KilledWorker) as error:
            lost = "has no worker left" if isinstance(error, TimeoutError | KilledWorker) else "no longer answers"
            raise InputError(
                f"The Dask scheduler at {self.address} {lost}. What was done is stored: run again to go on."
            ) from None


@contextmanager
def open_cluster(address: str) -> Iterator[Runner]:
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise UsageError("A cluster needs the `cluster` extra: pip install '.[cluster]'") from None
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL)  # it logs tracebacks for what becomes one message here
    try:
        with DaskTaskRunner(address=address, client_kwargs={"timeout": CONNECT_SECONDS}) as runner:
            try:
                runner.client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
            except (OSError, ValueError) as error:
                raise InputError(f"No Dask scheduler with a worker answers at {address}: {error}") from None
            yield _Cluster(runner, sum(runner.client.nthreads().values()), address, runner.client)
    finally:
        logger.setLevel(level)
