"""The Prefect flows. Their parameters are plain values, so that a deployment can carry them, and never secrets."""

import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote_to_bytes

from prefect import flow
from prefect.artifacts import create_markdown_artifact

from flows.court import daily, monthly
from flows.court.access import Court, Report
from flows.court.lists import store_lists
from flows.errors import FAILED, SOME_REFUSED, TRY_LATER, TryLaterError
from flows.home import Home
from flows.run.arrivals import whole_files
from flows.run.feeds import Feed, Months, file_feeds
from flows.run.stages import Feeds, run
from flows.run.summary import Summary
from flows.settings import Settings, load_settings
from warehouse.schema.records import InputError
from warehouse.store import Store

_OUTCOMES = {0: "done", FAILED: "failed", SOME_REFUSED: "done, but some input was refused", TRY_LATER: "try later"}


@flow(name="ljp-nightly", persist_result=False)
def nightly_flow(
    home: str, workers: int | None = None, cluster: str | None = None, lists: Report | None = None
) -> Summary:
    """Pull the inbox and the configured sources; extract, score and publish.

    Args:
        lists: How storing the court's lists went, where the caller has done that already.
    """
    at = Home.at(home)
    settings = load_settings(at, workers=workers, cluster=cluster)
    paths = [at.inbox, *(at.root / path.expanduser() for path in settings.sources)]
    court = Court.configured(settings.court)
    report = lists or store_lists(at, court)

    def feeds(summary: Summary, store: Store) -> Iterator[Feed]:
        if court:  # first, because the service closes at six
            yield from daily.feeds(at, court, report)
        yield from whole_files(at, paths, summary.notes.append)
        if court:
            yield from monthly.feeds(at, court, report, store, None)

    return _run(at, "nightly", settings, feeds, report)


@flow(name="ljp-backfill", persist_result=False)
def backfill_flow(
    home: str,
    file_urls: list[str],
    first_month: str | None = None,
    last_month: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Summary:
    """Load these files or, given none, the court's months.

    Paths come as `file://` URLs, since Prefect stores parameters as JSON and a file's name need not be UTF-8.
    """
    paths = [Path(os.fsdecode(unquote_to_bytes(url.removeprefix("file://")))) for url in file_urls]
    at, months, report = Home.at(home), Months.parse(first_month, last_month), Report()
    settings = load_settings(at, workers=workers, cluster=cluster)
    court = None if paths else Court.configured(settings.court)
    if court:
        monthly.store_withdrawals(at, court, report)

    def feeds(_: Summary, store: Store) -> Iterator[Feed]:
        return monthly.feeds(at, court, report, store, months) if court else file_feeds(at, paths, months)

    return _run(at, "backfill", settings, feeds, report)


@flow(name="ljp-requests", persist_result=False)
def requests_flow(home: str, command: str) -> Summary:
    """Carry out the waiting withdrawals and corrections, and read nothing."""
    at = Home.at(home)
    return _run(at, command, load_settings(at), None, Report())


def _run(home: Home, command: str, settings: Settings, feeds: Feeds | None, report: Report) -> Summary:
    summary, status = Summary(), FAILED
    try:
        try:
            summary = run(home, command, settings, feeds)
        except TryLaterError as error:  # only a scheduled run: the others come here holding the home
            report.delays.append(str(error))
        summary.notes += report.notes + report.delays
        summary.try_later = bool(report.delays)
        if report.failures:
            failure = InputError(" ".join(report.failures))
            home.note_failure(command, failure)
            raise InputError(f"{failure}\n{summary}")
        status = summary.exit_status
        return summary
    finally:
        _leave_artifact(command, status, summary)


def _leave_artifact(command: str, status: int, summary: Summary) -> None:
    """Counts only: files' names may be people's, and the server may be shared."""
    # A run that broke off or never began has no counts, which is not to say that they were zero.
    rows = [f"| {name} | {value} |" for name, value in summary.as_row().items()] if summary.seconds else []
    table = [f"| {command} | {_OUTCOMES[status]} |", "|---|--:|", *rows]
    create_markdown_artifact("\n".join(table), key=f"ljp-{command}-summary")
