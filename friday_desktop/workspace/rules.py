"""Standing rules: narrow permissions that the user has given for good."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from tinydb import Query

from friday_desktop.language import tr
from friday_desktop.storage import database
from friday_desktop.text import printable, short_path


@dataclass(frozen=True, slots=True)
class Rule:
    kind: Literal["folder", "host", "tool", "app"]
    target: str
    uses: str = ""  # what a tool may reach
    digest: str = ""  # of a tool's code, so that the rule ends when the code changes

    @property
    def label(self) -> str:
        if self.kind == "folder":
            return tr("Always apply changes in {target}", target=short_path(self.target))
        if self.kind == "host":
            return tr("Always allow {target}", target=printable(self.target))
        if self.kind == "app":
            return tr("Always let Friday operate {target}", target=printable(self.target))
        if self.uses:
            uses = capabilities(self.uses.split(" and the "))
            return tr("Always let {tool} use {uses}", tool=self.target, uses=uses)
        return tr("Always let {tool} run", tool=self.target)


class Rules:
    def __init__(self, data_folder: Path) -> None:
        self._file = data_folder / "rules.json"

    def all(self) -> list[Rule]:
        with database(self._file, _rule) as db:
            return list(map(_rule, db.all()))

    def add(self, rule: Rule) -> None:
        with database(self._file, _rule) as db:
            db.upsert(asdict(rule), Query().fragment(asdict(rule)))

    def revoke(self, rule: Rule) -> None:
        with database(self._file, _rule) as db:
            db.remove(Query().fragment(asdict(rule)))


def capabilities(uses: list[str]) -> str:
    """Such as "the desktop and the system"."""
    names = {"network": tr("the network"), "desktop": tr("the desktop"), "system": tr("the system")}
    return tr(" and ").join(names.get(use, use) for use in uses)


def _rule(document: dict[str, Any]) -> Rule:
    return Rule(**document)
