"""A worker process: it computes what arrives on its input, and answers item by item."""

import faulthandler
import importlib
import os
import pickle
import signal
import sys

from flows.compute.children import follow_parent
from flows.compute.isolation import Failure
from flows.tuning import keep_pandas_from_arrow, tune_process


def main() -> None:
    follow_parent()
    tune_process()
    keep_pandas_from_arrow()
    os.nice(5)  # every worker waits for the one process that writes, so that goes first
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a library's print must not end up among the answers
    faulthandler.enable()
    faulthandler.register(signal.SIGALRM, chain=True)
    for module in sys.argv[1:]:
        importlib.import_module(module)

    def answer(value: object) -> None:
        pickle.dump(pickle.dumps(value), answers)
        answers.flush()

    while True:
        job, start, seconds = pickle.load(sys.stdin.buffer)
        work, items = pickle.loads(job)
        answer("ready")
        for item in items[start:]:
            os.ftruncate(sys.stderr.fileno(), 0)  # what is there may quote another item
            signal.alarm(seconds)  # unhandled, it ends the process even inside C code
            try:
                result = work(item)
            except Exception as error:
                result = Failure.of(error)
            signal.alarm(0)
            answer(result)


if __name__ == "__main__":
    main()
