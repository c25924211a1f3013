"""Kill a backfill at seeded random moments, and compare what the next run publishes with an undisturbed run's.

python -m benchmarks.crashes [--kills 100] [--seed 0]
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pyarrow.parquet as pq

from flows.orchestration.api import Server
from tests.running import judgment, tables, unrelated, write_zip

# Tiny batches and parts, so that a short run has many commits to be killed between and inside.
IN_SMALL_STEPS = """
from dataclasses import replace
from flows import cli, suits
from flows.run import extraction, loading, scoring
from warehouse import intake
loading.BATCH_DOCUMENTS = extraction.BATCH_CASES = extraction.SMALLEST_BATCH = 12
suits.SUITS = tuple(replace(suit, batch_documents=12) for suit in suits.SUITS)
scoring.BATCH_SEARCHES = 12
intake.PART_WEIGHT = 200
loading.PORTION_BYTES = 40_000
cli.main()
"""


class Run:
    """A backfill whose every process carries a mark, by which they can be found after their parent has gone."""

    def __init__(self, source, home, env):
        self.mark = f"CRASH_MARK={uuid.uuid4().hex}"
        command = [sys.executable, "-c", IN_SMALL_STEPS, "backfill", source, "--home", home, "--workers", "2"]
        self.process = subprocess.Popen(command, env=env | dict([self.mark.split("=")]), stderr=subprocess.PIPE)
        self.home, self.started = home, time.time()

    def processes(self):
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if self.mark.encode() in path.read_bytes():
                    found.append(int(path.parent.name))
        return found

    def wait_until_writing(self):
        scratch = self.home / "scratch"  # each run makes its own
        while self.process.poll() is None and not self._is_new(scratch):
            time.sleep(0.005)

    def _is_new(self, path):
        with suppress(FileNotFoundError):
            return path.stat().st_ctime > self.started

    def kill(self, parent_alone):
        """Returns whether it was still running."""
        for pid in [self.process.pid] + ([] if parent_alone else self.processes()):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.communicate()
        deadline = time.monotonic() + 120  # the watchdog stays to report the kill, and has to import Prefect first
        while self.processes() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not self.processes(), "a process outlived its parent"
        return self.process.returncode == -signal.SIGKILL

    def finish(self):
        _, messages = self.process.communicate()
        assert self.process.returncode == 0, messages.decode()


class Scenario:
    """A loaded home, and a second load that adds, amends, repeats and withdraws documents."""

    def __init__(self, folder, env):
        self.folder, self.env, self.source = folder, env, folder / "second"
        first = write_zip(folder / "202401.zip", [*map(judgment, range(1, 13)), *map(unrelated, range(1, 20))])
        amended = judgment(2) | {"JFULL": judgment(2)["JFULL"] + "（更正）"}
        twin = judgment(3) | {"JID": judgment(3)["JID"][:-1] + "2"}
        later = [amended, twin, *map(judgment, range(13, 37)), *map(unrelated, range(20, 50))]
        write_zip(self.source / "202401--(20240601Update).zip", later)
        withdrawn = "".join(f'20250101,202401,臺灣臺中地方法院,"{judgment(n)["JID"]}"\n' for n in (3, 20))
        (self.source / "Delete-Infor.csv").write_text(f"刪除日期,裁判日期年月,法院名稱,裁判ID\n{withdrawn}", "utf-8")
        Run(first, folder / "base", env).finish()
        self.before = tables(folder / "base")
        run = self.start()
        started = time.monotonic()
        run.finish()
        self.seconds = time.monotonic() - started
        self.after = tables(run.home)

    def start(self, env=None):
        home = self.folder / "home"
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(self.folder / "base", home)
        run = Run(self.source, home, env or self.env)
        run.wait_until_writing()
        return run

    def check_readers(self, home):
        assert tables(home) in (self.before, self.after), "a reader saw a mixture of two publications"
        for path in home.glob("published/*/*.parquet"):
            pq.read_table(path)

    def check_recovery(self, home):
        self.check_readers(home)
        Run(self.source, home, self.env).finish()
        assert tables(home) == self.after
        for name, rows in self.after.items():
            assert sum(pq.read_metadata(path).num_rows for path in home.glob(f"published/{name}/*")) == len(rows)
        stored = [i for path in home.glob("texts/*") for i in pq.read_table(path)["doc_id"].to_pylist()]
        assert len(stored) == len(set(stored))
        assert judgment(3)["JID"] not in stored

    def kill_and_recover(self, chance, kills, env=None):
        """Kill a run, and the runs that take up its work, up to `kills` times. Returns how many came in time."""
        run = self.start(env)
        for landed in range(kills):
            if landed:
                self.check_readers(run.home)
                run = Run(self.source, run.home, self.env)
                run.wait_until_writing()
            started = time.monotonic()
            with suppress(subprocess.TimeoutExpired):
                run.process.wait(chance.uniform(0, self.seconds))
                if not landed:  # the machine has become faster, and later kills would come too late as well
                    self.seconds = time.monotonic() - started
            if not run.kill(parent_alone=chance.random() < 0.5):
                break
        else:
            landed = kills
        self.check_recovery(run.home)
        return landed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch) / "prefect", one_run=True)
        server.wait_until_ready()
        scenario = Scenario(Path(scratch), os.environ | {"PREFECT_API_URL": server.url})
        kills = 0
        while kills < options.kills:
            # Now and then a run has a Prefect server of its own, which must die too.
            env = dict(os.environ) if chance.random() < 0.1 else None
            kills += scenario.kill_and_recover(chance, min(4, options.kills - kills), env)
            print(f"\r{kills} kills", end="", file=sys.stderr)
        server.stop()
    print(f"\n{kills} kills, about half of the parent alone: each recovery gave the tables of an undisturbed one")


if __name__ == "__main__":
    main()
