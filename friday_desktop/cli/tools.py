"""The commands that manage tools."""

import asyncio
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from friday_desktop.app.friday import Friday
from friday_desktop.errors import UsageError
from friday_desktop.text import count, printable
from friday_desktop.tools import skills
from friday_desktop.tools.tool import Tool
from friday_desktop.tools.toolkits import toolkit_of

if TYPE_CHECKING:
    from friday_desktop.tools.workshop import Workshop

T = TypeVar("T")
_FOUND = 50


def list_all(options: Namespace) -> None:
    library, rows = Friday().tools, []
    words = " ".join(getattr(options, "words", ()))
    for name in library.search(words, _FOUND) if words else library.names():
        try:
            tool = library.find(name)
        except UsageError as error:
            rows.append((name, "damaged", str(error)))
        else:
            rows.append((tool.name, tool.origin, "".join(f"({each}) " for each in _cautions(tool)) + tool.description))
    width = max((len(name) for name, _, _ in rows), default=0)
    for name, origin, about in rows:
        print(printable(f"{name:<{width}}  {origin:<9}  {about}"))
    if not rows:
        print("No tool matches.")


def show(options: Namespace) -> None:
    library = Friday().tools
    tool = library.find(options.name)
    facts = [tool.origin, *_cautions(tool)]
    if tool.is_kept:
        facts += [
            f"version {tool.version}",
            "not scored" if tool.score is None else f"score {round(tool.score, 1):g}/10",
        ]
    if tool.passed is not None:
        facts.append(f"passes {tool.passed} of {count(tool.tests, 'test')}")
    if tool.origin != "built-in":
        facts.append(count(tool.uses, "use"))
    print(printable(f"# {', '.join(facts)}\n{library.source(tool).rstrip()}"))


def add(options: Namespace) -> None:
    tool = Friday().tools.add(options.path)
    print(printable(f"Added the skill {tool.name}" if tool.is_skill else f"Added {tool.signature}"))


def export(options: Namespace) -> None:
    print(printable(f"Exported to {Friday().tools.export(options.name, options.folder)}"))


def remove(options: Namespace) -> None:
    Friday().tools.remove(options.name)
    print(printable(f"Removed {options.name}"))


def enable(options: Namespace) -> None:
    print(f"Enabled {_switch(options.name, is_on=True)}")


def disable(options: Namespace) -> None:
    print(f"Disabled {_switch(options.name, is_on=False)}")


def versions(options: Namespace) -> None:
    library = Friday().tools
    record = library.shelf.get(library.kept_name(options.name, "given versions"))
    for version in reversed(record.versions):
        day, mark = time.strftime("%Y-%m-%d", time.localtime(version.made)), " (current)" * (version is record.current)
        print(printable(f"{version.number:>3}  {day}  {version.note}{mark}"))


def restore(options: Namespace) -> None:
    library = Friday().tools
    tool = library.kept.restore(library.kept_name(options.name, "restored"), options.version)
    print(f"{tool.name} is at version {tool.version}")


def edit(options: Namespace) -> None:
    def work(workshop: "Workshop", tool: Tool) -> Awaitable[Tool]:
        source = (skills.read_text if tool.is_skill else skills.read_python)(options.file)
        return workshop.edit(tool, source, options.note)

    tool = _in_workshop(options.name, "edited", work)
    print(f"{tool.name} is at version {tool.version}" + "".join(f" ({each})" for each in _cautions(tool)))


def test(options: Namespace) -> int:
    failures = _in_workshop(options.name, "tested", lambda workshop, tool: workshop.test(tool))
    for number, failure in enumerate(failures, 1):
        print(printable(f"Test {number} failed: {failure}" if failure else f"Test {number} passed"))
    return int(any(failures))


def _in_workshop(name: str, verb: str, work: "Callable[[Workshop, Tool], Awaitable[T]]") -> T:
    from friday_desktop.tools.workshop import Workshop

    friday = Friday()
    tool = friday.tools.find(friday.tools.kept_name(name, verb))

    async def perform() -> T:
        return await work(Workshop(friday.tools, (await friday.protection()).mode), tool)

    return asyncio.run(perform())


def _switch(name: str, *, is_on: bool) -> str:
    """Returns the names of all the tools that it affects."""
    library = Friday().tools
    library.switch(name, is_on=is_on)
    return ", ".join(each.name for each in toolkit_of(name).functions) if name in library.built_in else name


def _cautions(tool: Tool) -> list[str]:
    states = {"disabled": tool.is_disabled, "untested": tool.is_untested, "failing": tool.is_failing}
    return [word for word, holds in states.items() if holds]
