"""One request, and the redirects that it may follow."""

import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import Message
from pathlib import PurePosixPath
from typing import Any

import httpx2

from friday_desktop.llm.addresses import is_loopback
from friday_desktop.tools.web.addresses import checked

MAX_READ_BYTES = 50_000_000
_REDIRECTS, _SECONDS = 10, 30
_AGENT = "Mozilla/5.0 (compatible; Friday)"


@contextmanager
def fetch(url: str, method: str = "GET", **content: Any) -> Iterator[httpx2.Response]:
    """A response whose body is yet to be read. Headers and a body go to the first host alone, and a body only once."""
    first = address = httpx2.URL(checked(url))
    try:
        for _ in range(_REDIRECTS + 1):
            # A proxy can't reach this computer's own servers.
            client = httpx2.Client(
                headers={"User-Agent": _AGENT}, timeout=_SECONDS, trust_env=not is_loopback(str(address))
            )
            with client, client.stream(method, address, **content) as response:
                if not response.has_redirect_location or method != "GET":
                    yield response
                    return
                address = address.join(response.headers["Location"])
            if address.netloc != first.netloc or (address.scheme, first.scheme) == ("http", "https"):
                content = {}
            if address.netloc != first.netloc and _is_private(address):
                raise PermissionError(
                    f"{first.host} redirects to the private address {address}, which wasn't followed."
                )
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise OSError(f"{address.host} couldn't be reached: {error or type(error).__name__}") from error
    raise OSError(f"{url} redirects more than {_REDIRECTS} times.")


def require_success(response: httpx2.Response) -> None:
    if not response.is_success:
        raise OSError(f"{response.url} answered {response.status_code} {response.reason_phrase}.")


def body_of(response: httpx2.Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_READ_BYTES:
            raise ValueError(f"{response.url} is over {MAX_READ_BYTES // 10**6} MB. Download it instead.")
    return bytes(body)


def file_name(response: httpx2.Response) -> str:
    """The name that the server suggests, made unable to leave its folder or to hide."""
    header = Message()
    header["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    suggested = PurePosixPath((header.get_filename() or response.url.path).replace("\\", "/")).name
    return "".join(filter(str.isprintable, suggested)).strip(". ")[-120:] or "download"


def _is_private(address: httpx2.URL) -> bool:
    try:
        found = socket.getaddrinfo(address.host, None)
    except socket.gaierror:
        return "." not in address.host  # only a proxy can resolve it, and a bare name is one of the intranet's
    return not all(ipaddress.ip_address(each[4][0]).is_global for each in found)
