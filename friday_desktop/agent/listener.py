"""Transcribing on this computer. Nothing is downloaded without a yes."""

import asyncio
import importlib.util
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from friday_desktop.cards import QuestionCard
from friday_desktop.errors import FridayError, UsageError
from friday_desktop.events import Front, Meter
from friday_desktop.language import tr
from friday_desktop.llm import whisper
from friday_desktop.llm.builtin.catalogue import PREFIX
from friday_desktop.llm.model import Recording
from friday_desktop.text import size


class Listener:
    def __init__(self, models_folder: Path, front: Front) -> None:
        self._folder, self._front = models_folder, front
        self._turn = asyncio.Lock()  # One recording at a time, and so one card: they would only share the same cores.
        self._meter = Meter(front, "Whisper")

    @property
    def is_ready(self) -> bool:
        return (self._folder / whisper.DEFAULT).exists() and _has_extra()

    async def transcribe(self, recordings: Sequence[Recording], model: str, reason: str) -> list[str]:
        """`model` is the setting, and `reason` says why the endpoint can't do it."""
        if (name := model.removeprefix(PREFIX) or whisper.DEFAULT) not in whisper.SOURCES:
            choices = ", ".join(PREFIX + each for each in whisper.SOURCES)
            raise UsageError(
                tr("There is no {model}. Set transcription_model to one of {choices}.", model=model, choices=choices)
            )
        if not _has_extra():
            command = f"{shlex.quote(sys.executable)} -m pip install {' '.join(whisper.PACKAGES)}"
            raise UsageError(
                tr(
                    "{reason} To transcribe on this computer, run `{command}`. "
                    "Or choose an endpoint that transcribes, such as OpenAI, with `friday setup`.",
                    reason=reason,
                    command=command,
                ).lstrip()
            )
        async with self._turn:
            if not (self._folder / name).exists():
                await self._download(name, reason)
            return await whisper.transcribe(self._folder / name, recordings, self._meter.report)

    async def _download(self, name: str, reason: str) -> None:
        from friday_desktop.llm.builtin.download import DownloadError, install

        source = whisper.SOURCES[name]
        detail = tr(
            "Whisper transcribes on your computer. It comes from {repository} at Hugging Face.",
            repository=source.repository,
        )
        title = tr("Download Whisper ({download_bytes})?", download_bytes=size(source.download_bytes))
        card = QuestionCard(title, f"{reason} {detail}".lstrip(), tr("Download"), tr("Not now"), needs_person=False)
        if not (await self._front.ask(card)).approved:
            raise UsageError(
                tr(
                    "Whisper isn't downloaded. Try again and allow that, or choose an endpoint that transcribes, "
                    "such as OpenAI, with `friday setup`.",
                )
            )
        try:
            await install(source, self._folder / name, self._meter.report)
        except DownloadError as error:
            raise FridayError(
                tr("Friday couldn't download Whisper: {error}. Try again, and it will resume.", error=error)
            ) from None


def _has_extra() -> bool:
    return all(importlib.util.find_spec(package.replace("-", "_")) for package in whisper.PACKAGES)
