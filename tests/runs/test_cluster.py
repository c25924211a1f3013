import os
import signal
import threading
import time

import pytest

from flows import engine
from flows.compute import runners
from flows.compute.isolation import Failure
from flows.compute.reading import Reading, read_feeds
from flows.run import extraction, loading
from flows.run.feeds import Feed
from tests.running import judgment, tables, write_zip
from warehouse.schema.records import InputError

distributed = pytest.importorskip("distributed")


def test_a_cluster_that_loses_a_worker_gives_the_tables_of_a_local_run(tmp_path, prefect_server, monkeypatch):
    monkeypatch.setattr(extraction, "BATCH_CASES", 6)
    monkeypatch.setattr(extraction, "SMALLEST_BATCH", 6)
    archive = write_zip(tmp_path / "a.zip", map(judgment, range(1, 25)))
    engine.backfill([archive], tmp_path / "local", workers=1)
    monkeypatch.setattr(loading, "PORTION_BYTES", archive.stat().st_size // 5)

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options, local_directory=tmp_path) as cluster, cluster.get_client() as client:
        pids, killed = client.run(os.getpid), []

        def kill_a_busy_worker():
            deadline = time.monotonic() + 120
            while not killed and time.monotonic() < deadline:
                for address in [address for address, tasks in client.processing().items() if tasks][:1]:
                    os.kill(pids[address], signal.SIGKILL)
                    killed.append(address)
                time.sleep(0.05)

        threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        summary = engine.backfill([archive], tmp_path / "cluster", cluster=cluster.scheduler_address)
    assert (len(killed), summary.exit_status) == (1, 0)
    assert tables(tmp_path / "cluster") == tables(tmp_path / "local")


@pytest.mark.parametrize("unseen", ["scratch", "a.zip"])
def test_a_worker_that_cannot_see_the_home_or_an_input_ends_the_run_naming_the_path(tmp_path, unseen):
    folder = tmp_path / "scratch" if unseen == "scratch" else tmp_path
    reading = Reading((), [Feed("a.zip", "as the writer saw it", tmp_path / "a.zip")], folder, {}, 0, True, {}, 1, 1)
    with pytest.raises(InputError, match=f"{unseen}. A cluster must share") as raised:
        read_feeds(reading)
    assert Failure.of(raised.value).is_fatal


@pytest.mark.parametrize(("lost", "message"), [("worker", "has no worker left"), ("scheduler", "no longer answers")])
def test_a_cluster_that_is_lost_ends_the_run_with_a_message(lost, message, monkeypatch):
    monkeypatch.setattr(runners, "WORKER_WAIT_SECONDS", 1)
    monkeypatch.setattr(runners, "CONNECT_SECONDS", 3)
    options = {"n_workers": 1, "processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(**options, silence_logs=50) as cluster,
        runners.open_cluster(cluster.scheduler_address) as runner,
    ):
        cluster.sync((cluster.workers[0] if lost == "worker" else cluster.scheduler).close)
        with pytest.raises(InputError, match=message), runner.reachable():
            runner.client.submit(int).result(30)
