"""Runs for Python users, and for the commands of the same names."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from flows import requests
from flows.court.access import PASSWORD, USER, Court, Report
from flows.court.lists import store_lists
from flows.errors import TryLaterError, UsageError, refuse_on_windows
from flows.home import Home, HomeLike
from flows.orchestration.api import prefect_api
from flows.run.feeds import Months
from flows.run.summary import Summary
from flows.settings import Settings, load_settings


def nightly(home: HomeLike = None, *, workers: int | None = None, cluster: str | None = None) -> Summary:
    """Pull the inbox and the configured sources, then extract, score and publish."""
    refuse_on_windows()
    at = Home.at(home)
    settings = load_settings(at, workers=workers, cluster=cluster)
    court = Court.configured(settings.court)
    with ExitStack() as stack:
        try:
            stack.enter_context(prefect_api(at, _spare(settings)))
        except Exception as error:  # no run can start, but the court's lists may not come again
            store_lists(at, court, report := Report())
            if isinstance(error, TryLaterError) and court:
                outcome = report.failures + report.delays or ["The court's lists are stored."]
                raise TryLaterError(" ".join([str(error), *outcome])) from None
            raise
        from flows.pipelines import Call, nightly_flow

        return Call(at).start(nightly_flow, workers=workers, cluster=cluster)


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
    refuse_on_windows()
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
    with prefect_api(at, _spare(settings)):
        from flows.pipelines import Call, backfill_flow

        months = {"first_month": first_month, "last_month": last_month}
        return Call(at, wanted).start(backfill_flow, **months, workers=workers, cluster=cluster)


def withdraw(doc_ids: Sequence[str], home: HomeLike = None) -> Summary:
    """Erase documents for good, and bar their return. One that has no id of its own may go by its file's name."""
    from flows.withdrawal import plan_withdrawal

    at = _home_with_warehouse(home)
    doc_ids, notes = plan_withdrawal(at, [doc_ids] if isinstance(doc_ids, str) else doc_ids)
    requests.submit(at, withdrawals=doc_ids)
    summary = carry_out_requests(at, "withdraw")
    summary.notes += notes
    return summary


def retry(home: HomeLike = None) -> Summary:
    """Extract and score again the documents that were set aside."""
    at = _home_with_warehouse(home)
    requests.submit(at, retry=True)
    return carry_out_requests(at, "retry")


def retrain(home: HomeLike = None, progress: Callable[[str], None] = lambda _: None) -> Summary:
    """Train each model that has enough new cases; then score with any that won its trial, and publish the trials."""
    from flows.retraining import train_what_is_due

    at = _home_with_warehouse(home)
    trained = train_what_is_due(at, progress)
    try:
        return carry_out_requests(at, "retrain").add_notes(trained) if trained.counts["trained"] else trained
    except TryLaterError:
        trained.notes.append("Another run holds the home. It, or the next, will score and publish.")
        return trained


def _spare(settings: Settings) -> int:
    """A small run would not use more than two."""
    return 0 if settings.cluster else min(settings.workers, 2)


def _home_with_warehouse(home: HomeLike) -> Home:
    from warehouse.soundness import check_before_run

    refuse_on_windows()
    at = Home.at(home)
    if not at.warehouse.exists():
        check_before_run(at.warehouse, at.texts, at.published)
        raise UsageError(f"{at.root} holds no warehouse.")
    return at


def carry_out_requests(home: HomeLike, command: str) -> Summary:
    """Apply the queued withdrawals, corrections and retries, then extract, score and publish what they change.

    The run is recorded under `command`. Raises `TryLaterError` if another holds the home; the requests stay queued.
    """
    at = Home.at(home)
    try:
        with prefect_api(at):
            from flows.pipelines import Call, requests_flow

            return Call(at).start(requests_flow, command=command)
    except TryLaterError:
        raise TryLaterError(
            f"Another run holds {at.root}. The request is stored, and that run or the next will carry it out."
        ) from None
