"""Model servers that are already running on this computer."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass

from friday_desktop.errors import FridayError
from friday_desktop.language import tr
from friday_desktop.llm.addresses import normalised
from friday_desktop.llm.connection import Connection
from friday_desktop.llm.providers import CUSTOM, is_small, provider_at, providers

_PATIENCE = 2


@dataclass(frozen=True, slots=True)
class LocalServer:
    name: str
    base_url: str
    models: list[str]  # the best guess first


def usual_addresses() -> list[str]:
    """FRIDAY_LOCAL_SERVERS replaces them with a comma-separated list, which may be empty."""
    chosen = os.environ.get("FRIDAY_LOCAL_SERVERS")
    if chosen is None:
        return [provider.base_url for provider in providers().values() if provider.is_local]
    return [normalised(address) for address in chosen.split(",") if address.strip()]


async def find_servers(addresses: list[str]) -> list[LocalServer]:
    """Those that have a chat model. No key is sent."""
    return [server for server in await asyncio.gather(*map(_ask, addresses)) if server]


async def _ask(base_url: str) -> LocalServer | None:
    provider = provider_at(base_url)
    connection = await asyncio.to_thread(Connection, base_url, None, provider, _PATIENCE)
    models = []
    try:
        with suppress(FridayError):
            # Ollama lists its hosted models too, which nobody should get by choosing a local server.
            models = [model for model in await connection.models() if not model.endswith((":cloud", "-cloud"))]
    finally:
        await connection.close()
    name = tr("A model server") if provider is CUSTOM else provider.name
    return LocalServer(name, base_url, sorted(models, key=is_small)) if models else None
