"""A GGUF file as a model. Its server starts when needed, and ends when idle."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from friday_desktop.errors import ModelError, UsageError
from friday_desktop.language import tr
from friday_desktop.llm.builtin import children
from friday_desktop.llm.client import ChatModel
from friday_desktop.llm.connection import Connection
from friday_desktop.llm.model import Completion, Message, OnText
from friday_desktop.llm.providers import Provider
from friday_desktop.text import short_path

# While llama.cpp reads a long prompt, its reports of progress show that it is alive.
_PROVIDER = Provider("Built-in", is_local=True, fields={"max_tokens": 2048, "temperature": 0, "return_progress": True})


def check_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            problem = "" if file.read(4) == b"GGUF" else tr("it isn't a GGUF file")
    except OSError as error:
        problem = str(error.strerror)
    if problem:
        raise UsageError(
            tr(
                "Friday can't use {path}: {problem}. Choose a model with `friday setup`.",
                path=short_path(str(path)),
                problem=problem,
            )
        )


class BuiltInModel:
    def __init__(
        self,
        path: Path,
        log: Path,
        *,
        is_small: bool,
        patience: float,
        context_tokens: int = 0,
        idle_seconds: float = 600,
    ) -> None:
        self.name, self.is_small, self.context_tokens = path.stem, is_small, context_tokens or 8192
        self._path, self._log, self._window = path, log, self.context_tokens
        self._patience, self._idle_seconds = patience, idle_seconds
        self._running: tuple[asyncio.subprocess.Process, ChatModel] | None = None
        self._turn = asyncio.Lock()  # One request at a time: they would only share the same cores.
        self._idle: asyncio.Task[None] | None = None

    @property
    def is_loaded(self) -> bool:
        return self._running is not None and self._running[0].returncode is None

    async def load(self) -> None:
        async with self._turn:
            await self._chat()
            self._restart_idle_clock()

    async def complete(
        self, messages: Sequence[Message], schema: dict[str, Any], on_text: OnText | None = None
    ) -> Completion:
        async with self._turn:
            chat = await self._chat()
            try:
                return await chat.complete(messages, schema, on_text)
            except ModelError as error:
                await asyncio.sleep(0.1)  # The connection breaks a moment before a crash is known.
                if self.is_loaded:
                    raise
                raise ModelError(tr("The built-in model stopped. {advice}", advice=self._advice)) from error
            finally:
                self.context_tokens = chat.context_tokens
                self._restart_idle_clock()

    async def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        await self._unload()

    @property
    def _advice(self) -> str:
        return tr(
            "Free some memory or choose another model. The cause may be in {log}.", log=short_path(str(self._log))
        )

    async def _chat(self) -> ChatModel:
        if self._running and self.is_loaded:
            return self._running[1]
        await self._unload()
        check_file(self._path)
        key = secrets.token_hex(24)
        async with AsyncExitStack() as unless_loaded:
            orders = {"path": str(self._path), "key": key, "context_tokens": self._window}
            child = await children.start("serve", orders, self._log)
            unless_loaded.push_async_callback(children.end, child)
            assert child.stdout
            address = (await child.stdout.readline()).decode().strip()
            if not address.startswith("http://127.0.0.1:"):
                shown = short_path(str(self._path))
                raise UsageError(
                    tr(
                        "Friday couldn't load {shown}, which may be damaged or too large. {advice}",
                        shown=shown,
                        advice=self._advice,
                    )
                )
            connection = await asyncio.to_thread(Connection, f"{address}/v1", key, _PROVIDER, self._patience)
            unless_loaded.pop_all()
        self._running = child, ChatModel(connection, self.name, context_tokens=self.context_tokens)
        return self._running[1]

    def _restart_idle_clock(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._running:
            self._idle = asyncio.create_task(self._unload_when_idle())

    async def _unload_when_idle(self) -> None:
        await asyncio.sleep(self._idle_seconds)
        async with self._turn:
            await self._unload()

    async def _unload(self) -> None:
        if self._running:
            (child, chat), self._running = self._running, None
            await children.end(child)
            await chat.close()
