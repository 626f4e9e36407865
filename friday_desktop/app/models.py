"""Choosing a model, and the chosen one ready to use. The client and the keyring load when first needed."""

import asyncio
import importlib
import time
from pathlib import Path
from typing import TYPE_CHECKING

from friday_desktop.app.model_files import ModelFiles
from friday_desktop.cards import QuestionCard
from friday_desktop.errors import UsageError
from friday_desktop.events import Front, Notice, Working
from friday_desktop.language import tr
from friday_desktop.llm.addresses import OPENAI, is_loopback, normalised
from friday_desktop.llm.builtin.catalogue import PREFIX
from friday_desktop.llm.keys import Keys
from friday_desktop.llm.lessons import LessonBook, Lessons
from friday_desktop.llm.model import Message, Model
from friday_desktop.llm.providers import CUSTOM, Provider, is_small, provider_at, providers
from friday_desktop.settings import Settings, SettingsFile, overridden
from friday_desktop.text import printable, some

if TYPE_CHECKING:
    from friday_desktop.llm.builtin.model import BuiltInModel
    from friday_desktop.llm.client import ChatModel
    from friday_desktop.llm.connection import Connection
    from friday_desktop.llm.discovery import LocalServer

_TRIAL = [Message(role="user", content='Reply with this JSON and nothing else: {"ok": true}')]
_TRIAL_FORM = {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}
_LISTING_SECONDS = 20
_MODEL_SETTINGS = {"base_url", "model", "model_timeout", "context_tokens", "tools_only"}


