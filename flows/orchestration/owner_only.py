"""A gate for the schedule's Prefect server, which lets whoever reaches it act as its owner.

Loopback is open to every account on the machine, and to every page in the owner's browser. Linux tells whose a
connection is, so the owner needs no password.
"""

import os
import socket
import sys
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK = ("127.0.0.1", "localhost")
_ESTABLISHED = "01"
_REFUSAL = "This server answers only the account that runs `ljp serve`. To share it, set PREFECT_API_AUTH_STRING.\n"


class OwnerOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (_is_from_no_other_site(Headers(scope=scope)) and _is_owners(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(_REFUSAL, status_code=403)(scope, receive, send)


def _is_from_no_other_site(headers: Headers) -> bool:
    """A foreign page shows in Origin or, where it has pointed its own name at this machine, in Host."""
    name, colon, port = headers.get("host", "").partition(":")
    own_pages = [f"http://{own}{colon}{port}" for own in _LOOPBACK]
    return name in _LOOPBACK and headers.get("origin") in (None, *own_pages)


def _is_owners(scope: Scope) -> bool:
    if not scope.get("client"):
        return False
    ends = [_as_listed(*scope[end]) for end in ("client", "server")]
    for _ in range(3):  # the list is no snapshot, and may skip a socket while others come and go
        for fields in map(str.split, Path("/proc/net/tcp").read_text(encoding="ascii").splitlines()):
            # A socket that has been closed is listed as root's.
            if fields[1:4] == [*ends, _ESTABLISHED]:
                return int(fields[7]) == os.geteuid()
    return False


def _as_listed(address: str, port: int) -> str:
    return f"{int.from_bytes(socket.inet_aton(address), sys.byteorder):08X}:{port:04X}"
