"""Prefect without set-up: quiet, with no telemetry, and with a server of our own unless the user has chosen one.

Prefect's temporary server is not used because it outlives a killed parent and lets any local user in.
"""

import importlib
import logging
import os
import re
import secrets
import shutil
import socket
import sqlite3
import subprocess
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from flows.compute.children import start_child
from flows.compute.isolation import spare_workers
from flows.errors import UsageError
from flows.home import Home
from warehouse.files import whole_file
from warehouse.schema.records import InputError

QUIET = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    "PREFECT_LOGGING_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL",
}
_STARTUP_SECONDS = 300


def users_api() -> str | None:
    """The address of a Prefect server that outlasts the run, if there is one: the user's, or that of `ljp serve`."""
    return os.environ.get("PREFECT_API_URL")


def _api_of_profile() -> str | None:
    """That of `prefect config set` or `prefect cloud login`. Asking Prefect would fix its settings before ours."""
    home = Path(os.environ.get("PREFECT_HOME") or "~/.prefect")
    path = Path(os.environ.get("PREFECT_PROFILES_PATH") or home / "profiles.toml").expanduser()
    if "PREFECT_API_URL" in os.environ or not path.is_file():  # an empty variable asks for the run's own server
        return None
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise UsageError(f"{path} is not TOML in UTF-8: {error}") from None
    profile = stored.get("profiles", {}).get(os.environ.get("PREFECT_PROFILE") or stored.get("active"), {})
    return str(profile.get("PREFECT_API_URL") or "") or None


@contextmanager
def quiet_prefect(home: Home) -> Iterator[None]:
    """Import and use Prefect within this. The user's variables stand; environment and logging are put back after."""
    ours = QUIET | {"PREFECT_LOGGING_SETTINGS_PATH": str(Path(__file__).with_name("logging.yml"))}
    chosen = users_api() or _api_of_profile()
    if not chosen:
        ours["PREFECT_HOME"] = str(home.prefect)
    ours = {name: value for name, value in ours.items() if name not in os.environ}
    if chosen:
        ours["PREFECT_API_URL"] = chosen
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    if direct != "*" and "127.0.0.1" not in direct:  # an office proxy cannot reach our loopback
        ours["no_proxy"] = f"{direct},127.0.0.1".lstrip(",")
    with ExitStack() as undo:
        for name, value in ours.items():
            if name in os.environ:
                undo.callback(os.environ.__setitem__, name, os.environ[name])
            else:
                undo.callback(os.environ.pop, name, None)
            os.environ[name] = value
        for logger in map(logging.getLogger, ("prefect", "EventsWorker", "APILogWorker")):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield


class Server:
    """A Prefect server on loopback, with its records in `folder`. It starts at once and dies with this process."""

    def __init__(self, folder: Path, *, one_run: bool, port: int = 0, password: str | None = None) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._log, self.password = folder / "server.log", password
        env = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")} | QUIET
        env |= {"PREFECT_HOME": str(folder), "PREFECT_API_BLOCKS_REGISTER_ON_START": "false"}
        # By default the pages are unpacked into Prefect's installation, which may be read-only.
        env["PREFECT_SERVER_UI_STATIC_DIRECTORY"] = str(folder / "pages")
        if password:
            env["PREFECT_SERVER_API_AUTH_STRING"] = password
        with socket.create_server(("127.0.0.1", port)) as listener, self._log.open("wb") as log:
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
            self._process = start_child(
                "flows.orchestration.prefect_server",
                str(listener.fileno()),
                "one-run" if one_run else "schedule",
                env=env | {"PREFECT_SERVER_UI_API_URL": self.url},
                cwd=folder,  # away from any .env or prefect.toml of the user's
                pass_fds=[listener.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def wait_until_ready(self) -> None:
        import httpx

        try:
            # The socket listens already, so the answer comes as soon as the server is up.
            httpx.get(f"{self.url}/health", timeout=_STARTUP_SECONDS, trust_env=False).raise_for_status()
        except httpx.HTTPError as error:
            last_words = self._log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"Prefect's server did not start: {last_words or error}") from None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def prefect_api(home: Home, spare: int = 0) -> Iterator[None]:
    """Hold the home, with a Prefect API for the flows that run meanwhile. A server starts beside `spare` workers."""
    with home.lock(), quiet_prefect(home):
        if users_api():
            check_users_api()
            try:
                yield
            finally:
                send_records()
            return
        folder, password = home.prefect / "one-run", f"ljp:{secrets.token_hex(16)}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700, parents=True)
        # Building Prefect's empty database takes longer than all the rest of its start, so the home keeps one.
        database, blank = folder / "prefect.db", home.prefect / f"blank-{version('prefect')}.db"
        if blank.exists():
            shutil.copyfile(blank, database)
        server = Server(folder, one_run=True, password=password)
        try:
            with spare_workers(spare):
                importlib.import_module("flows.pipelines")  # while the server starts
                with using(server):
                    if not blank.exists():
                        with whole_file(blank) as draft, closing(sqlite3.connect(database)) as fresh:
                            fresh.execute("VACUUM INTO ?", [str(draft)])
                    yield
        finally:
            server.stop()
            shutil.rmtree(folder, ignore_errors=True)


def check_users_api() -> str:
    """The address in PREFECT_API_URL, without any password, once it has answered."""
    import httpx
    from prefect.client.orchestration import get_client

    url = re.sub(r"//[^/]*@", "//", os.environ["PREFECT_API_URL"])
    try:
        with get_client(sync_client=True) as client:
            client.read_flows(limit=1)
    except (httpx.HTTPError, httpx.InvalidURL, RuntimeError) as error:
        cause = error.__cause__ or error
        why = f"HTTP {cause.response.status_code}" if isinstance(cause, httpx.HTTPStatusError) else cause
        raise InputError(f"PREFECT_API_URL is {url}, which cannot be used: {why}") from None
    return url


@contextmanager
def using(server: Server) -> Iterator[None]:
    """Point this process's Prefect at `server`."""
    from prefect import settings

    ours: dict[Any, object] = {
        settings.PREFECT_API_URL: server.url,
        settings.PREFECT_API_AUTH_STRING: server.password,
        settings.PREFECT_LOGGING_TO_API_ENABLED: False,
    }
    server.wait_until_ready()
    with settings.temporary_settings(ours):
        try:
            yield
        finally:
            send_records()


def send_records() -> None:
    """Wait for the tasks' states and log lines that Prefect sends in the background."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    for worker in (APILogWorker, EventsWorker):
        worker.drain_all(timeout=5)
