"""Running the engine in tests, on invented judgments."""

import json
import os
import subprocess
import sys
import time
import zipfile
from collections import defaultdict
from contextlib import contextmanager
from unittest import mock

from flows.compute.isolation import Workers
from flows.demo.judgments import STORIES, record
from warehouse.query import query
from warehouse.schema.catalog import PUBLISHED

LJP = [sys.executable, "-m", "flows.cli"]


class _WarmWorkers(Workers):
    def stop(self):
        """They serve the next run, since starting them takes most of a small one. They die with the tests."""


_WARM = defaultdict(_WarmWorkers)


@contextmanager
def using_prefect(url):
    """For fixtures wider than one test: `with using_prefect(prefect_url): ...`."""
    from prefect import settings

    workers = defaultdict(lambda: _WARM[os.environ.get("PYTHONPATH")])
    with (
        mock.patch.dict(os.environ, PREFECT_API_URL=url),
        settings.temporary_settings({settings.PREFECT_API_URL: url}),
        mock.patch("flows.compute.batches._WORKERS", workers),
        mock.patch("flows.run.arrivals.QUIET_SECONDS", 0),
    ):
        yield


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def ljp(*arguments, **options):
    return subprocess.run([*LJP, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False, **options)


def judgment(number):
    """An invented road-death judgment as open data; each number gives another id and text."""
    return record(STORIES[(number - 1) % len(STORIES)], number)


def unrelated(number):
    text = f"臺灣臺中地方法院支付命令\r\n112年度示促字第{number}號\r\n債務人應向債權人清償新臺幣{number}元。"
    return {"JID": f"TCDV,112,示促,{number},20240101,1", "JDATE": "20240101", "JTITLE": "支付命令", "JFULL": text}


def write_zip(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for document in records:
            archive.writestr(f"{document['JID']}.json", json.dumps(document, ensure_ascii=False))
    return path


def rows(home, sql, *params):
    return [tuple(row.values()) for row in query(home / "published", sql, params).to_pylist()]


def tables(home):
    """All that is published, less what tells the time."""
    timed = {"prediction_history": "scored_at", "corrections": "corrected_at"}
    return {
        name: rows(home, f"SELECT * {f'EXCLUDE {timed[name]}' if name in timed else ''} FROM {name} ORDER BY ALL")
        for name in PUBLISHED
        if name != "runs"
    }
