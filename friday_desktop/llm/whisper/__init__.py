"""Whisper on this computer, from OpenAI's own weights. It needs the `whisper` extra, which only its children import."""

import base64
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from friday_desktop.errors import ModelError
from friday_desktop.language import tr
from friday_desktop.llm.builtin import children
from friday_desktop.llm.builtin.catalogue import Source
from friday_desktop.llm.model import Recording
from friday_desktop.text import short_path

PACKAGES = ("faster-whisper", "safetensors")
DEFAULT = "whisper-small"
SOURCES = {
    name: Source(f"openai/{name}", megabytes * 1_000_000, converter=f"{__name__}.convert")
    for name, megabytes in (("whisper-tiny", 154), ("whisper-base", 293), ("whisper-small", 970))
}


async def transcribe(
    model: Path, recordings: Sequence[Recording], report: Callable[[str, float | None], None]
) -> list[str]:
    """The lines that were spoken."""
    log, lines = model.with_name("whisper.log"), []
    orders = {"model": str(model), "recordings": [base64.b64encode(each.mp3).decode() for each in recordings]}
    report(tr("Transcribing"), None)
    child = await children.start(f"{__name__}.listen", orders, log)
    assert child.stdout
    try:
        async for line in child.stdout:
            seconds, text = json.loads(line)
            lines.append(text)
            report(tr("Transcribing"), min(1, seconds / sum(each.seconds for each in recordings)))
        if await child.wait():
            raise ModelError(
                f"Whisper stopped, and {short_path(str(log))} may tell why. "
                f"Free some memory, or delete {short_path(str(model))} to download it afresh."
            )
    finally:
        await children.end(child)
    return lines
