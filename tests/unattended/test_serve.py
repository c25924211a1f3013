import os
import re
import signal
import socket
import subprocess
import threading
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import pytest
from prefect.client.orchestration import get_client
from prefect.client.schemas.filters import ArtifactFilter
from prefect.states import Cancelling, Running, Scheduled

from flows import engine
from flows.court import backlog
from flows.errors import TryLaterError, UsageError
from flows.home import Home
from flows.orchestration import deployment
from flows.serve import serve
from tests.running import LJP, eventually, unrelated, using_prefect
from tests.unattended.records import files_holding, publish, statuses
from warehouse.schema.records import InputError

NIGHTLY = deployment.schedule("0 1 * * *", "Asia/Taipei")


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(lambda: all(map(has_ended, processes)))


@contextmanager
def serving(home, *options, **popen):
    command = [*LJP, "serve", "--home", home.root, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@pytest.fixture
def client(prefect_server):
    with get_client(sync_client=True) as client:
        yield client


def deploy(home, when=NIGHTLY):
    return deployment.deploy("nightly", deployment.shared_name(home), when, {})


def add_run(client, deployment_id, days_ago):
    due = Scheduled(scheduled_time=datetime.now(UTC) - timedelta(days=days_ago))
    return client.create_flow_run_from_deployment(deployment_id, state=due).id


def state(client, run_id):
    return client.read_flow_run(run_id).state.name


def test_a_scheduled_run_fires_and_a_killed_serve_leaves_nothing_running(court, home, tmp_path):
    publish(court, unrelated(1))
    # A folder named like our package must not be imported by serve's children.
    (tmp_path / "flows").mkdir()
    (tmp_path / "flows" / "children.py").write_text("raise SystemExit(9)")
    often = "* * * * * */5"
    env = os.environ | {"PYTHONSAFEPATH": "1"}
    with serving(home, "--port", "0", "--cron", often, cwd=tmp_path, env=env) as (process, url):
        with pytest.raises(TryLaterError, match="Another `ljp serve`"):
            serve(home.root, port=0)
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as api:
            assert "<html" in api.get(url.removesuffix("api"), follow_redirects=True).text
            assert api.get("/admin/version", headers={"Origin": "http://elsewhere.invalid"}).status_code == 403
            assert api.get("/admin/settings").json()["server"]["analytics_enabled"] is False
            done = {"flow_runs": {"state": {"type": {"any_": ["COMPLETED"]}}}}
            eventually(lambda: statuses(home))
            artifacts = eventually(lambda: api.post("/artifacts/filter", json=done).json())
            assert "| nightly |" in artifacts[0]["data"]
            assert all(run["auto_scheduled"] for run in api.post("/flow_runs/filter", json=done).json())
        family = eventually(lambda: len(found := psutil.Process(process.pid).children(recursive=True)) > 1 and found)
        process.kill()
        assert have_ended(family)
        assert all(re.match(r"\d{4}-.* UTC\. (Read|Another run)", line) for line in process.stderr)
    assert files_holding(home, court.account.password, *court.issued_tokens) == []


def test_sigterm_ends_serve_and_its_run_quietly_and_keeps_the_schedule(client, court, home, monkeypatch):
    asked = threading.Event()
    monkeypatch.setattr(court, "answer", lambda *_: (asked.set(), threading.Event().wait()))  # the run hangs here
    deployment_id = deploy(home)
    run_id = add_run(client, deployment_id, 1)
    with serving(home) as (process, _):
        eventually(asked.is_set)
        family = psutil.Process(process.pid).children()
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (0, "")
    assert have_ended(family)
    assert state(client, run_id) == "Crashed"
    kept = client.read_deployment(deployment_id)
    assert (kept.paused, [(plan.active, plan.schedule) for plan in kept.schedules]) == (False, [(True, NIGHTLY)])


def test_of_late_runs_one_starts_and_at_a_busy_home_it_stores_the_list_and_ends_cleanly(client, court, home):
    publish(court, unrelated(1))
    deployment_id = deploy(home)
    run_ids = [add_run(client, deployment_id, days) for days in (3, 1, 2, -1)]
    with home.lock(), closing(deployment.Runs(client, deployment_id, home, {})) as runs:
        runs.start_due()
        assert [child.wait() for child in runs.under_way.values()] == [0]
    assert [state(client, run_id) for run_id in run_ids] == ["Skipped", "Completed", "Skipped", "Scheduled"]
    assert backlog.size(home) == 1
    [artifact] = client.read_artifacts(artifact_filter=ArtifactFilter(flow_run_id={"any_": [run_ids[1]]}))
    assert "| nightly | try later |" in artifact.data


def test_cancelled_and_abandoned_runs_are_closed(client, home):
    deployment_id = deploy(home)
    abandoned, cancelled = (add_run(client, deployment_id, 1) for _ in range(2))
    client.set_flow_run_state(abandoned, Running(), force=True)
    with closing(deployment.Runs(client, deployment_id, home, {})) as runs:
        runs.start_due()
        child = runs.under_way[cancelled]
        client.set_flow_run_state(cancelled, Cancelling())
        runs.close_abandoned()
        assert child.poll() == -signal.SIGKILL
    assert [state(client, run_id) for run_id in (abandoned, cancelled)] == ["Crashed", "Cancelled"]


def test_each_home_has_one_deployment_whose_pause_outlasts_a_restart(client, tmp_path):
    one, other = (Home.at(tmp_path / parent / "案件 100%.home") for parent in "ab")
    deployment_id, later = deploy(one), deployment.schedule("30 2 * * *", "UTC")
    assert deploy(other) != deployment_id
    client.pause_deployment(deployment_id)
    assert deploy(one, later) == deployment_id
    kept = client.read_deployment(deployment_id)
    assert (kept.paused, [plan.schedule for plan in kept.schedules]) == (True, [later])


def test_wrong_options_are_refused_before_a_server_starts(home):
    for options, message in (({"cron": "at one"}, "not a cron line"), ({"timezone": "Taipei"}, "not a time zone")):
        with pytest.raises(UsageError, match=message):
            serve(home.root, port=0, **options)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match="in use"):
        serve(home.root, port=taken.getsockname()[1])


def test_a_users_server_that_is_down_is_named_without_its_password_and_costs_no_list(court, home):
    publish(court, unrelated(1))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}/api"
        with using_prefect(f"http://me:secret@{address}"):
            for command in (serve, engine.nightly):
                with pytest.raises(InputError, match=f"is http://{address}, which cannot be used") as failure:
                    command(home.root)
                assert "secret" not in str(failure.value)
    assert backlog.size(home) == 1
