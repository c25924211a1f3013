import asyncio
import os
import socket
import sys

import httpx
import pytest
from starlette.responses import PlainTextResponse

from flows.orchestration.owner_only import OwnerOnly

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the server has a password")
NOBODY = 65534


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def status(listener, caller, **headers):
    """What the gate answers to a request that came over this connection."""
    transport = httpx.ASGITransport(OwnerOnly(PlainTextResponse("in")), client=caller)
    request = httpx.Request("GET", f"http://127.0.0.1:{listener.getsockname()[1]}/", headers=headers)
    return asyncio.run(transport.handle_async_request(request)).status_code


def test_the_owner_is_let_in_but_not_a_foreign_page_in_the_owners_browser(listener):
    with socket.create_connection(listener.getsockname()) as connection:
        caller = connection.getsockname()
        assert status(listener, caller) == 200
        assert status(listener, caller, host="localhost:4200", origin="http://127.0.0.1:4200") == 200
        assert status(listener, caller, origin="http://elsewhere.invalid") == 403
        assert status(listener, caller, origin="http://127.0.0.1:1") == 403
        assert status(listener, caller, host="elsewhere.invalid") == 403
    assert status(listener, caller) == 403


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can open a socket as another account")
def test_another_account_is_kept_out(listener):
    os.seteuid(NOBODY)
    try:
        connection = socket.socket()
    finally:
        os.seteuid(0)
    with connection:
        connection.connect(listener.getsockname())
        assert status(listener, connection.getsockname()) == 403
