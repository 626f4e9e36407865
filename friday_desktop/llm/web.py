"""HTTP clients that use the environment's proxies, but never for this computer."""

import httpx2

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.llm.addresses import is_loopback

_CONNECT_SECONDS = 10


def client_for(url: str, read_seconds: float | None) -> httpx2.AsyncClient:
    try:
        return httpx2.AsyncClient(
            timeout=httpx2.Timeout(read_seconds, connect=_CONNECT_SECONDS),
            # A transport of our own turns proxies off, and keeps the environment's certificates.
            transport=httpx2.AsyncHTTPTransport() if is_loopback(url) else None,
        )
    except (ValueError, httpx2.InvalidURL):
        raise UsageError(
            tr(
                "Friday can't use the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY. "
                "Its address must start with http://, https:// or socks5://."
            )
        ) from None


def cause(error: BaseException) -> str:
    """The innermost reason for a failed connection, in a few words."""
    while inner := error.__cause__ or error.__context__:
        if isinstance(error, httpx2.TimeoutException):
            return tr("timed out")
        error = inner.exceptions[0] if isinstance(inner, ExceptionGroup) else inner
    if isinstance(error, ConnectionRefusedError):
        return tr("connection refused")
    return str(getattr(error, "strerror", None) or error).rstrip(".") or tr("the connection was lost")
