"""Marking as Crashed the runs whose process was killed, which Prefect would show as Running for ever.

Run as a module, this is a watchdog: the one child that outlives its parent, by the seconds that it needs to report.
"""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from uuid import UUID

if TYPE_CHECKING:  # the watchdog imports Prefect only once it has something to report
    from prefect.client.orchestration import SyncPrefectClient
    from prefect.client.schemas.objects import FlowRun

_UNFINISHED = {"type": {"any_": ["PENDING", "RUNNING", "CANCELLING"]}}


def unfinished_runs(client: SyncPrefectClient, **criteria: object) -> list[FlowRun]:
    """`criteria` are fields of Prefect's `FlowRunFilter`."""
    from prefect.client.schemas.filters import FlowRunFilter

    return client.read_flow_runs(flow_run_filter=FlowRunFilter.model_validate(criteria | {"state": _UNFINISHED}))


def mark_crashed(client: SyncPrefectClient, run_id: UUID) -> None:
    """The run and its unfinished tasks."""
    from prefect.client.schemas.filters import TaskRunFilter
    from prefect.states import Crashed

    tasks = TaskRunFilter.model_validate({"flow_run_id": {"any_": [run_id]}, "state": _UNFINISHED})
    for task in client.read_task_runs(task_run_filter=tasks):
        client.set_task_run_state(task.id, Crashed(message="Its process was stopped."), force=True)
    client.set_flow_run_state(run_id, Crashed(message="Its process was stopped."), force=True)


def mark_all_crashed(**criteria: object) -> None:
    """The `unfinished_runs` that meet the criteria."""
    from prefect.client.orchestration import get_client

    with get_client(sync_client=True) as client:
        for run in unfinished_runs(client, **criteria):
            mark_crashed(client, run.id)


@contextmanager
def watchdog(run_id: UUID) -> Iterator[None]:
    """If this process is killed meanwhile, a child reports it."""
    command = [sys.executable, "-P", "-m", __name__, str(run_id)]
    silent = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=silent, stderr=silent, process_group=0) as child:
        try:
            yield
        finally:
            child.kill()


if __name__ == "__main__":
    sys.stdin.read()  # returns when the parent has died
    mark_all_crashed(id={"any_": sys.argv[1:]})
