"""All the tools: those built in, those learned or imported, and those of connections."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.settings import SettingsFile
from friday_desktop.tools import skills
from friday_desktop.tools.collection import KeptTools
from friday_desktop.tools.connections.store import ConnectedTool, Connections
from friday_desktop.tools.equipment import equipped, skill_reader
from friday_desktop.tools.finder import Finder
from friday_desktop.tools.shelf import Missing, Shelf
from friday_desktop.tools.tool import Tool as Tool
from friday_desktop.tools.toolkits import Toolkit, toolkit_of, toolkits
from friday_desktop.workspace.job import Job
from friday_desktop.workspace.rules import Rules

_OFFERED, _OFFERED_CONNECTED, _CONSIDERED = 5, 8, 30
_LISTED_FILES = 40


class ToolLibrary:
    """Its methods touch the disk, but only `all` reads more than a few records."""

    def __init__(self, data_folder: Path) -> None:
        self.data_folder, self._settings = data_folder, SettingsFile(data_folder)
        self.connections = Connections(data_folder, Rules(data_folder))
        self.shelf = Shelf(data_folder / "tools")
        self._finder = Finder(data_folder / "tools", self.shelf, self._connected)
        self.kept = KeptTools(self.shelf, self._finder, lambda: self.built_in)

    @cached_property
    def built_in(self) -> dict[str, Tool]:
        """Those that are switched off too."""
        return {
            function.name: Tool(function, "built-in", toolkit.nature)
            for toolkit in toolkits()
            for function in toolkit.functions
        }

    def toolkits(self) -> list[Toolkit]:
        """Those that are switched on."""
        off = self._settings.load().tools_off
        return [toolkit for toolkit in toolkits() if toolkit.name not in off]

    def names(self) -> list[str]:
        """A name for `find` for every tool, got without reading the records."""
        return [*self.shelf.keys(), *(tool.name for tool in self._connected()), *self.built_in]

    def all(self) -> list[Tool]:
        return list(self._found(self.names()))

    def find(self, name: str) -> Tool:
        """A tool to look at or manage, which may be disabled."""
        if tool := self.built_in.get(name):
            return replace(tool, is_disabled=toolkit_of(name) not in self.toolkits())
        if "." in name:  # no kept tool has such a name
            return _connected(self.connections.offering(name).tool(name))
        return self.shelf.get(name).tool

    def get(self, name: str) -> Tool:
        """A tool to call."""
        if (tool := self.find(name)).is_disabled:
            raise UsageError(tr("{name} is disabled. Enable it with `friday tools enable {name}`.", name=tool.name))
        return tool

    def relevant(self, text: str) -> list[Tool]:
        """The few kept tools, and the few connected ones, that fit a request. Those that fail come last."""
        names = self._finder.related(text, _CONSIDERED)
        kept, connected = ([name for name in names if ("." in name) == kind] for kind in (False, True))
        return [*_best(self._found(kept), _OFFERED), *_best(self._found(connected), _OFFERED_CONNECTED)]

    def containing(self, text: str, limit: int) -> list[Tool]:
        """Kept and connected tools to suggest while the text is being typed."""
        return _best(self._found(self._finder.containing(text, 2 * limit)), limit)

    def search(self, text: str, limit: int) -> list[str]:
        """The names of tools of any kind, disabled ones too, that have the text or are about it."""
        words = text.casefold().split()
        about = {name: f"{name} {tool.description}".casefold() for name, tool in self.built_in.items()}
        built_in = [name for name in about if all(word in about[name] for word in words)]
        found = [*self._finder.containing(text, limit), *built_in, *self._finder.related(text, _OFFERED)]
        return list(dict.fromkeys(found))[:limit]

    def source(self, tool: Tool) -> str:
        if tool.is_connected:
            definition = self.connections.offering(tool.name).tool(tool.name).definition
            return json.dumps(definition, ensure_ascii=False, indent=2)
        return self.kept.source(tool) if tool.is_kept else toolkit_of(tool.name).source(tool.name)

    def code(self, tool: Tool) -> str:
        """What a step runs to get the tool's function."""
        if tool.origin == "built-in":
            return f"from {toolkit_of(tool.name).module} import {tool.name}"
        if tool.is_connected:
            connection = self.connections.offering(tool.name)
            return connection.code(connection.tool(tool.name))
        return skill_reader(tool.name) if tool.is_skill else self.source(tool)

    def instructions(self, skill: Tool) -> str:
        """What the planner is told of a skill: where its files are, and then the body of its SKILL.md."""
        files = [name for name in skills.files_of(self.kept.folder(skill)) if name != skills.MANIFEST]
        where = f"Its files, in the folder ${skills.variable_of(skill.name)}: {', '.join(files[:_LISTED_FILES])}\n"
        return (where if files else "") + skills.Manifest.parse(self.source(skill)).instructions

    def fingerprint(self, name: str) -> str:
        """Changes whenever what would run does. Empty if the tool is gone or disabled."""
        try:
            tool = self.get(name)
            what = [self.code(tool), self.source(tool), *tool.capabilities, *tool.packages]
            what += [str(self.shelf.get(name).current.made)] if tool.is_skill else []
            what += self._settings.load().tools_off if tool.is_kept and "friday" in what[0] else []
        except UsageError:
            return ""
        return hashlib.sha256(repr(what).encode()).hexdigest()[:16]

    def equipped(self, job: Job) -> Job:
        """The job with the built-in tools that it imports, and the folders of the skills that it names."""
        named = self._found(set(skills.VARIABLE.findall(job.code)))
        usable = [tool for tool in named if tool.is_kept and not tool.is_disabled]
        folders = {skills.variable_of(tool.name): str(self.kept.folder(tool)) for tool in usable}
        return equipped(job, self.toolkits, folders)

    def count(self, name: str, *, has_worked: bool, task: str = "") -> None:
        """Note a use. Built-in tools aren't counted."""
        if "." in name:
            self.connections.count_use(name)
        elif name not in self.built_in:
            with suppress(Missing), self.shelf.changing(name) as record:
                record.uses += 1
                record.used_by(task).weigh(has_worked=has_worked)

    def switch(self, name: str, *, is_on: bool) -> None:
        """A built-in tool is switched along with its toolkit."""
        if name in self.built_in:
            off, toolkit = set(self._settings.load().tools_off), {toolkit_of(name).name}
            self._settings.update(tools_off=sorted(off - toolkit if is_on else off | toolkit))
            return
        with self.shelf.changing(self.kept_name(name, "enabled" if is_on else "disabled")) as record:
            record.is_disabled = not is_on

    def add(self, path: Path) -> Tool:
        return self.kept.add(path)

    def export(self, name: str, folder: Path) -> Path:
        return self.kept.export(self.kept_name(name, "exported"), folder)

    def remove(self, name: str) -> None:
        self.kept.remove(self.kept_name(name, "removed"))

    def forget_tasks(self, tasks: Collection[str]) -> None:
        """Delete the requests that tools were learned from."""
        self.shelf.forget_requests(tasks)

    def kept_name(self, name: str, verb: str) -> str:
        """Refuses what can be done only to a kept tool."""
        if name in self.built_in:
            raise UsageError(f"{name} is built in, so it can't be {verb}.")
        if "." in name and self.find(name):
            raise UsageError(f"{name} belongs to a connection, so it can't be {verb}. See `friday connections`.")
        return name

    def _found(self, names: Iterable[str]) -> Iterator[Tool]:
        """Reads each only when it is asked for, and leaves out what is gone or damaged."""
        connected = cache(lambda: {tool.name: tool for tool in self._connected()})
        for name in names:
            with suppress(UsageError, KeyError):
                yield connected()[name] if "." in name else self.find(name)

    def _connected(self) -> list[Tool]:
        return [_connected(tool) for connection in self.connections.all() for tool in connection.tools]


def _connected(tool: ConnectedTool) -> Tool:
    return Tool(tool.function, "connected", "connected", uses=tool.uses, capabilities=["system"])


def _best(tools: Iterable[Tool], limit: int) -> list[Tool]:
    """The first few that are enabled. Those that fail only fill the places left."""
    sound: list[Tool] = []
    failing: list[Tool] = []
    for tool in tools:
        if not tool.is_disabled:
            (failing if tool.is_failing else sound).append(tool)
        if len(sound) == limit:
            break
    return [*sound, *failing][:limit]
