"""What the court has listed and we have yet to store: in SQLite, so that it can grow while a run holds the home."""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flows.home import Home
from warehouse.schema.records import InputError

FORMAT = 1
EAGER_TRIES = 5
"""An id that the court has failed on this often is asked for only once a week."""
_WEEK_SECONDS = 7 * 24 * 3600

_TABLES = f"""
    CREATE TABLE IF NOT EXISTS waiting (jid TEXT PRIMARY KEY, listed_at REAL, faults INTEGER, failed_at REAL);
    CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value TEXT);
    PRAGMA user_version = {FORMAT};"""


def size(home: Home) -> int:
    """How many ids wait to be fetched."""
    if not _path(home).exists():
        return 0
    with _open(home) as db:
        return int(db.execute("SELECT count(*) FROM waiting").fetchone()[0])


def add(home: Home, jids: list[str], held: Callable[[list[str]], list[str]]) -> None:
    """Queue the daily list, whole or not at all.

    The court gives every run of one night the same list, which takes over an hour to fetch. So a repeated list
    adds nothing until it has been worked off, and then only the `held` ids, whose withdrawal would matter.
    """
    fingerprint = hashlib.sha256("\n".join(sorted(jids)).encode()).hexdigest()
    with _open(home) as db:
        if db.execute("SELECT 1 FROM marks WHERE name = 'last_list' AND value = ?", [fingerprint]).fetchone():
            jids = [] if db.execute("SELECT 1 FROM waiting WHERE faults = 0").fetchone() else held(jids)
        now = time.time()
        db.executemany(
            "INSERT INTO waiting VALUES (?, ?, 0, 0) ON CONFLICT (jid) DO UPDATE SET listed_at = excluded.listed_at",
            [(jid, now) for jid in jids],
        )
        db.execute("REPLACE INTO marks VALUES ('last_list', ?)", [fingerprint])


def due(home: Home) -> list[str]:
    """The oldest first, but those that have failed last, so that they hold up nothing."""
    with _open(home) as db:
        sql = "SELECT jid FROM waiting WHERE faults < ? OR failed_at < ? ORDER BY faults, rowid"
        return [jid for (jid,) in db.execute(sql, [EAGER_TRIES, time.time() - _WEEK_SECONDS])]


def record_fetch(home: Home, stored: Collection[str], failed: Collection[str], asked_at: float) -> None:
    """Take the `stored` ids off the queue, unless listed again since `asked_at`; count a fault for the `failed`."""
    with _open(home) as db:
        db.executemany("DELETE FROM waiting WHERE jid = ? AND listed_at <= ?", [(jid, asked_at) for jid in stored])
        sql = "UPDATE waiting SET faults = faults + 1, failed_at = ? WHERE jid = ?"
        db.executemany(sql, [(asked_at, jid) for jid in failed])


def first_newest_month(home: Home, newest: str) -> str:
    """The newest month on offer when this home first looked, which is `newest` if that is now."""
    with _open(home) as db:
        db.execute("INSERT OR IGNORE INTO marks VALUES ('first_newest_month', ?)", [newest])
        return str(db.execute("SELECT value FROM marks WHERE name = 'first_newest_month'").fetchone()[0])


def _path(home: Home) -> Path:
    return home.queue / "court.sqlite"


@contextmanager
def _open(home: Home) -> Iterator[sqlite3.Connection]:
    """What is changed within is one transaction."""
    home.queue.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(_path(home), timeout=60)) as db, db:
            [version] = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise InputError(f"{_path(home)} comes from a later release of ljp-engine: upgrade it.")
            if not version:
                db.executescript(_TABLES)
            yield db
    except sqlite3.DatabaseError as error:
        raise InputError(f"{_path(home)} cannot be used: {error}") from None
