"""Work that goes wrong in the ways that a worker must survive."""

import os
import signal
import time
from pathlib import Path

from extractors.taiwan.extractor import TAIWAN
from flows.compute import jobs


def act(item):
    if item == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if item == "hang":
        time.sleep(60)
    if item == "raise":
        raise ValueError("a name")
    if isinstance(item, Path) and not item.exists():  # dies only the first time
        item.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    print("chatter")
    return "fine"


def extract_or_crash(extractors, tables, case):
    if any("示訴,2," in document.doc_id for document, _ in case[0]):
        act("crash")
    return jobs.extract(extractors, tables, case)


def score_or_raise(model, tables):
    if any("示訴,3," in doc_id for rows in tables.values() for doc_id in rows["doc_id"].to_pylist()):
        act("raise")
    return jobs.score(model, tables)


def screen_or_crash(document):
    act({"2": "crash", "3": "raise"}.get(document.doc_id.split(",")[3]))
    return TAIWAN.screen(document)
