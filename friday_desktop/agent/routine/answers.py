"""A routine's answer: the critic's template, filled with this run's results."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from friday_desktop.text import clip, code_block, short_path, size

FIELD = re.compile(r"\{(?:(count|size) )?([\w-]+)((?:\.[^{}.\n]+)*)\}")
_BREAK = "\0"  # before and after a block; no printable text has it
_LISTED, _CHARS = 100, 20_000


def filled(template: str, results: Mapping[str, Any]) -> str:
    """Raises ValueError if a result isn't of the form that the template expects."""

    def fill(field: re.Match[str]) -> str:
        try:
            value = results[field[2]]
            for key in field[3].split(".")[1:]:
                value = _parsed(value)
                value = value[int(key)] if isinstance(value, list) else value[key]
            if field[1] == "count":
                return f"{_count(_parsed(value)):,}"
            return size(float(value)) if field[1] == "size" else _markdown(value)
        except (LookupError, TypeError, ValueError) as error:
            raise ValueError(f"the results have no {field[0]}") from error

    return re.sub(rf"\s*{_BREAK}[\s{_BREAK}]*", "\n\n", FIELD.sub(fill, template)).strip()


def _markdown(value: Any) -> str:
    """A result, in which text stays text."""
    if isinstance(value, str) and "\n" in value.strip():
        return _BREAK + code_block(value.rstrip(), _CHARS) + _BREAK
    if not (value and isinstance(value, dict | list)):
        return _inline(value)
    if isinstance(value, dict):
        lines = [f"- {_inline(key)}: {_inline(item)}" for key, item in list(value.items())[:_LISTED]]
    elif all(item and isinstance(item, dict) and item.keys() == value[0].keys() for item in value):
        rows = [map(_inline, value[0]), ["---"] * len(value[0])]
        rows += ([_inline(item[key]) for key in value[0]] for item in value[:_LISTED])
        lines = [f"| {' | '.join(row)} |" for row in rows]
    else:
        lines = [f"- {_inline(item)}" for item in value[:_LISTED]]
    more = f"\n\n… and {len(value) - _LISTED:,} more" * (len(value) > _LISTED)
    return _BREAK + "\n".join(lines) + more + _BREAK


def _inline(value: Any) -> str:
    if value in (None, "", [], {}):
        return "none"
    if isinstance(value, list):
        return clip(", ".join(map(_inline, value)), _CHARS)
    if isinstance(value, dict):
        return ", ".join(f"{_inline(key)}: {_inline(item)}" for key, item in value.items())
    if isinstance(value, float):
        return f"{value:.15g}"
    text = short_path(clip(str(value).strip(), _CHARS))
    return re.sub(r"[\\`*\[\]<>|&]|~(?!/)|(?<![^\W_])_|_(?![^\W_])|^[#+]|^-(?!\d)", r"\\\g<0>", text)


def _count(value: Any) -> int:
    if isinstance(value, int) or (isinstance(value, str) and value.strip().isdecimal()):
        return int(value)  # it is a count already
    return len(value.splitlines() if isinstance(value, str) else value)


def _parsed(value: Any) -> Any:
    """A command's result is text, even where that is JSON."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(value)
    return value
