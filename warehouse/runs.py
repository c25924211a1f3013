"""The record of runs and of trials."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import pyarrow as pa

from warehouse.schema.bookkeeping import RUNS
from warehouse.schema.table import Row
from warehouse.schema.trials import TRIALS
from warehouse.store import Store


def start_run(store: Store, command: str, now: datetime) -> int:
    with store.transaction():
        store.update(RUNS, "status = 'interrupted'", "status = 'running'")
        [number] = store.column("SELECT coalesce(max(run_no), 0) + 1 FROM runs")
        row = {"run_no": number, "command": command, "status": "running", "started_at": now, "part": 0}
        store.insert(RUNS, pa.Table.from_pylist([row]))
    return int(number)


def update_run(store: Store, number: int, values: Mapping[str, object]) -> None:
    with store.transaction():
        store.update(RUNS, ", ".join(f"{name} = ?" for name in values), f"run_no = {number}", *values.values())


def store_trials(store: Store, rows: Sequence[Row]) -> None:
    if store.column("SELECT count(*) FROM trials") != [len(rows)]:
        with store.transaction():
            store.delete(TRIALS, "true")
            store.insert(TRIALS, TRIALS.from_rows(rows).append_column("part", pa.repeat(0, len(rows))))
