"""How endpoints differ. The facts are in `resources/providers.toml`."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from friday_desktop.language import marked
from friday_desktop.paths import resource

Format = Literal["json_schema", "json_object", "text"]
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|whisper|tts|dall-e|moderation|transcribe|realtime|image|audio|sora", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Provider:
    name: str
    base_url: str = ""  # empty where each user has their own
    address: str = ""  # a pattern for the start of its addresses, after the scheme
    address_hint: str = ""
    path: str = ""  # for an address that doesn't end in /v1
    keys_page: str = ""
    is_local: bool = False
    has_regions: bool = False  # so that `base_url` is only a suggestion
    lists_usable_models: bool = True
    prefer: Sequence[str] = ()  # patterns for the model to suggest, best first
    context_tokens: int = 32_768
    formats: Sequence[Format] = ("json_schema", "json_object", "text")
    fields: dict[str, Any] = field(default_factory=dict)  # added to each request
    headers: dict[str, str] = field(default_factory=dict)  # "{key}" stands for the API key
    cuts_prompts: bool = False
    loaded_models_path: str = ""  # where it tells the window of each loaded model
    prices: str = ""  # its name in genai-prices
    transcription_model: str = "whisper-1"  # empty where sound isn't to be sent on the off chance
    transcription_prices: dict[str, float] = field(default_factory=dict)  # in dollars a minute

    @property
    def needs_key(self) -> bool:
        return bool(self.keys_page)

    def prefers(self, model: str) -> bool:
        return any(re.fullmatch(pattern, model) for pattern in self.prefer)

    def ranked(self, models: Sequence[str]) -> list[str]:
        """The chat models among these: the preferred ones first, newest first, and the rest as they came."""
        chat = [model for model in models if not _NOT_FOR_CHAT.search(model)]
        newest_first = sorted(chat, key=_version, reverse=True)
        preferred = [model for pattern in self.prefer for model in newest_first if re.fullmatch(pattern, model)]
        return list(dict.fromkeys(preferred + chat))


CUSTOM = Provider(marked("Custom URL"), address_hint="https://example.com/v1")


@cache
def providers() -> dict[str, Provider]:
    rows = tomllib.loads(resource("providers.toml").read_text("utf-8"))
    return {name: Provider(**row) for name, row in rows.items()}


def provider_at(base_url: str) -> Provider:
    known = (row for row in providers().values() if re.match(f"https?://(?:{row.address})(/|$)", base_url))
    return next(known, CUSTOM)


def is_small(model: str) -> bool:
    """Whether a name such as "llama3.2:1b" or "SmolLM2-360M" tells of fewer than three billion parameters."""
    sizes = re.findall(r"(?<![a-z\d.])(\d+(?:\.\d+)?)(b|(?<=\d\d)m)(?![a-z\d])", model.lower())
    return bool(sizes) and all(unit == "m" or float(number) < 3 for number, unit in sizes)


def _version(model: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", model) if len(number) < 4]  # Longer ones are dates.
