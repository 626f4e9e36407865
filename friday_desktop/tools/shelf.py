"""The kept tools on disk. A version's folder never changes, and counts only once its tool's record names it."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError
from tinydb import TinyDB
from tinydb.table import Document

from friday_desktop.errors import FridayError, UsageError
from friday_desktop.language import tr
from friday_desktop.storage import AtomicStorage, locked, write_atomically
from friday_desktop.tools.records import Record, Version
from friday_desktop.tools.skills import key_of
from friday_desktop.tools.tool import KeptOrigin


class Damaged(UsageError):
    pass


class Missing(UsageError):
    def __init__(self, name: str) -> None:
        super().__init__(tr("There is no tool called {name!r}. See `friday tools list`.", name=name))


class Shelf:
    """Names that differ only in case, or in `_` and `-`, are one tool, since they would be one skill."""

    def __init__(self, folder: Path) -> None:
        self._records, self._skills, self._requests = folder / "records", folder / "skills", folder / "requests"

    def keys(self) -> list[str]:
        names = os.listdir(self._records) if self._records.is_dir() else []
        return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))

    def find(self, name: str) -> Record | None:
        """Needs no lock, for a record is replaced whole."""
        if not os.path.exists(file := self._file(name)):
            return None
        try:
            return Record.model_validate(TinyDB(file, storage=AtomicStorage).get(doc_id=1))
        except (FridayError, ValidationError, OSError, AttributeError, TypeError, ValueError) as error:
            if not file.exists():
                return None
            raise Damaged(
                tr(
                    "The record of the tool {name} is damaged. "
                    "Its versions are in {value}: add one again with `friday tools add`, or delete the tool.",
                    name=name,
                    value=self._skills / key_of(name),
                )
            ) from error

    def get(self, name: str) -> Record:
        if record := self.find(name):
            return record
        raise Missing(name)

    def sound(self, name: str) -> Record | None:
        """For work on many tools, which a damaged one must not hold up."""
        with suppress(Damaged):
            return self.find(name)
        return None

    def folder(self, version: Version) -> Path:
        name = version.function.name
        return self._skills / key_of(name) / f"v{version.number}" / key_of(name)

    @contextmanager
    def changing(self, name: str) -> Iterator[Record]:
        with locked(self._file(name)):
            yield (record := self.get(name))
            self._write(record)

    def store(
        self,
        version: Version,
        fill: Callable[[Path], object],
        origin: KeptOrigin,
        *,
        after: int | None = None,
        is_put_in_use: bool = True,
    ) -> Record:
        """Add a version, whose folder `fill` makes. `after` is the one in use, or None for a new tool."""
        name = version.function.name
        with locked(self._file(name)):
            record = self.sound(name)
            if (record.in_use if record else None) != after:
                if after is None:
                    raise UsageError(
                        tr("There is already a tool called {name}. Remove it, or rename the new one.", name=name)
                    )
                raise FridayError(tr("{name} was changed in the meantime. Look at it, and try again.", name=name))
            taken = [int(each.name[1:]) for each in (self._skills / key_of(name)).glob("v*") if each.name[1:].isdigit()]
            number = max([0, *taken, *(each.number for each in (record.versions if record else ()))]) + 1
            version = version.model_copy(update={"number": number, "follows": after})
            self._fill(self.folder(version), fill)
            if record:
                record.versions.append(version)
                record.in_use = number if is_put_in_use else record.in_use
            else:
                record = Record(origin=origin, versions=[version], in_use=number)
            self._write(record)
        return record

    def remove(self, name: str) -> None:
        with locked(file := self._file(name)):
            if not os.path.exists(file):
                raise Missing(name)
            file.unlink()
            shutil.rmtree(self._skills / key_of(name), ignore_errors=True)

    def note_request(self, task: str, text: str) -> None:
        """The user's words lie apart from the records, so that deleting a conversation can delete them."""
        with locked(file := self._requests / task):
            write_atomically(file, text)

    def request(self, task: str) -> str:
        with suppress(OSError):
            return (self._requests / task).read_text("utf-8", "replace")
        return ""

    def forget_requests(self, tasks: Collection[str]) -> None:
        for task in filter(None, tasks):
            (self._requests / task).unlink(missing_ok=True)

    def _fill(self, folder: Path, fill: Callable[[Path], object]) -> None:
        folder.parent.mkdir(parents=True)
        try:
            fill(folder)
        except BaseException:
            shutil.rmtree(folder.parent, ignore_errors=True)
            raise

    def _write(self, record: Record) -> None:
        if self.sound(record.name) is None:
            self._file(record.name).unlink(missing_ok=True)
        TinyDB(self._file(record.name), storage=AtomicStorage).upsert(Document(record.model_dump(mode="json"), 1))

    def _file(self, name: str) -> Path:
        return self._records / f"{key_of(name)}.json"
