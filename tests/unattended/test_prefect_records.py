"""What an operator finds in Prefect, read back from its API."""

import subprocess
import sys
import threading
import zipfile
from itertools import pairwise

import httpx
import pytest
from prefect.client.orchestration import get_client
from prefect.states import Running

from flows import engine
from tests.running import LJP, eventually, judgment, unrelated, write_zip
from tests.unattended.records import publish
from warehouse.schema.records import InputError

NAME = "Luo-Xiaohe"


@pytest.fixture
def find(prefect_server, home):
    """The records of one kind that belong to the home's runs."""
    with httpx.Client(base_url=prefect_server, trust_env=False, timeout=60) as api:

        def find(kind):
            mine = {"flow_runs": {"tags": {"all_": [f"ljp-home-{home.fingerprint}"]}}}
            if kind == "logs":
                mine = {"logs": {"flow_run_id": {"any_": [run["id"] for run in find("flow_runs")]}}}
            return api.post(f"/{kind}/filter", json=mine).raise_for_status().json()

        yield find


def finished_tasks(find, last):
    def finished():
        tasks = find("task_runs")
        return last in [task["name"].split()[0] for task in tasks] and all(task["end_time"] for task in tasks) and tasks

    return eventually(finished)


def everything(find):
    return str([find(kind) for kind in ("flow_runs", "task_runs", "logs", "artifacts")])


def test_a_night_shows_its_stages_edges_retries_and_refusals_but_no_name(court, home, find):
    publish(court, judgment(1), unrelated(1))
    court.scripted.append(("/JDoc", 503, b"", {}))
    with zipfile.ZipFile(write_zip(home.inbox / f"{NAME}.zip", []), "a") as archive:
        archive.writestr(f"{NAME}.json", "{cut")
    assert NAME in str(engine.nightly(home))

    tasks = finished_tasks(find, "publish")
    stages = {task["id"]: task["name"].split()[0] for task in tasks}
    edges = {(stages[edge["id"]], stages[task["id"]]) for task in tasks for edge in task["task_inputs"]["after"]}
    order = ["fetch", "read", "extract", "score", "audit", "publish"]
    assert edges >= set(pairwise(order))
    assert [task["name"] for task in tasks if task["run_count"] == 2] == ["fetch daily documents"]
    assert [run["state_name"] for run in find("flow_runs")] == ["SomeRefused"]
    assert {line["task_run_id"] for line in find("logs")} == {*stages, None}
    shown = everything(find)
    assert "Read 2 documents. Refused 0." in shown
    assert [word for word in (NAME, "示訴", str(home.root)) if word in shown] == []


def test_an_error_reaches_the_caller_and_only_its_class_reaches_prefect(home, find, tmp_path, monkeypatch):
    def fail(*_):
        raise InputError(f"{NAME} is unreadable")

    monkeypatch.setattr("warehouse.publish.write_changes", fail)
    with pytest.raises(InputError, match=NAME):
        engine.backfill([write_zip(tmp_path / f"{NAME}.zip", [unrelated(1)])], home)
    audits = [task for task in finished_tasks(find, "audit") if task["name"].startswith("audit")]
    assert [task["state_name"] for task in audits + find("flow_runs")] == ["Failed"] * 2
    assert ("InputError" in everything(find), NAME in everything(find)) == (True, False)


def test_a_backfill_takes_more_paths_than_prefect_would_store(home, find, tmp_path):
    archive = write_zip(tmp_path / f"{'a' * 200}.zip", [unrelated(1)])
    assert engine.backfill([archive] * 3000, home).counts["read"] == 1


def test_a_killed_command_is_marked_crashed_by_its_watchdog_or_by_the_next_run(court, home, find, monkeypatch):
    def states(kind):
        return [run["state_name"] for run in find(kind)]

    with monkeypatch.context() as patch:
        patch.setattr(court, "answer", lambda *_: threading.Event().wait())
        with subprocess.Popen([*LJP, "nightly", "--home", home.root]) as command:
            try:
                eventually(lambda: states("task_runs") == ["Running"])
            finally:
                command.kill()
    eventually(lambda: states("flow_runs") == states("task_runs") == ["Crashed"])

    with get_client(sync_client=True) as client:
        client.set_flow_run_state(find("flow_runs")[0]["id"], Running(), force=True)
    engine.nightly(home)
    assert sorted(states("flow_runs")) == ["Completed", "Crashed"]


CALLER = """
import logging, os, sys
from flows import engine

logging.basicConfig(filename=sys.argv[2], filemode="w", level="WARNING")
def surroundings():
    return dict(os.environ), logging.root.handlers[:], logging.root.level, logging.getLogger("prefect").level
before = surroundings()
engine.backfill([sys.argv[1] + "/inbox"], sys.argv[1])
assert surroundings() == before, set(os.environ.items()) ^ set(before[0].items())
logging.warning("still heard")
"""


def test_a_call_leaves_the_environment_and_logging_as_they_were(home, prefect_server, tmp_path):
    home.inbox.mkdir()
    env = {"PREFECT_API_URL": prefect_server, "HOME": str(tmp_path), "PYTHONPATH": ":".join(sys.path)}
    subprocess.run([sys.executable, "-c", CALLER, home.root, tmp_path / "log"], env=env, check=True)
    assert (tmp_path / "log").read_text() == "WARNING:root:still heard\n"
