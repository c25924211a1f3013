"""The Prefect flows. Prefect stores their parameters and states, so paths and errors go round it, in a `Call`."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from prefect import Flow, flow, tags
from prefect.artifacts import create_markdown_artifact
from prefect.client.schemas.objects import FlowRun, State
from prefect.context import SyncClientContext
from prefect.flow_engine import run_flow_sync
from prefect.runtime import flow_run
from prefect.states import Completed, Failed

from flows.court import daily, monthly
from flows.court.access import Court, Report
from flows.court.lists import store_lists
from flows.errors import FAILED, SOME_REFUSED, TRY_LATER, TryLaterError
from flows.home import Home
from flows.orchestration.abandoned import mark_all_crashed, watchdog
from flows.orchestration.api import users_api
from flows.orchestration.tasks import Tasks, log
from flows.retraining import train_what_is_due
from flows.run.arrivals import whole_files
from flows.run.feeds import Feed, Months, file_feeds
from flows.run.stages import Feeds, run
from flows.run.summary import Summary
from flows.settings import Settings, load_settings
from warehouse.schema.records import InputError
from warehouse.store import Store

_OUTCOMES = {0: "done", FAILED: "failed", SOME_REFUSED: "done, but some input was refused", TRY_LATER: "try later"}


@dataclass
class Call:
    """What a flow is given and gives back without Prefect's knowledge."""

    home: Home
    paths: Sequence[Path] = ()
    scheduled: FlowRun | None = None
    """The deployment's run to carry out. Without one, the caller holds the home."""
    tasks: Tasks = field(default_factory=Tasks)
    report: Report = field(default_factory=Report)
    summary: Summary = field(default_factory=Summary)
    error: Exception | None = None

    def start(self, pipeline: Flow[..., State[Any]], **parameters: object) -> Summary:
        """Run the flow, and return its summary or raise its error."""
        with ExitStack() as stack:
            stack.callback(_CALL.reset, _CALL.set(self))
            stack.enter_context(SyncClientContext.get_or_create())  # one connection for all that follows
            if users_api() and not self.scheduled:
                tag = f"ljp-home-{self.home.fingerprint}"
                mark_all_crashed(tags={"all_": [tag]})  # their watchdogs died too, as in a power cut
                stack.enter_context(tags(tag))
            state = run_flow_sync(pipeline, self.scheduled, parameters, return_type="state")
        if self.error:
            raise self.error
        if isinstance(state, State) and not state.is_completed():
            raise InputError(f"Prefect ended the run as {state}.")
        return self.summary


_CALL: ContextVar[Call] = ContextVar("call")


@flow(name="ljp-nightly", persist_result=False)
def nightly_flow(workers: int | None = None, cluster: str | None = None) -> State[Any]:
    """Pull the inbox and the configured sources; extract, score and publish."""

    def plan(call: Call, settings: Settings) -> Feeds:
        home, court = call.home, Court.configured(settings.court, call.tasks)
        paths = [home.inbox, *(home.root / path.expanduser() for path in settings.sources)]
        store_lists(home, court, call.report)

        def feeds(summary: Summary, store: Store) -> Iterator[Feed]:
            if court:  # first, because the service closes at six
                yield from daily.feeds(home, court, call.report)
            yield from whole_files(home, paths, summary.notes.append)
            if court:
                yield from monthly.feeds(home, court, call.report, store, None)

        return feeds

    return _final_state("nightly", plan, workers=workers, cluster=cluster)


@flow(name="ljp-backfill", persist_result=False)
def backfill_flow(
    first_month: str | None = None,
    last_month: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> State[Any]:
    """Load the files that the command names or, given none, the court's months."""

    def plan(call: Call, settings: Settings) -> Feeds:
        months = Months.parse(first_month, last_month)
        if call.paths or not (court := Court.configured(settings.court, call.tasks)):
            return lambda *_: file_feeds(call.home, call.paths, months)
        monthly.store_withdrawals(call.home, court, call.report)
        return lambda _, store: monthly.feeds(call.home, court, call.report, store, months)

    return _final_state("backfill", plan, workers=workers, cluster=cluster)


@flow(name="ljp-requests", persist_result=False)
def requests_flow(command: str) -> State[Any]:
    """Carry out the waiting withdrawals, corrections and retries, and read nothing."""
    return _final_state(command, lambda *_: None)


@flow(name="ljp-retrain", persist_result=False)
def retrain_flow(workers: int | None = None, cluster: str | None = None) -> State[Any]:
    """Train the models that have enough new cases; score with those that win their trials, and publish."""

    def plan(call: Call, _: Settings) -> None:
        train = partial(train_what_is_due, call.home, lambda _: None)
        trained = call.tasks.run("train", "what is due", train, lambda s: f"Trained {s.counts['trained']} models.")
        call.report.notes += trained.notes
        call.report.failures += trained.problems

    return _final_state("retrain", plan, workers=workers, cluster=cluster)


SCHEDULED = {"nightly": nightly_flow, "retrain": retrain_flow}
"""The flows that `ljp serve` deploys."""


def _final_state(command: str, plan: Callable[[Call, Settings], Feeds | None], **overrides: object) -> State[Any]:
    """Run on the feeds that `plan` chooses, and tell Prefect the outcome in counts."""
    call = _CALL.get()
    with ExitStack() as stack:
        if users_api() and not call.scheduled:  # `ljp serve` watches its own runs
            stack.enter_context(watchdog(flow_run.id))
        try:
            settings = load_settings(call.home, **overrides)
            _run(call, command, settings, plan(call, settings))
        except Exception as error:
            call.error = error
    status = FAILED if call.error else call.summary.exit_status
    # A run that broke off or never began has no counts, which is not to say that they were zero.
    rows = [f"| {name} | {value} |" for name, value in call.summary.as_row().items()] if call.summary.seconds else []
    table = [f"| {command} | {_OUTCOMES[status]} |", "|---|--:|", *rows]
    if users_api():
        create_markdown_artifact("\n".join(table), key=f"ljp-{command}-summary")
    message = f"{_OUTCOMES[status].capitalize()}. {call.summary.totals() if rows else ''}".strip()
    if call.error:
        message += f" {type(call.error).__name__}: the command's output has the cause."
    log(message, level=logging.ERROR if call.error else logging.WARNING if status else logging.INFO)
    if call.error:
        return Failed(message=message)
    return Completed(name="SomeRefused" if status == SOME_REFUSED else "Completed", message=message)


def _run(call: Call, command: str, settings: Settings, feeds: Feeds | None) -> None:
    report = call.report
    try:
        call.summary = run(call.home, command, settings, feeds, call.tasks)
    except TryLaterError as error:  # only a scheduled run: the others come here holding the home
        report.delays.append(str(error))
    call.summary.notes += report.notes + report.delays
    call.summary.try_later = bool(report.delays)
    if report.failures:
        failure = InputError(" ".join(report.failures))
        call.home.note_failure(command, failure)
        raise InputError(f"{failure}\n{call.summary}")
