"""Keeping the schedule: Prefect deployments of the nightly run and of retraining, and a server if the user has none."""

import errno
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from flows.court.access import Court
from flows.errors import TryLaterError, UsageError, refuse_on_windows
from flows.home import Home, HomeLike
from flows.orchestration.api import Server, check_users_api, quiet_prefect, users_api, using
from flows.settings import load_settings

USUAL_PORT = 4200
_API_URL, _PASSWORD = "PREFECT_API_URL", "PREFECT_API_AUTH_STRING"


def serve(
    home: HomeLike = None,
    *,
    cron: str | None = None,
    timezone: str | None = None,
    port: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    ready: Callable[[str], None] = print,
) -> None:
    """Keep the schedules of the nightly run and of retraining until interrupted. `ready` is told them."""
    refuse_on_windows()
    at = Home.at(home)
    settings = load_settings(at, cron=cron, timezone=timezone, port=port, workers=workers, cluster=cluster)
    Court.configured(settings.court)  # a mistake should show now, and not at one in the morning
    with _serve_lock(at), quiet_prefect(at):
        from flows.orchestration import deployment

        crons = {"nightly": settings.cron} | ({"retrain": settings.retrain_cron} if settings.retrain_cron else {})
        schedules = {flow: deployment.schedule(line, settings.timezone) for flow, line in crons.items()}
        with _api(at, settings.port) as (own_api, addresses):
            parameters, deployments, lines = {"workers": workers, "cluster": cluster}, {}, [addresses]
            for flow, schedule in schedules.items():
                name = flow if own_api else deployment.shared_name(at)
                deployments[flow] = deployment.deploy(flow, name, schedule, parameters)
                lines.append(
                    f"Deployment {name} runs at '{crons[flow]}', {settings.timezone}."
                    + ("" if own_api else f" (ljp-{flow})")
                )
            ready("\n".join(lines))
            deployment.keep_schedule(deployments, at, own_api)


@contextmanager
def _serve_lock(home: Home) -> Iterator[None]:
    """Allows one `serve` for each home. Runs take another lock, `Home.lock`."""
    home.inbox.mkdir(parents=True, exist_ok=True)
    home.prefect.mkdir(mode=0o700, exist_ok=True)
    try:
        held = FileLock(home.prefect / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise TryLaterError(f"Another `ljp serve` keeps the schedule of {home.root}.") from None
    with held:
        yield


@contextmanager
def _api(home: Home, port: int | None) -> Iterator[tuple[dict[str, str], str]]:
    """The variables that lead to our own server, none if the user has one; and what to tell the user."""
    if users_api():
        yield {}, f"Prefect's API: {check_users_api()}"
        return
    chosen = os.environ.get(_PASSWORD)
    # On Linux the server knows its owner's connections, and needs no password.
    invented = None if chosen or sys.platform == "linux" else f"ljp:{secrets.token_hex(16)}"
    server = _start_server(home, port, chosen or invented)
    try:
        password = f" (password {invented})" if invented else ""
        addresses = f"Prefect's API: {server.url}\nPrefect's pages: {server.url.removesuffix('/api')}{password}"
        with using(server):
            yield {_API_URL: server.url} | ({_PASSWORD: invented} if invented else {}), addresses
    finally:
        server.stop()


def _start_server(home: Home, port: int | None, password: str | None) -> Server:
    try:
        return Server(
            home.prefect / "server", one_run=False, port=USUAL_PORT if port is None else port, password=password
        )
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        if port is None:
            return _start_server(home, 0, password)
        raise UsageError(f"Cannot listen on port {port}: {os.strerror(error.errno)}.") from None
