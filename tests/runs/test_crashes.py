import os
import random
import resource
import sys
import time

import pytest

from benchmarks.crashes import Scenario
from tests.running import ljp

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")


@pytest.fixture(scope="module")
def scenario(tmp_path_factory, prefect_url):
    return Scenario(tmp_path_factory.mktemp("crashes"), os.environ | {"PREFECT_API_URL": prefect_url})


def test_after_a_kill_the_next_run_gives_the_tables_of_an_undisturbed_one(scenario):
    assert scenario.kill_and_recover(random.Random(1), kills=2)


def test_the_workers_and_the_runs_own_server_die_with_their_parent(scenario):
    run = scenario.start({name: value for name, value in scenario.env.items() if name != "PREFECT_API_URL"})
    while len(run.processes()) < 3 and run.process.poll() is None:
        time.sleep(0.02)
    assert run.kill(parent_alone=True)


def test_a_disk_that_takes_no_more_is_a_clear_failure_and_loses_nothing(scenario):
    run = scenario.start()
    run.kill(parent_alone=False)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    env = scenario.env | {"PYTHONDONTWRITEBYTECODE": "1"}  # Python would leave its own files cut short
    full = ljp("backfill", scenario.source, "--home", run.home, env=env, preexec_fn=limit)
    assert (full.returncode, "Traceback" in full.stderr, "too large" in full.stderr) == (1, False, True), full.stderr
    assert "too large" in ljp("status", "--home", run.home).stdout
    scenario.check_recovery(run.home)
