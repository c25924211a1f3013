"""The log of workers' tracebacks. They may quote a document, so it is the owner's alone, and withdrawal cleans it."""

import json
import re
import textwrap
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from pathlib import Path

from flows.compute.isolation import Failure
from warehouse.files import remove_unfinished, whole_file

MOST_ENTRIES = 200


class TracebackLog:
    """An entry is a line of JSON (the time, the documents and the cause), then the traceback, indented."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, failures: Sequence[tuple[Failure, Sequence[str]]]) -> None:
        """Each failure comes with the ids of the documents that it may quote."""
        entries = []
        for failure, doc_ids in failures:
            heading = {"at": f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC", "doc_ids": doc_ids, "cause": failure.cause}
            entries.append(f"{json.dumps(heading, ensure_ascii=False)}\n{textwrap.indent(failure.traceback, '  ')}\n")
        if entries:
            self._write((self._entries() + entries)[-MOST_ENTRIES:])

    def erase(self, withdrawn_among: Callable[[list[str]], Collection[str]], *, unattributed: bool) -> None:
        """Remove the entries of withdrawn documents and, with `unattributed`, those that name no document."""
        remove_unfinished(self._path.parent)
        entries = {entry: _doc_ids(entry) for entry in self._entries()}
        if entries:
            gone = set(withdrawn_among([doc_id for doc_ids in entries.values() for doc_id in doc_ids]))
            kept = [entry for entry, ids in entries.items() if (gone.isdisjoint(ids) if ids else not unattributed)]
            if len(kept) < len(entries):
                self._write(kept)

    def _entries(self) -> list[str]:
        text = self._path.read_text(encoding="utf-8", errors="replace") if self._path.exists() else ""
        return [entry for entry in re.split(r"(?m)^(?=\{)", text) if entry]

    def _write(self, entries: list[str]) -> None:
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        with whole_file(self._path, 0o600) as draft:
            draft.write_text("".join(entries), encoding="utf-8", errors="backslashreplace")


def _doc_ids(entry: str) -> list[str]:
    try:
        return list(json.loads(entry.partition("\n")[0])["doc_ids"])
    except (ValueError, KeyError):  # its owner has edited the log
        return []
