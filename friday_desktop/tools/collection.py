"""Adds to, changes and takes from the kept tools, with the search kept in step."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.tools import skills
from friday_desktop.tools.drafts import Draft, read_tests, script_of
from friday_desktop.tools.finder import Finder, text_of
from friday_desktop.tools.functions import Function
from friday_desktop.tools.records import Record, Version
from friday_desktop.tools.shelf import Shelf
from friday_desktop.tools.tool import KeptOrigin, Tool

_RESEMBLING = 5


class KeptTools:
    def __init__(self, shelf: Shelf, finder: Finder, built_in: Callable[[], Collection[str]]) -> None:
        self._shelf, self._finder, self._built_in = shelf, finder, built_in

    def is_built_in(self, name: str) -> bool:
        return skills.key_of(name) in map(skills.key_of, self._built_in())

    def folder(self, tool: Tool) -> Path:
        return self._shelf.folder(Version(number=tool.version, function=tool.function, note=""))

    def source(self, tool: Tool) -> str:
        return self._source(self.folder(tool), tool.name, is_skill=tool.is_skill)

    def draft(self, version: Version) -> Draft:
        folder, is_skill = self._shelf.folder(version), version.is_skill
        source = self._source(folder, version.function.name, is_skill=is_skill)
        tests = [] if is_skill else read_tests(folder)
        return Draft(
            version.function, source, tests, version.capabilities, version.packages, is_skill, version.keywords
        )

    def resembling(self, function: Function) -> list[Record]:
        names = self._finder.related(text_of(function), _RESEMBLING)
        return [record for name in names if "." not in name and (record := self._shelf.sound(name))]

    def create(self, draft: Draft, origin: KeptOrigin, **fields: object) -> Tool:
        """`fields` are the version's."""
        return self._create(draft.version(tr("First version"), **fields), draft.write, origin)

    def add(self, path: Path) -> Tool:
        """Import a skill folder, byte for byte, or a Python file. None of its code runs."""
        path = path.parent if path.name == skills.MANIFEST else path
        draft = Draft.read(path)
        draft.check_imports()
        fill = partial(skills.copy, path) if path.is_dir() else draft.write
        return self._create(draft.version(tr("Imported"), is_users=True), fill, "imported")

    def revise(self, record: Record, draft: Draft, note: str, *, is_put_in_use: bool = True, **fields: object) -> int:
        """Store a version that follows the record's current one, and return its number."""
        fill = partial(draft.write, earlier=self._shelf.folder(record.current))
        version = draft.version(note, **fields)
        record = self._shelf.store(version, fill, record.origin, after=record.in_use, is_put_in_use=is_put_in_use)
        self._finder.note(record.current)
        return record.versions[-1].number

    def restore(self, name: str, number: int) -> Tool:
        with self._shelf.changing(name) as record:
            if not (version := record.version(number)):
                raise UsageError(f"{record.name} has no version {number}. See `friday tools versions {record.name}`.")
            self.draft(version)  # its files must be sound
            record.in_use, version.is_users = number, True
        self._finder.note(version)
        return record.tool

    def export(self, name: str, folder: Path) -> Path:
        tool = self._shelf.get(name).tool
        self.source(tool)  # its files must be sound
        if (target := folder / skills.skill_name(tool.name)).exists():
            raise UsageError(tr("{target} exists already. Choose another folder.", target=target))
        skills.copy(self.folder(tool), target)
        return target

    def remove(self, name: str) -> None:
        record = self._shelf.sound(name)
        self._shelf.remove(name)
        self._finder.forget(record.name if record else name)

    def _create(self, version: Version, fill: Callable[[Path], object], origin: KeptOrigin) -> Tool:
        function = version.function
        if self.is_built_in(function.name):
            raise UsageError(
                tr("There is already a built-in tool called {name}. Rename the new one.", name=function.name)
            )
        if self._shelf.sound(function.name) is None:
            self._finder.note(version)  # first, so that no kill leaves a tool that can't be found
        record = self._shelf.store(version, fill, origin)
        self._finder.note(version)  # again, in case the index was rebuilt meanwhile
        return record.tool

    def _source(self, folder: Path, name: str, *, is_skill: bool) -> str:
        return skills.read_text(folder / skills.MANIFEST) if is_skill else skills.read_python(script_of(folder, name))
