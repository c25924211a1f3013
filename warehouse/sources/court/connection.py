"""What both services need: verified TLS, pauses, retries, and messages without secrets."""

import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self, TypeVar

import httpx
import orjson

from warehouse.schema.records import InputError
from warehouse.sources import limits
from warehouse.sources.court.errors import Unavailable, UnexpectedReply

T = TypeVar("T")

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LONGEST_WAIT_SECONDS = 300
_QUOTED_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class Account:
    user: str = field(repr=False)
    password: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Pace:
    pause_seconds: float = 0.25
    """Between the end of one call and the start of the next."""
    attempts: int = 5
    backoff_seconds: float = 2.0
    """Before the second attempt. It doubles with each further one."""
    timeout_seconds: float = 60.0
    """Of silence; a long download may take any time."""
    sleep: Callable[[float], None] = field(default=time.sleep, repr=False)


class Transient(Exception):
    """A failure that another attempt may not meet."""

    def __init__(self, cause: str, wait_seconds: float = 0) -> None:
        super().__init__(cause)
        self.wait_seconds = wait_seconds


def tls_context() -> ssl.SSLContext:
    """Certificates and host names are verified. Python 3.13's strict profile alone rejects the court's chain."""
    context = httpx.create_ssl_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


class Connection:
    """The base of a service's client, to be used in a `with` block."""

    def __init__(self, account: Account, base_url: str, pace: Pace | None = None) -> None:
        try:
            url = httpx.URL(base_url)
        except httpx.InvalidURL:
            url = httpx.URL()
        local = url.host in _LOOPBACK
        if url.userinfo or not url.host or url.scheme not in (("https", "http") if local else ("https",)):
            raise InputError("the court's address must be an https:// URL with no password in it")
        self._account, self._pace, self._host = account, pace or Pace(), url.host
        self._token = ""
        self._next_call = 0.0
        self._http = httpx.Client(
            base_url=url,
            verify=tls_context(),
            timeout=self._pace.timeout_seconds,
            trust_env=not local,
            headers={"User-Agent": "ljp-engine"},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def _retrying(self, attempt: Callable[[], T]) -> T:
        cause, wait = "", 0.0
        for number in range(self._pace.attempts):
            if number:
                backoff = self._pace.backoff_seconds * 2 ** (number - 1)
                self._pace.sleep(min(max(backoff, wait), _LONGEST_WAIT_SECONDS))
            elif (pause := self._next_call - time.monotonic()) > 0:
                self._pace.sleep(pause)
            try:
                return attempt()
            except Transient as error:
                cause, wait = str(error), error.wait_seconds
            except httpx.RequestError as error:
                cause, wait = self._quote(f"{type(error).__name__}: {error}"), 0
            finally:
                self._next_call = time.monotonic() + self._pace.pause_seconds
        # A caller that does its own retrying must heed Retry-After too.
        self._next_call = max(self._next_call, time.monotonic() + min(wait, _LONGEST_WAIT_SECONDS))
        times = f" {self._pace.attempts} times, last" if self._pace.attempts > 1 else ""
        # Raised outside the handlers, since httpx's errors carry the request and so the password.
        raise Unavailable(f"{self._host} failed{times} with {cause}")

    def _exchange(self, path: str, body: dict[str, str] | None = None) -> tuple[int, object]:
        """GET, or POST `body`. Gives the status and the JSON reply, or its text where it is not JSON."""

        def attempt() -> tuple[int, bytes]:
            with self._http.stream("POST" if body else "GET", path, json=body) as response:
                raise_if_transient(response)
                content = bytearray()
                for block in response.iter_bytes():
                    content += block
                    if len(content) > limits.DOCUMENT_BYTES:
                        raise UnexpectedReply(str(limits.too_large(f"the reply to {path}", limits.DOCUMENT_BYTES)))
                return response.status_code, bytes(content)

        status, content = self._retrying(attempt)
        text = content.decode("utf-8-sig", "replace")
        try:
            return status, orjson.loads(text)
        except orjson.JSONDecodeError:
            return status, text

    def _quote(self, message: str) -> str:
        """A server's words, which may echo what it was sent."""
        for secret in sorted({self._account.user, self._account.password, self._token} - {""}, key=len, reverse=True):
            message = message.replace(secret, "***")
        return " ".join(message[:_QUOTED_CHARACTERS].split())


def raise_if_transient(response: httpx.Response) -> None:
    if response.is_server_error or response.status_code in (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS):
        wait = response.headers.get("Retry-After", "")
        raise Transient(f"HTTP {response.status_code}", float(wait) if wait.isdecimal() else 0)


def field_of(reply: object, name: str) -> object:
    """A field of a JSON object in any letter case, which the services do not keep to. None if there is none."""
    fields = reply.items() if isinstance(reply, dict) else ()
    return next((value for key, value in fields if key.lower() == name.lower()), None)
