"""The Prefect flows. Their parameters are plain values, so that a deployment can carry them."""

import os
from pathlib import Path
from urllib.parse import unquote_to_bytes

from prefect import flow
from prefect.artifacts import create_markdown_artifact

from flows.arrivals import whole_files
from flows.feeds import Months, file_feeds
from flows.home import Home
from flows.run import Feeds, run
from flows.settings import Settings, load_settings
from flows.summary import Summary


@flow(name="ljp-nightly", persist_result=False)
def nightly_flow(home: str, workers: int | None = None, cluster: str | None = None) -> Summary:
    at = Home.at(home)
    settings = load_settings(at, workers=workers, cluster=cluster)
    paths = [at.inbox, *(at.root / path.expanduser() for path in settings.sources)]
    return _run(at, "nightly", settings, lambda summary: whole_files(at, paths, summary.notes.append))


@flow(name="ljp-backfill", persist_result=False)
def backfill_flow(
    home: str,
    file_urls: list[str],
    first_month: str | None = None,
    last_month: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Summary:
    """Paths come as `file://` URLs, since Prefect stores parameters as JSON and a file's name need not be UTF-8."""
    paths = [Path(os.fsdecode(unquote_to_bytes(url.removeprefix("file://")))) for url in file_urls]
    at, months = Home.at(home), Months.parse(first_month, last_month)
    settings = load_settings(at, workers=workers, cluster=cluster)
    return _run(at, "backfill", settings, lambda _: file_feeds(at, paths, months))


@flow(name="ljp-requests", persist_result=False)
def requests_flow(home: str, command: str) -> Summary:
    """Carry out the waiting withdrawals and corrections, and read nothing."""
    at = Home.at(home)
    return _run(at, command, load_settings(at), None)


def _run(home: Home, command: str, settings: Settings, feeds: Feeds | None) -> Summary:
    summary = run(home, command, settings, feeds)
    # Counts only: files' names may be people's, and the server may be shared.
    lines = [f"| {name} | {value} |" for name, value in summary.as_row().items()]
    create_markdown_artifact("\n".join([f"| {command} | |", "|---|--:|", *lines]), key=f"ljp-{command}-summary")
    return summary
