"""API keys: one for each endpoint, in the OS keyring or the environment and nowhere else."""

import asyncio
import hashlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.llm.addresses import is_the_environments, normalised

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

SERVICE = "friday-desktop"
_UNLOCK_SECONDS = 60
_OS_KEYRINGS = {f"keyring.backends.{name}" for name in ("SecretService", "libsecret", "kwallet", "macOS", "Windows")}


def checked(key: str) -> str:
    """A key that can go in a header. The HTTP library's own complaint would quote it."""
    if not all("!" <= character <= "~" for character in key.strip()):
        raise UsageError(tr("The API key holds a space or an unusual character. Copy it again."))
    return key.strip()


class Keys:
    """An empty file marks each endpoint with a saved key, so that no other makes the keyring ask to be unlocked."""

    def __init__(self, data_folder: Path, unlock_seconds: float = _UNLOCK_SECONDS) -> None:
        self._marks = data_folder / "keyring"
        self._unlock_seconds = unlock_seconds
        self._for_this_run: dict[str, str] = {}

    def from_environment(self, base_url: str) -> str | None:
        """OPENAI_API_KEY, which belongs to OPENAI_BASE_URL if that is set, and otherwise to OpenAI."""
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        return key if key and is_the_environments(base_url) else None

    def is_saved(self, base_url: str) -> bool:
        """Whether the keyring was given a key for this endpoint. It is not opened."""
        return self._mark(base_url).exists()

    async def get(self, base_url: str) -> str | None:
        """None if there is no key, or if the keyring stays locked."""
        endpoint = normalised(base_url)
        key = self.from_environment(endpoint) or self._for_this_run.get(endpoint)
        if key or not self.is_saved(endpoint):
            return key
        return await in_keyring(lambda keyring: keyring.get_password(SERVICE, endpoint), self._unlock_seconds)

    async def set(self, base_url: str, key: str) -> bool:
        """False if there is no usable keyring, and the key is kept for this run only."""
        endpoint, key = normalised(base_url), checked(key)

        def save(keyring: "KeyringBackend") -> str:
            keyring.set_password(SERVICE, endpoint, key)
            self._marks.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._mark(endpoint).touch(0o600)
            return key

        self._for_this_run[endpoint] = key
        if await in_keyring(save, self._unlock_seconds) is None:
            return False
        self._for_this_run.pop(endpoint, None)
        return True

    async def delete(self, base_url: str) -> None:
        endpoint = normalised(base_url)
        self._for_this_run.pop(endpoint, None)
        if self.is_saved(endpoint):
            self._mark(endpoint).unlink(missing_ok=True)
            await in_keyring(lambda keyring: keyring.delete_password(SERVICE, endpoint), self._unlock_seconds)

    def _mark(self, base_url: str) -> Path:
        return self._marks / hashlib.sha256(normalised(base_url).encode()).hexdigest()


async def in_keyring(action: Callable[["KeyringBackend"], str | None], seconds: float = _UNLOCK_SECONDS) -> str | None:
    """None if it can't be used. A locked one blocks until its prompt is answered, so exit doesn't wait for this."""
    result: Future[str | None] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            result.set_result(action(_os_keyring()))
        except Exception:  # Each back end has errors of its own, and all mean that it can't be used.
            result.set_result(None)

    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(result), seconds)
    except TimeoutError:
        return None


def _os_keyring() -> "KeyringBackend":
    """Never an add-on back end, since some of those write plain text."""
    import keyring

    chosen = keyring.get_keyring()
    candidates: list[KeyringBackend] = getattr(chosen, "backends", [chosen])
    if not any(type(each).__module__ in _OS_KEYRINGS for each in candidates):
        # The library keeps its first finding, but at login the keyring may start after Friday.
        with suppress(KeyError):  # it has no finding if a setting chose for it
            keyring.backend.get_all_keyring.reset()
        keyring.core.init_backend()
        candidates = getattr(chosen := keyring.get_keyring(), "backends", [chosen])
    return next(found for found in candidates if type(found).__module__ in _OS_KEYRINGS)
