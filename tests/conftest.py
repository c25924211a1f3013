"""One Prefect server for all the tests, since starting one takes seconds. Ask for `prefect_server` to run flows."""

import os
import tempfile

import pytest

from flows.orchestration.api import QUIET, Server, send_records
from tests.running import using_prefect

# Before anything imports Prefect, which reads its settings once.
for name in [name for name in os.environ if name.startswith(("PREFECT_", "LJP_"))]:
    del os.environ[name]
_PREFECT_HOME = tempfile.TemporaryDirectory(prefix="ljp-prefect-")
os.environ.update(QUIET, PREFECT_HOME=_PREFECT_HOME.name)


@pytest.fixture(scope="session")
def prefect_url(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("prefect"), one_run=True)
    server.wait_until_ready()
    yield server.url
    send_records()
    server.stop()


@pytest.fixture
def prefect_server(prefect_url):
    """Flows in this process, and in the commands that it starts, use the shared server."""
    with using_prefect(prefect_url):
        yield prefect_url
