"""Runs for Python users, and for the commands of the same names."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from flows import requests
from flows.court.access import PASSWORD, USER, Court
from flows.court.lists import store_lists
from flows.errors import TryLaterError, UsageError
from flows.home import Home, HomeLike
from flows.orchestration.api import prefect_api
from flows.run.feeds import Months
from flows.run.summary import Summary
from flows.settings import load_settings
from warehouse.schema.ids import without_check_sql


def nightly(home: HomeLike = None, *, workers: int | None = None, cluster: str | None = None) -> Summary:
    """Pull the inbox and the configured sources, then extract, score and publish."""
    at = Home.at(home)
    court = Court.configured(load_settings(at, workers=workers, cluster=cluster).court)
    lists = store_lists(at, court)
    try:
        with prefect_api(at):
            from flows.pipelines import nightly_flow

            return nightly_flow(str(at.root), workers, cluster, lists)
    except TryLaterError as error:
        stored = ["The court's lists are stored."] if court else []
        raise TryLaterError(" ".join([str(error), *(lists.failures + lists.delays or stored)])) from None


def backfill(
    paths: Iterable[str | Path] = (),
    home: HomeLike = None,
    *,
    first_month: str | None = None,
    last_month: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Summary:
    """Load files, folders and archives or, given none, the court's months; then extract, score and publish."""
    at = Home.at(home)
    settings = load_settings(at, workers=workers, cluster=cluster)
    Months.parse(first_month, last_month)
    wanted = [Path(path).absolute() for path in ([paths] if isinstance(paths, str | Path) else paths)]
    if missing := [str(path) for path in wanted if not os.path.lexists(path)]:
        raise UsageError(f"No such file or folder: {', '.join(missing)}")
    if not wanted and not Court.configured(settings.court):
        raise UsageError(f"Name the files or folders to load, or set {USER} and {PASSWORD} to download months.")
    if not wanted and not first_month:
        raise UsageError("Name the first month to download with --from: all the court's months are over 50 GB.")
    with prefect_api(at):
        from flows.pipelines import backfill_flow

        return backfill_flow(
            str(at.root), [path.as_uri() for path in wanted], first_month, last_month, workers, cluster
        )


def withdraw(doc_ids: Sequence[str], home: HomeLike = None) -> Summary:
    """Erase documents for good, and bar their return."""
    from warehouse.query import query

    at = _loaded(home)
    doc_ids = [doc_id.strip() for doc_id in ([doc_ids] if isinstance(doc_ids, str) else doc_ids)]
    sql = f"""SELECT id, count(d.doc_id) AS found, list(copy.doc_id) FILTER (copy.doc_id NOT NULL) AS copies
             FROM (SELECT unnest(?) AS id)
             LEFT JOIN documents d ON id IN (d.doc_id, {without_check_sql("d.doc_id")})
             LEFT JOIN documents copy ON coalesce(d.duplicate_of, d.doc_id) = coalesce(copy.duplicate_of, copy.doc_id)
                                         AND copy.doc_id <> d.doc_id
             GROUP BY id ORDER BY id"""
    rows = query(at.published, sql, [doc_ids]).to_pylist()
    requests.submit(at, withdrawals=doc_ids)
    summary = carry_out_requests(at, "withdraw")
    for row in rows:
        if not row["found"]:
            summary.notes.append(f"{row['id']} was not in the warehouse. It will be kept out if it ever arrives.")
        if copies := sorted(set(row["copies"] or ()) - set(doc_ids)):
            summary.notes.append(f"The text of {row['id']} also stands as {', '.join(copies)}: withdraw that too.")
    return summary


def retry(home: HomeLike = None) -> Summary:
    """Extract and score again the documents that were set aside."""
    at = _loaded(home)
    requests.submit(at, retry=True)
    return carry_out_requests(at, "retry")


def _loaded(home: HomeLike) -> Home:
    at = Home.at(home)
    if not at.warehouse.exists():
        raise UsageError(f"{at.root} holds no warehouse.")
    return at


def carry_out_requests(home: Home, command: str) -> Summary:
    """Run for the sake of what `flows.requests` holds."""
    try:
        with prefect_api(home):
            from flows.pipelines import requests_flow

            return requests_flow(str(home.root), command)
    except TryLaterError:
        raise TryLaterError(
            f"Another run holds {home.root}. The request is stored, and that run or the next will carry it out."
        ) from None
