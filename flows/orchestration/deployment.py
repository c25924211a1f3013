"""The scheduled flows' deployments, and the loop that starts their runs.

Prefect's own runner would work off every late run, leave its flow processes behind when it is killed, and execute
whatever code the server's records point to.
"""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from typing import Any, cast
from uuid import UUID
from zoneinfo import available_timezones

import httpx
from prefect.client.orchestration import SyncPrefectClient, get_client
from prefect.client.schemas.responses import SetStateStatus
from prefect.client.schemas.schedules import CronSchedule
from prefect.deployments.runner import DeploymentApplyError, RunnerDeployment
from prefect.exceptions import ObjectNotFound
from prefect.states import Cancelled, Pending
from prefect.types.entrypoint import EntrypointType

from flows.compute.children import start_child
from flows.errors import UsageError
from flows.home import Home
from flows.orchestration.abandoned import mark_crashed, unfinished_runs
from flows.pipelines import SCHEDULED
from warehouse.schema.records import InputError

POLL_SECONDS = 2
RUNS_AT_ONCE = 2
"""While one run lasts into the next night, a second must store that night's list. It then finds the home busy."""


def schedule(cron: str, timezone: str) -> CronSchedule:
    if timezone not in available_timezones():
        raise UsageError(f"{timezone!r} is not a time zone: write it as Asia/Taipei or UTC.")
    try:
        return CronSchedule(cron=cron, timezone=timezone)
    except ValueError:
        raise UsageError(f"{cron!r} is not a cron line: '0 1 * * *' is every night at 01:00.") from None


def shared_name(home: Home) -> str:
    """The name of the home's deployment on the user's server, where other homes may have theirs."""
    return "-".join([*re.findall(r"[^\W_]+", home.root.name)[:6], home.fingerprint])


def deploy(flow: str, name: str, when: CronSchedule, parameters: dict[str, Any]) -> UUID:
    """Create the deployment, or bring it up to date. One that the user has paused stays so."""
    deployment = RunnerDeployment.from_flow(
        SCHEDULED[flow], name, schedules=[when], parameters=parameters, entrypoint_type=EntrypointType.MODULE_PATH
    )
    try:
        return cast(UUID, deployment.apply())
    except (DeploymentApplyError, httpx.HTTPError) as error:
        raise InputError(f"Prefect's server did not take the deployment: {error}") from None


def keep_schedule(deployments: dict[str, UUID], home: Home, own_api: dict[str, str]) -> None:
    """Start runs until interrupted. `own_api` has the variables that lead to our own server, if it is ours."""
    with get_client(sync_client=True) as client, ExitStack() as stack:
        kept = [
            stack.enter_context(closing(Runs(client, deployments[flow], home, own_api, flow))) for flow in deployments
        ]
        answered = True
        while True:
            try:
                for runs in kept:
                    runs.close_abandoned()
                    runs.start_due()
                answered = True
            except ObjectNotFound:  # the user has just deleted a run
                pass
            except httpx.HTTPError as error:
                if own_api and isinstance(error, httpx.ConnectError):
                    raise InputError("Prefect's server has stopped.") from None
                if answered:
                    print(f"Prefect's server does not answer ({type(error).__name__}). Still trying.", file=sys.stderr)
                answered = False
            time.sleep(POLL_SECONDS)


class Runs:
    """One deployment's runs, each in a process that dies with this one."""

    def __init__(
        self, client: SyncPrefectClient, deployment_id: UUID, home: Home, env: dict[str, str], flow: str = "nightly"
    ) -> None:
        self._flow = flow
        self._client, self._deployment_id, self._home, self._env = client, deployment_id, home, os.environ | env
        self.under_way: dict[UUID, subprocess.Popen[bytes]] = {}

    def start_due(self) -> None:
        """Of the runs that are due only the last is started: it does all that the others would have."""
        due = self._client.get_scheduled_flow_runs_for_deployments([self._deployment_id], datetime.now(UTC))
        due.sort(key=lambda run: run.next_scheduled_start_time or datetime.now(UTC))
        for run in due[:-1]:
            self._client.set_flow_run_state(run.id, Cancelled(name="Skipped", message="A later run is due too."))
        if not due or len(self.under_way) >= RUNS_AT_ONCE:
            return
        run_id = due[-1].id
        if self._client.set_flow_run_state(run_id, Pending()).status == SetStateStatus.ACCEPT:
            self.under_way[run_id] = start_child(
                "flows.orchestration.scheduled_run",
                self._flow,
                str(run_id),
                str(self._home.root),
                env=self._env,
                stdin=subprocess.DEVNULL,
            )

    def close_abandoned(self) -> None:
        """End the runs that the user has cancelled, and record the end of those whose process has died."""
        self.under_way = {run_id: child for run_id, child in self.under_way.items() if child.poll() is None}
        for run in unfinished_runs(self._client, deployment_id={"any_": [self._deployment_id]}):
            if run.state and run.state.is_cancelling():
                self._kill(run.id)
                self._client.set_flow_run_state(run.id, Cancelled(), force=True)
            elif run.id not in self.under_way:
                mark_crashed(self._client, run.id)

    def close(self) -> None:
        """A run may be killed at any moment, so none is waited for."""
        if self.under_way:
            for run_id in list(self.under_way):
                self._kill(run_id)
            with suppress(httpx.HTTPError, ObjectNotFound):  # the next start would do it
                self.close_abandoned()

    def _kill(self, run_id: UUID) -> None:
        if child := self.under_way.pop(run_id, None):
            child.kill()
            child.wait()
