"""Who may call: the two keys, and the checks that keep web pages from calling through a browser."""

import base64
import hmac
from contextlib import suppress
from typing import Any

from fastapi.datastructures import Headers

from syllog.addresses import host_of, is_address, is_loopback
from syllog.api import Operation
from syllog.errors import Forbidden, InvalidInput, Unauthorized
from syllog.settings import Settings


def check_exposure(settings: Settings) -> None:
    """Refuses to start a server that other machines could call without a key, unless that was chosen."""
    if not (is_loopback(settings.reachable_at) or settings.key or settings.allow_keyless):
        raise InvalidInput(
            "no_key",
            f"anyone who can reach {settings.reachable_at or 'this machine'} could call this server; set "
            "SYLLOG_API_KEY, or SYLLOG_ALLOW_KEYLESS=true on a network that you trust",
        )


class Access:
    def __init__(self, settings: Settings) -> None:
        self._key = settings.key
        self._write_key = settings.key_for_writes
        self._origins = settings.cors_origins
        self._hosts = {host_of(name) for name in [*settings.allowed_hosts, settings.host]}
        # A page that has pointed its own name at us still lacks the key.
        self._any_host = "*" in self._hosts or (self._key is not None and not settings.allowed_hosts)
        self._any_address = not is_loopback(settings.host)

    def check(self, headers: Headers, operation: Operation[Any, Any] | None) -> None:
        host = headers.get("host", "")
        if not self._any_host:
            self._check_host(host_of(host))
        offered, is_automatic = _offered_key(headers)
        may_write = _matches(offered, self._write_key)
        has_key = may_write or _matches(offered, self._key)
        if (origin := headers.get("origin")) is not None and (is_automatic or not has_key):
            self._check_origin(origin, host)
        if self._key and not has_key and not (operation and operation.keyless):
            raise Unauthorized("unauthorized", "send this server's API key as `Authorization: Bearer KEY`")
        if operation and operation.writes and not may_write and (self._key or self._write_key):
            mend = "send it as `Authorization: Bearer KEY`" if self._write_key else "this server has none"
            raise Forbidden("write_key_needed", f"a write needs the key in SYLLOG_WRITE_KEY; {mend}")

    def _check_host(self, name: str) -> None:
        """A page can point its own name at any address, and then counts as of the same origin."""
        if name and not (
            is_loopback(name) or name in self._hosts or (self._any_address and is_address(name))
        ):
            raise Forbidden(
                "host_not_allowed", f"this server does not answer to {name[:80]!r}; see SYLLOG_ALLOWED_HOSTS"
            )

    def _check_origin(self, origin: str, host: str) -> None:
        is_own_page = origin.lower() in (f"http://{host}".lower(), f"https://{host}".lower())
        if not (is_own_page or origin in self._origins or "*" in self._origins):
            raise Forbidden(
                "origin_not_allowed", f"pages of {origin[:80]!r} may not call; see SYLLOG_CORS_ORIGINS"
            )


def _offered_key(headers: Headers) -> tuple[bytes, bool]:
    """The key, and whether it is one that a browser adds to any page's request."""
    scheme, _, token = headers.get("authorization", "").encode("latin-1").partition(b" ")
    if scheme.lower() == b"basic":
        with suppress(ValueError):
            return base64.b64decode(token).partition(b":")[2], True
    if scheme.lower() == b"bearer":
        return token.strip(), False
    return headers.get("x-api-key", "").encode("latin-1"), False


def _matches(offered: bytes, key: str | None) -> bool:
    return key is not None and hmac.compare_digest(offered, key.encode())
