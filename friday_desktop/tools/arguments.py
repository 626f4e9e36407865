"""Turns what a user typed, in the terminal or in a form, into a call of a tool."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.plan import Plan, Step
from friday_desktop.tools.tool import Tool


def plan_calling(tool: Tool, texts: Mapping[str, str]) -> Plan:
    annotations = {parameter.name: parameter.annotation for parameter in tool.function.parameters}
    arguments = {key: value_of(key, text, annotations.get(key, "")) for key, text in texts.items()}
    return Plan(steps=[Step(id="a", title=tr("Run {name}", name=tool.name), tool=tool.name, args=arguments)])


def kind_of(annotation: str) -> str:
    return annotation.removesuffix(" | None").removeprefix("pathlib.")


def value_of(key: str, text: str, annotation: str) -> Any:
    """Text stays text where the tool takes text. Anything else is read as JSON."""
    kind = kind_of(annotation)
    if kind in ("str", "Path", "str | Path", "Path | str"):
        return text
    with suppress(ValueError, RecursionError):
        value = json.loads(text.lower() if kind == "bool" else text)
        if not kind.startswith("list") or isinstance(value, list):
            return value
    if kind in ("bool", "int", "float"):
        raise UsageError(
            tr(
                "{key} must be {kind}, not {text!r}.",
                key=key,
                kind=tr("true or false") if kind == "bool" else tr("a number"),
                text=text,
            )
        )
    return [text] if kind.startswith("list") else text
