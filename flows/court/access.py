"""The court's account, which comes from the environment alone, and what a run reports of the court's troubles."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from flows.errors import UsageError
from flows.settings import CourtSettings
from warehouse.schema.records import InputError
from warehouse.sources.court import (
    DAILY_URL,
    MONTHLY_URL,
    Account,
    CourtError,
    DailyClient,
    LoginFailed,
    MonthlyClient,
    Pace,
    ServiceClosed,
    Unavailable,
)

if TYPE_CHECKING:
    from flows.orchestration.tasks import Tasks

USER, PASSWORD = "LJP_COURT_USER", "LJP_COURT_PASSWORD"

Client = TypeVar("Client", DailyClient, MonthlyClient)
Result = TypeVar("Result")

_LONGEST_DELAY_SECONDS = 300


@dataclass(frozen=True)
class Court:
    account: Account
    settings: CourtSettings
    tasks: Tasks | None = None
    """Within a flow, where Prefect repeats what fails on the network. Outside one, the clients do."""

    @classmethod
    def configured(cls, settings: CourtSettings, tasks: Tasks | None = None) -> Court | None:
        user, password = os.environ.get(USER), os.environ.get(PASSWORD)
        if not user and not password:
            return None
        if not user or not password:
            raise UsageError(f"Set both {USER} and {PASSWORD} to use the court's services, or neither.")
        return cls(Account(user, password), settings, tasks)

    def daily(self) -> DailyClient:
        return self._client(DailyClient, self.settings.daily_url or DAILY_URL, "daily_url")

    def monthly(self) -> MonthlyClient:
        return self._client(MonthlyClient, self.settings.monthly_url or MONTHLY_URL, "monthly_url")

    def fetch(
        self,
        subject: str,
        work: Callable[[], Result],
        describe: Callable[[Result], str],
        may_retry: Callable[[], bool] = lambda: True,
    ) -> Result:
        """Call `work`, which uses a client, as a `fetch` task that is retried while the service is `Unavailable`."""
        if not self.tasks:
            return work()
        backoff, retries = self.settings.backoff_seconds, self.settings.attempts - 1
        delays = [min(backoff * 2**number, _LONGEST_DELAY_SECONDS) for number in range(retries)]
        return self.tasks.run(
            "fetch", subject, work, describe, delays, lambda error: isinstance(error, Unavailable) and may_retry()
        )

    def _client(self, kind: type[Client], url: str, setting: str) -> Client:
        attempts = 1 if self.tasks else self.settings.attempts
        pace = Pace(self.settings.pause_seconds, attempts, self.settings.backoff_seconds)
        try:
            return kind(self.account, url, pace)
        except InputError as error:
            raise UsageError(f"ljp.toml: court.{setting}: {error}") from None


@dataclass
class Report:
    """No trouble at the court stops a run: it is gathered here, and told when the rest has been published."""

    notes: list[str] = field(default_factory=list)
    delays: list[str] = field(default_factory=list)
    """What a later run may find mended."""
    failures: list[str] = field(default_factory=list)
    """What needs a person."""
    stopped: list[str] = field(default_factory=list)
    """The services that this run must leave alone: more logins could lock the account."""

    @contextmanager
    def trying(self, service: str, what: str) -> Iterator[None]:
        """Catch and record the court's errors. `what` completes "Could not ..."."""
        try:
            yield
        except (ServiceClosed, Unavailable) as error:
            self.delays.append(f"A later run will {what}: {error}.")
            self.stopped.append(service)
        except CourtError as error:
            advice = f" Check {USER} and {PASSWORD}." if type(error) is LoginFailed else ""
            self.failures.append(f"Could not {what}: {error}.{advice}")
            if isinstance(error, LoginFailed):
                self.stopped.append(service)
