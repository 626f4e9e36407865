"""Renders the prompts in `prompts/`, shortening their long parts until they fit."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from friday_desktop.text import clip

_SHARES = (1, 0.6, 0.35, 0.2, 0.1, 0.05, 0.02)


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("prompts"))
    environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters["clip"] = clip
    environment.globals["is_mac"] = sys.platform == "darwin"
    return environment


def compile_all() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


def estimate_tokens(text: str) -> int:
    """On the high side for English, and about right for code and Chinese."""
    return len(text.encode("utf-8", "replace")) // 3


def render(name: str, variables: dict[str, Any], max_tokens: int | None = None) -> str | None:
    """The fullest form of a prompt that fits, or None if even the shortest doesn't."""
    template = _environment().get_template(f"{name}.md")
    for share in _SHARES:
        text = template.render(variables, room=lambda amount, share=share: int(amount * share)).strip()
        if max_tokens is None or estimate_tokens(text) <= max_tokens:
            return text
    return None
