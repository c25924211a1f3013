"""Timing a command as a user runs it, with the memory of all its processes."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

LJP = Path(sys.executable).with_name("ljp")


class Measure(NamedTuple):
    seconds: float
    peak_mb: float
    """The most that the command, its workers and its Prefect server held at one time. Shared pages count in each."""
    largest_mb: float
    """The most that any one of them held."""


def measure(*command, env=None):
    started, peak, largest = time.perf_counter(), 0, 0
    with psutil.Popen(list(map(str, command)), env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while True:
            try:
                _, messages = process.communicate(timeout=0.25)
                break
            except subprocess.TimeoutExpired:
                with suppress(psutil.Error):
                    sizes = [p.memory_info().rss for p in [process, *process.children(recursive=True)]]
                    peak, largest = max(peak, sum(sizes)), max(largest, *sizes)
    assert process.returncode == 0, messages.decode()
    return Measure(time.perf_counter() - started, peak / 1e6, largest / 1e6)


def best_seconds(repeats, *command, env=None):
    return min(measure(*command, env=env).seconds for _ in range(repeats))


def show(path, figure, baseline, target):
    print(f"{path:<34}{figure:<34}{baseline:<42}target: {target}", flush=True)
