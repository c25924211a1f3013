"""Withdrawals, corrections and retries wait in the queue, so that they can be made while a run holds the home."""

import json
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from flows.home import Home
from warehouse.files import whole_file
from warehouse.schema.records import InputError
from warehouse.schema.table import Row

FORMAT = 1


def submit(
    home: Home, *, withdrawals: Sequence[str] = (), corrections: Sequence[Row] = (), retry: bool = False
) -> None:
    """A correction has the columns of `corrections`, less correction_no and corrected_at."""
    home.queue.mkdir(mode=0o700, parents=True, exist_ok=True)
    now = time.time_ns()
    request = {
        "format": FORMAT,
        "at": now / 1e9,
        "withdrawals": list(withdrawals),
        "corrections": list(corrections),
        "retry": retry,
    }
    with whole_file(home.queue / f"request-{now}-{uuid.uuid4().hex[:8]}.json") as draft:
        draft.write_text(json.dumps(request), encoding="ascii")


def waiting(home: Home) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each request with its file, oldest first. Whoever carries it out removes the file."""
    for path in sorted(home.queue.glob("request-*.json")):
        try:
            request = json.loads(path.read_bytes())
        except FileNotFoundError:  # a run has just carried it out
            continue
        except ValueError as error:
            raise InputError(f"{path} is damaged ({error}): remove it and make the request again.") from None
        if request["format"] > FORMAT:
            raise InputError(f"{path} comes from a later release of ljp-engine: upgrade it.")
        yield path, request
