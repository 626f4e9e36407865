"""Fetching a model from Hugging Face: it resumes, is verified, and appears under its name only when whole."""

import asyncio
import hashlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import httpx2
from filelock import AsyncFileLock

from friday_desktop.errors import FridayError
from friday_desktop.language import tr
from friday_desktop.llm.builtin import children
from friday_desktop.llm.builtin.catalogue import Source
from friday_desktop.llm.web import cause, client_for
from friday_desktop.text import short_path, size

Report = Callable[[str, float | None], None]  # a phrase such as "Downloading {model}", and the part done

_SPARE_BYTES = 300_000_000
_READ_SECONDS = 120


class DownloadError(FridayError):
    """Its message is a clause, for the caller to put in a sentence."""


class Interrupted(DownloadError):
    """What arrived is kept for the next attempt."""


def partial_folder(source: Source, target: Path) -> Path:
    return target.with_name(f"{source.repository.replace('/', '--')}.partial")


async def install(source: Source, target: Path, report: Report) -> None:
    work = partial_folder(source, target)
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = AsyncFileLock(target.with_name(".download.lock"), run_in_executor=False)
        report(tr("Getting ready to download {model}"), None)
        async with lock:  # Another Friday may be fetching the same model.
            if not target.exists():
                work.mkdir(exist_ok=True)
                try:
                    _check_room(source, work)
                    await _fetch_all(source, work, report)
                    (work / source.gguf if source.gguf else await _convert(source, work, report)).replace(target)
                finally:
                    if target.exists() or not _bytes_in(work):
                        await asyncio.to_thread(shutil.rmtree, work)
    except OSError as error:
        raise DownloadError(
            tr("it couldn't be saved in {parent}: {cause}", parent=short_path(str(target.parent)), cause=error.strerror)
        ) from error


def _check_room(source: Source, work: Path) -> None:
    needed, free = source.disk_bytes - _bytes_in(work) + _SPARE_BYTES, shutil.disk_usage(work).free
    if free < needed:
        raise DownloadError(
            tr(
                "it needs {needed} in {parent}, and {free} is free",
                needed=size(needed),
                parent=short_path(str(work.parent)),
                free=size(free),
            )
        )


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())


async def _fetch_all(source: Source, work: Path, report: Report) -> None:
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")

    def tell() -> None:
        report(tr("Downloading {model}"), min(1, _bytes_in(work) / source.download_bytes))

    async with await asyncio.to_thread(client_for, hub, _READ_SECONDS) as http:
        for name in source.files:
            while not (work / name).exists():
                before = _bytes_in(work)
                try:
                    await _fetch(http, f"{hub}/{source.repository}/resolve/main/{name}", work / name, tell)
                except httpx2.HTTPError as error:
                    if _bytes_in(work) <= before:  # A connection that gets us further is worth another.
                        raise (Interrupted if before else DownloadError)(f"{hub}: {cause(error)}") from None


async def _fetch(http: httpx2.AsyncClient, url: str, target: Path, tell: Callable[[], None]) -> None:
    partial = target.with_name(f"{target.name}.part")
    # One byte is fetched again, because a range that starts at a whole file's end is an error.
    start = max(0, partial.stat().st_size - 1) if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    async with http.stream("GET", url, headers=headers, follow_redirects=True) as response:
        if response.status_code == 416:  # The file was replaced by a shorter one.
            partial.unlink()
            return
        if not response.is_success or "html" in response.headers.get("content-type", ""):
            answer = "with a web page" if response.is_success else f"{response.status_code} {response.reason_phrase}"
            raise DownloadError(f"{httpx2.URL(url).host} answered {answer}")
        with partial.open("ab") as file:
            file.truncate(start if response.status_code == 206 else 0)
            async for chunk in response.aiter_bytes(1 << 20):
                await asyncio.to_thread(file.write, chunk)
                tell()
    # The hub gives a large file's SHA-256 as it redirects. A mirror that doesn't redirect gives it as the ETag.
    first = (*response.history, response)[0].headers
    expected = re.search(r"\b[0-9a-f]{64}\b", first.get("x-linked-etag") or first.get("etag", ""))
    if expected and await asyncio.to_thread(_sha256, partial) != expected[0]:
        partial.unlink()
        raise DownloadError(tr("the file arrived damaged, and was removed"))
    partial.replace(target)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


async def _convert(source: Source, work: Path, report: Report) -> Path:
    converted, log = work / "converted.gguf", work / "conversion.log"
    child = await children.start(source.converter, {"folder": str(work), "target": str(converted)}, log)
    assert child.stdout
    try:
        async for line in child.stdout:
            report(tr("Converting {model}"), float(line))
        if await child.wait():
            raise DownloadError(tr("converting it failed, as {log} tells", log=short_path(str(log))))
    finally:
        await children.end(child)
    return converted
