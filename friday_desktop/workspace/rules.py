"""Standing rules: narrow permissions that the user has given for good."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from tinydb import Query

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
            return f"Always apply changes in {short_path(self.target)}"
        if self.kind == "host":
            return f"Always allow {printable(self.target)}"
        if self.kind == "app":
            return f"Always let Friday operate {printable(self.target)}"
        return f"Always let {self.target} {f'use the {self.uses}' if self.uses else 'run'}"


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


def _rule(document: dict[str, Any]) -> Rule:
    return Rule(**document)
