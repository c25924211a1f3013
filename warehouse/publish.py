"""Publishing: immutable Parquet files, and one swap of the catalog that names them.

Each file has two names. The catalog uses the one in `.snapshots/`, which outlives its replacement by an hour so that
a query under way can finish. The hard link in `<table>/` is there only while the file is current, for bare globs.
"""

import fcntl
import glob
import hashlib
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from warehouse.audit import audit
from warehouse.duck import literal, new_database
from warehouse.files import UNFINISHED, remove_unfinished, whole_file
from warehouse.query import CATALOG, FOLDER_VARIABLE, create_views
from warehouse.schema.bookkeeping import PUBLISHED_FILES
from warehouse.schema.table import Table
from warehouse.store import Store

SNAPSHOTS = ".snapshots"
GRACE_SECONDS = 3600
ERASURE_WAIT_SECONDS = 20

Files = dict[tuple[str, int], str]


def write_changes(store: Store, folder: Path) -> int:
    """Write and audit the partitions that changed, and return how many. Readers see none of it until `swap`."""
    (folder / SNAPSHOTS).mkdir(parents=True, exist_ok=True)
    remove_unfinished(folder / SNAPSHOTS)
    files = _current(store)
    # Part 0 always has a file, so that an empty table can be queried.
    due = {(name, 0) for name in store.catalog.published} - files.keys()
    stamps = dict(store.rows("SELECT file, stamp FROM published_files"))
    due |= {key for key, file in files.items() if not _is_whole(_snapshot(folder, file), stamps[file])}
    due |= set(store.rows("SELECT DISTINCT table_name, part FROM dirty"))
    for name, part in sorted(due):
        files[name, part] = _write(store, folder, store.catalog.published[name], part)
    with store.transaction():
        store.rows("DELETE FROM dirty")
        store.rows("DELETE FROM published_files")
        rows = [
            {"table_name": name, "part": part, "file": file, "stamp": _stamp(_snapshot(folder, file))}
            for (name, part), file in files.items()
        ]
        store.insert(PUBLISHED_FILES, PUBLISHED_FILES.from_rows(rows))
    return len(due)


def swap(store: Store, folder: Path, *, erase: bool = False) -> int:
    """Publish what was written, and return the number of files. With `erase`, those that it replaces go at once."""
    tables = defaultdict(list)
    for (name, _), file in sorted(_current(store).items()):
        tables[name].append(file)
    remove_unfinished(folder)
    with _waiting_for_readers(folder / CATALOG) if erase else nullcontext():
        _write_catalog(folder, tables)
    for name, files in tables.items():
        _link(folder, name, files)
    current = {_snapshot(folder, file) for files in tables.values() for file in files}
    for path in set((folder / SNAPSHOTS).iterdir()) - current:
        # Losing its second name set the file's ctime.
        if erase or path.stat().st_ctime < time.time() - GRACE_SECONDS:
            path.unlink()
    return len(current)


@contextmanager
def _waiting_for_readers(catalog: Path) -> Iterator[None]:
    """Once the catalog has been replaced, give the queries on the old one time to end. DuckDB locks it for each."""
    with catalog.open("ab") if catalog.exists() else nullcontext() as replaced:
        yield
        deadline = time.monotonic() + ERASURE_WAIT_SECONDS
        while replaced and time.monotonic() < deadline:
            time.sleep(0.2)  # first, for a reader that has opened it and not yet locked it
            with suppress(BlockingIOError, PermissionError):
                fcntl.lockf(replaced, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break


def _current(store: Store) -> Files:
    return {(name, part): file for name, part, file in store.rows("SELECT table_name, part, file FROM published_files")}


def _snapshot(folder: Path, file: str) -> Path:
    return folder / SNAPSHOTS / f"{file}.pq"  # not .parquet, or a recursive glob would find each row twice


def _is_whole(snapshot: Path, stamp: str | None = None) -> bool:
    return snapshot.exists() and (_stamp(snapshot) == stamp or snapshot.stem.endswith(_digest(snapshot)))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}/{status.st_mtime_ns}"


def _digest(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def _write(store: Store, folder: Path, table: Table, part: int) -> str:
    """A file is named by its content, so that rows that come out the same leave it as it is."""
    draft = folder / SNAPSHOTS / f".part{UNFINISHED}"
    store.write(table, f"part = {part}", draft)
    audit(store, table, part, draft)
    file = f"{table.name}-{part:05}-{_digest(draft)}"
    if _is_whole(_snapshot(folder, file)):
        draft.unlink()
    else:
        with whole_file(_snapshot(folder, file)) as named:
            draft.rename(named)
    return file


def _write_catalog(folder: Path, tables: dict[str, list[str]]) -> None:
    # `ljp sql` sets the variable, so it works in a home that has been moved; other clients get the path of today.
    base = f"coalesce(getvariable('{FOLDER_VARIABLE}'), {literal(glob.escape(str(folder)))})"
    # BI tools embed DuckDB 1.x, which opens only its own storage format.
    with new_database(folder / CATALOG, storage_compatibility_version="v1.0.0") as catalog:
        for name, files in tables.items():
            paths = f"[{base} || '/{SNAPSHOTS}/' || file || '.pq' FOR file IN [{', '.join(map(literal, files))}]]"
            catalog.execute(f"CREATE VIEW {name} AS FROM read_parquet({paths}, hive_partitioning = false)")
        create_views(catalog)


def _link(folder: Path, name: str, files: list[str]) -> None:
    (folder / name).mkdir(exist_ok=True)
    wanted = {folder / name / f"{file}.parquet": _snapshot(folder, file) for file in files}
    present = set((folder / name).glob("*.parquet"))
    linked = {path for path in present & wanted.keys() if path.samefile(wanted[path])}
    for path in present - linked:
        path.unlink()
    for path in wanted.keys() - linked:
        path.hardlink_to(wanted[path])
