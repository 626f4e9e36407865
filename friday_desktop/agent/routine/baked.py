"""Finds what a plan has copied from the day on which it was written: a date, a file's name, or a value."""

import ast
import os
import re
import time
from collections.abc import Iterable, Iterator
from typing import Any

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.agent.routine.answers import FIELD
from friday_desktop.plan import Step

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_UNITS = {"10", "12", "24", "60", "100", "256", "365", "1000", "1024", "3600"}
_SHELL_WORD = re.compile(r""""([^"]*)"|'([^']*)'|([^\s"'|;&<>()=]+)""")
_ROW = re.compile(r"^\d+: (.*)", re.MULTILINE)
_ENTRY = re.compile(r"^(.+?)(?: [\d.]+ [KMGT]?B \d{4}-\d\d-\d\d| \(link\))$", re.MULTILINE)


def baked_into_steps(steps: Iterable[Step], memory: WorkingMemory) -> str:
    """The first thing in the steps that came from the previews or the calendar and not from the user, if any."""
    given = " ".join([memory.request, memory.folder, *(fact.text for fact in memory.facts)]).casefold()
    names, values, numbers = _seen(memory)
    literals = [each for step in steps for each in _literals(step)]
    suffixes = {
        suffix for each in literals for suffix in re.findall(r"\*\.(\w+)", each.casefold()) if suffix not in given
    }
    if len(suffixes) > 1 and suffixes <= {name.rpartition(".")[2] for name in names}:
        return f"*.{min(suffixes)}"  # just the kinds of file that happened to be there
    for literal in literals:
        text = literal.replace(memory.folder, "").replace(memory.home, "").casefold()
        for path in (preview.path for preview in memory.previews):
            text = text.replace(path.removeprefix(memory.folder).removeprefix(memory.home).casefold(), "")
        found = [name for name in names if name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)]
        found += [text] * (text in values) + [day for day in _days() if re.search(day, text)]
        found += [number for number in _NUMBER.findall(text) if number in numbers]
        if any(not _is_given(each, given) for each in found):
            return literal
    return ""


def baked_into_answer(template: str, outputs: Iterable[str], memory: WorkingMemory) -> str:
    """The first number or file's name that the template states by itself, if any."""
    text, given = FIELD.sub(" ", template).casefold(), f"{memory.request} {memory.folder}".casefold()
    given = " ".join([given, *(preview.path.casefold() for preview in memory.previews)])
    output = " ".join(outputs).casefold()
    names = [name for name in re.findall(r"[\w-]+\.\w+", text) if name in output]
    return next((each for each in (*_NUMBER.findall(text), *names) if not _is_given(each, given)), "")


def _is_given(text: str, given: str) -> bool:
    return text in _NUMBER.findall(given) if _NUMBER.fullmatch(text) else text in given


def _seen(memory: WorkingMemory) -> tuple[set[str], set[str], set[str]]:
    """In the previews: the files' names, the values in tables, and the numbers that a plan could have copied."""
    names = {name.casefold() for name in memory.listing.partition(" has: ")[2].split(", ") if "." in name.strip(".")}
    values: set[str] = set()
    numbers: set[str] = set()
    for preview in memory.previews:
        names |= {
            os.path.basename(name).casefold() for name in _ENTRY.findall(preview.text) if preview.kind == "folder"
        }
        headings = " ".join(re.findall(r"^Columns.*", preview.text, re.MULTILINE)).casefold()
        cells = {cell.strip().casefold() for row in _ROW.findall(preview.text) for cell in row.split("|")}
        values |= {cell for cell in cells if len(cell) > 2 and not re.search(rf" {re.escape(cell)}: ", headings)}
        numbers |= {cell for cell in cells if _NUMBER.fullmatch(cell) and len(cell) > 1} - _UNITS
        for last_row in map(int, re.findall(r"\bA1:[A-Z]+(\d+)", preview.text)):
            numbers |= {str(row) for row in (last_row - 1, last_row, last_row + 1) if row > 3}
    return names, values - _UNITS, numbers


def _days() -> list[str]:
    """Patterns for a date near today's, and for the names of this month and day and the ones beside them."""
    year = time.localtime().tm_year
    names = {time.strftime("%B", time.localtime(time.time() + days * 86400)).casefold() for days in (-28, 0, 28)}
    return [*(str(each) for each in (year - 1, year, year + 1)), *names - {"may"}, time.strftime("%A").casefold()]


def _literals(step: Step) -> Iterator[str]:
    yield from _leaves([step.args, step.inputs])
    if step.python:
        tree = ast.parse(step.python)
        prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}  # docstrings
        yield from _leaves(
            [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in prose]
        )
    elif not step.tool:
        yield from ("".join(parts) for parts in _SHELL_WORD.findall(step.action))


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [] if "$from" in value else [*value, *value.values()]
    if isinstance(value, list):
        yield from (leaf for item in value for leaf in _leaves(item))
    elif isinstance(value, str | int | float) and not isinstance(value, bool):
        yield str(value)
