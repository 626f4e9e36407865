"""Endpoint addresses."""

import ipaddress
import os
from urllib.parse import urlsplit

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.llm.providers import provider_at

OPENAI = "https://api.openai.com/v1"


def normalised(base_url: str) -> str:
    """One spelling for each endpoint, under which its key is kept. Empty means OpenAI."""
    try:
        parts = urlsplit(base_url.strip() or OPENAI)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    # The address is not repeated: what is wrong with it may be that it holds a key.
    if not is_valid or parts.username or parts.query or " " in parts.geturl() or not parts.geturl().isprintable():
        raise UsageError(
            tr(
                "The model's address must look like https://example.com/v1, with no password or query. "
                "Correct it in Settings, with `friday setup` or in OPENAI_BASE_URL."
            )
        )
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    origin, path = f"{parts.scheme}://{host}", parts.path.rstrip("/").removesuffix("/chat/completions").rstrip("/")
    return origin + (path if path.endswith("/v1") else provider_at(origin).path or path)


def is_the_environments(base_url: str) -> bool:
    """Whether the OPENAI_* variables are meant for this endpoint."""
    return normalised(base_url) == normalised(os.environ.get("OPENAI_BASE_URL", ""))


def is_loopback(base_url: str) -> bool:
    host = urlsplit(base_url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
