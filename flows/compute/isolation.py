"""Running a batch in a worker process, so that an item that hangs or crashes it costs only that item.

A process pool would not do: one dead worker breaks it, nothing says which item was to blame, and Dask's daemonic
workers may not start one.
"""

import os
import pickle
import signal
import subprocess
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, LifoQueue
from typing import IO, cast

from flows.compute.children import start_child
from warehouse.schema.records import InputError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_TRACEBACK_LENGTH = 8000
"""Of a longer one, the end is kept."""


@dataclass(frozen=True)
class Failure:
    """An item that raised an error, or hung or killed its worker."""

    cause: str
    is_fatal: bool = False
    """The fault lies with the installation, a model or the machine, so no document is set aside for it."""
    traceback: str = field(default="", repr=False)
    """May quote a document: for the owner's log alone."""

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        text = "".join(traceback.format_exception(error))[-_TRACEBACK_LENGTH:]
        if isinstance(error, InputError | ImportError | OSError):
            return cls(str(error), is_fatal=True, traceback=text)
        # Where, and not the message: that may quote a name, and causes are published.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return cls(f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}", traceback=text)


class _Worker:
    def __init__(self, *preloaded: str) -> None:
        self._stderr = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 - `close` closes it
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._stderr}
        self._process = start_child("flows.compute.worker", *preloaded, env=os.environ | _ONE_THREAD, **pipes)
        self._requests, self._answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)

    def answers(self, job: bytes, start: int, count: int, seconds: int) -> Iterator[bytes]:
        """A greeting, then the answer for each item from `start`; fewer if the process dies."""
        with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
            pickle.dump((job, start, seconds), self._requests)
            self._requests.flush()
            for _ in range(start, count + 1):
                yield pickle.load(self._answers)

    def last_output(self) -> str:
        """The end of its standard error, where Python says at which line it crashed or hung."""
        self._stderr.seek(max(0, self._stderr.seek(0, os.SEEK_END) - _TRACEBACK_LENGTH))
        return self._stderr.read().decode(errors="replace")

    def kill(self) -> int:
        self._process.kill()
        return self._process.wait()

    def close(self) -> int:
        status = self.kill()
        self._answers.close()
        self._stderr.close()
        with suppress(BrokenPipeError):
            self._requests.close()
        return status


_SPARE: LifoQueue[_Worker] = LifoQueue()


@contextmanager
def spare_workers(count: int) -> Iterator[None]:
    """Start workers before any run asks for them, so that they load while it waits for something else."""
    try:
        for _ in range(count):
            _SPARE.put(_Worker("flows.compute.jobs", "flows.compute.reading", "flows.suits"))
        yield
    finally:
        with suppress(Empty):
            while True:
                _SPARE.get_nowait().close()


class Workers:
    """As many processes as there are threads that call `run`; each is kept for the next batch."""

    def __init__(self) -> None:
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._alive: set[_Worker] = set()
        self._stopped = False

    def run(self, job: bytes, count: int, seconds: int, tries: int = 2) -> list[bytes]:
        """`job` is a pickled function and its `count` items. Returns each one's pickled result or `Failure`."""
        results: list[bytes] = []
        suspect = None
        while len(results) < count and not self._stopped:
            worker = self._take()
            answers = list(worker.answers(job, len(results), count, seconds))
            results += answers[1:]
            if len(results) == count:
                self._idle.put(worker)
                break
            self._alive.discard(worker)
            output, status = worker.last_output(), worker.close()
            # One death may be the machine's doing; a second on the same item is the item's.
            if suspect == (len(results), bool(answers)) or (answers and tries == 1):
                cause = _cause_of_death(status, seconds) if answers else "a worker cannot start"
                failure = Failure(cause, is_fatal=not answers, traceback=output)
                results += [pickle.dumps(failure)] * (count - len(results) if failure.is_fatal else 1)
            else:
                suspect = len(results), bool(answers)
        return results

    def stop(self) -> None:
        self._stopped = True
        for worker in list(self._alive):
            worker.kill()
        while not self._idle.empty():
            self._idle.get().close()

    def _take(self) -> _Worker:
        with suppress(Empty):
            return self._idle.get_nowait()
        try:
            worker = _SPARE.get_nowait()
        except Empty:
            worker = _Worker()
        self._alive.add(worker)
        return worker


def _cause_of_death(status: int, seconds: int) -> str:
    if status == -signal.SIGALRM:
        return f"hung a worker for more than {seconds} s"
    return f"crashed a worker ({signal.Signals(-status).name if status < 0 else f'exit status {status}'})"