class Models:
    def __init__(self, data_folder: Path, settings: SettingsFile) -> None:
        self.keys, self.files = Keys(data_folder), ModelFiles(data_folder)
        self._data_folder, self._settings = data_folder, settings
        self._open: tuple[object, ChatModel | BuiltInModel] | None = None
        self._opening = asyncio.Lock()

    async def warm_up(self) -> None:
        await asyncio.to_thread(importlib.import_module, "friday_desktop.llm.builtin.model")

    async def is_set_up(self) -> bool:
        """Whether anything was chosen."""
        settings = self.chosen()
        return bool(settings.base_url or settings.model or await self.keys.get(OPENAI))

    async def open(self, front: Front) -> Model:
        """The chosen model. With none, a local server or a download is offered, and the answer is saved."""
        await self.warm_up()
        from friday_desktop.llm.builtin.model import BuiltInModel

        async with self._opening:
            if not await self.is_set_up():
                await self._offer(front)
            settings = self.chosen()
            if (offer := self.files.offer_for(settings.model)) and not await self.files.obtain([offer], front):
                raise UsageError(
                    tr("{title} isn't downloaded. Try again, or choose a model with `friday setup`.", title=offer.title)
                )
            slow = asyncio.get_running_loop().call_later(1, front.show, Working(tr("Waiting for the keyring")))
            try:
                key = await self._key(settings)
            finally:
                slow.cancel()
            choice = key, settings.model_dump(include=_MODEL_SETTINGS)
            if not self._open or self._open[0] != choice:
                await self.close()
                self._open = choice, await self._build(settings, key, remembers=True)
                if not settings.model:
                    front.show(
                        Notice(
                            tr("Using {name}. Choose a model with `friday setup`.", name=printable(self._open[1].name))
                        )
                    )
            model = self._open[1]
            if isinstance(model, BuiltInModel) and not model.is_loaded:
                front.show(Working(tr("Loading the model")))
                await model.load()
            return model

    async def close(self) -> None:
        if self._open:
            (_, model), self._open = self._open, None
            await model.close()

    # What a set-up screen needs. A `key` of None means the one that Friday has for that endpoint.

    def presets(self) -> list[Provider]:
        return [*(provider for provider in providers().values() if not provider.is_local), CUSTOM]

    async def local_servers(self) -> "list[LocalServer]":
        await self.warm_up()
        from friday_desktop.llm.discovery import find_servers, usual_addresses

        return await find_servers(usual_addresses())

    async def list_models(self, base_url: str, key: str | None = None) -> list[str]:
        """The endpoint's chat models, the best guess first."""
        key = key or await self.keys.get(base_url)
        connection = await self._connect(base_url, key, _LISTING_SECONDS)
        try:
            return await connection.models() if connection.provider.lists_usable_models else []
        finally:
            await connection.close()

    async def test(self, base_url: str, model: str, key: str | None = None) -> str:
        """Send one tiny request, and say on one line how it went. Raises FridayError if it failed."""
        await self.warm_up()
        settings = self._settings.load().model_copy(update={"base_url": base_url, "model": model})
        trial = await self._build(settings, key or await self._key(settings), remembers=False)
        started = time.monotonic()
        try:
            await trial.complete(_TRIAL, _TRIAL_FORM)
        finally:
            await trial.close()
        place = tr("on this computer") if model.startswith(PREFIX) else tr("at {address}", address=normalised(base_url))
        limit = tr(" It is small, so it uses tools and writes no code.") if trial.is_small else ""
        name, seconds = printable(trial.name), time.monotonic() - started
        return tr("{model} {place} answered in {seconds:.1f} s.", model=name, place=place, seconds=seconds) + limit

    async def save(self, base_url: str, model: str, key: str | None = None) -> bool:
        """False if there is no keyring, so that the key lasts only for this run."""
        base_url = "" if model.startswith(PREFIX) else normalised(base_url)
        is_kept = await self.keys.set(base_url, key) if key else True
        await asyncio.to_thread(self._settings.update, base_url=base_url, model=model)
        await asyncio.to_thread(LessonBook(self._data_folder, base_url, model).write, Lessons())
        return is_kept

    def chosen(self) -> Settings:
        settings = self._settings.load()
        if settings.model.startswith(PREFIX) and overridden().keys() == {"base_url"}:
            return settings.model_copy(update={"model": ""})  # The variable's endpoint wins over the saved choice.
        return settings

    async def _offer(self, front: Front) -> None:
        for server in await self.local_servers():
            card = QuestionCard(
                tr("Use {models}?", models=printable(server.models[0])),
                tr(
                    "No model is set up yet. {name} is running at {address}, and has this one.",
                    name=server.name,
                    address=server.base_url,
                ),
                yes=tr("Use it"),
                no=tr("No"),
                needs_person=False,
            )
            if (await front.ask(card)).approved:
                await self.save(server.base_url, server.models[0])
                return
        if not (model := await self.files.obtain(self.files.suitable(), front)):
            raise UsageError(
                tr("No model is set up. Choose one in Settings or with `friday setup`, or set OPENAI_API_KEY.")
            )
        await self.save("", model)

    async def _key(self, settings: Settings) -> str | None:
        return None if settings.model.startswith(PREFIX) else await self.keys.get(settings.base_url)

    async def _build(self, settings: Settings, key: str | None, remembers: bool) -> "ChatModel | BuiltInModel":
        from friday_desktop.llm.builtin.model import BuiltInModel
        from friday_desktop.llm.client import ChatModel

        name = settings.model or await self._suggest(settings.base_url, key)
        small = is_small(Path(name).name) if settings.tools_only is None else settings.tools_only
        patience, window = settings.model_timeout, settings.context_tokens
        if settings.model.startswith(PREFIX):
            log = self.files.folder / "server.log"
            return BuiltInModel(self.files.path(name), log, is_small=small, patience=patience, context_tokens=window)
        connection = await self._connect(settings.base_url, key, patience)
        book = LessonBook(self._data_folder, connection.base_url, name) if remembers else None
        return await asyncio.to_thread(ChatModel, connection, name, is_small=small, context_tokens=window, book=book)

    async def _connect(self, base_url: str, key: str | None, patience: float) -> "Connection":
        await self.warm_up()
        from friday_desktop.llm.connection import Connection

        provider = provider_at(base_url := normalised(base_url))
        if not key and self.keys.is_saved(base_url):
            name = base_url if provider is CUSTOM else provider.name
            raise UsageError(
                tr("Friday can't read the key for {name}. Unlock the keyring, or enter it again.", name=name)
            )
        if provider.needs_key and not key:
            raise UsageError(
                tr("{name} needs an API key. Enter it in Settings or with `friday setup`.", name=provider.name)
            )
        return await asyncio.to_thread(Connection, base_url, key, provider, patience)  # It reads the certificates.

    async def _suggest(self, base_url: str, key: str | None) -> str:
        """A model for an endpoint given without one. Among many that cost money, Friday doesn't guess."""
        models, base_url = await self.list_models(base_url, key), normalised(base_url)
        if len(models) == 1 or (models and (provider_at(base_url).prefers(models[0]) or is_loopback(base_url))):
            return models[0]
        offered = tr(" It has {models}.", models=printable(some(models))) if models else ""
        raise UsageError(
            tr(
                "No model is chosen for {address}.{offered} Set FRIDAY_MODEL, or run `friday setup`.",
                address=base_url,
                offered=offered,
            )
        )
