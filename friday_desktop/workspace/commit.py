"""One commit's file in the journal. Its name holds its state, so a change of state needs no free space."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from friday_desktop.desktop.system.switches import Switch
from friday_desktop.storage import MISSHAPEN, Damaged, write_atomically
from friday_desktop.workspace import vault
from friday_desktop.workspace.nodes import Node
from friday_desktop.workspace.swap import Item, Side

Settled = Literal["applied", "undone"]
# In the other states a side is partly in place: `after` when applying, and `before` when new or undoing.
State = Settled | Literal["new", "applying", "undoing"]


class Summary(NamedTuple):
    headline: str
    held_bytes: dict[str, int]  # in the vaults, by state
    switches: list[Switch]


@dataclass
class Commit:
    file: Path  # TIME-TASK.STATE.json: a line of summary, then a line with the two sides

    @property
    def name(self) -> str:
        return self.file.name.split(".")[0]

    @property
    def task(self) -> str:
        return self.name.split("-")[1]

    @property
    def state(self) -> str:
        return self.file.name.split(".")[1]

    def mark(self, state: State) -> None:
        self.file = self.file.rename(self.file.with_name(f"{self.name}.{state}.json"))

    def summary(self) -> Summary:
        with self._reading(), self.file.open("rb") as lines:
            found = json.loads(lines.readline())
            held = {state: int(found["held_bytes"][state]) for state in get_args(Settled)}
            switches = [Switch(*fields) for fields in found.get("switches", [])]
            return Summary(str(found["headline"]), held, switches)

    def sides(self) -> tuple[Side, Side]:
        with self._reading():
            sides = json.loads(self.file.read_text().partition("\n")[2])
            before, after = (
                [Item(path, Node(*node), slot) for path, node, slot in sides[key]] for key in ("before", "after")
            )
        return Side(before), Side(after)

    def switches(self, goal: Settled) -> list[Switch]:
        """What takes the system's settings to that state."""
        switches = self.summary().switches
        return switches if goal == "applied" else [switch.reversed() for switch in switches]

    def write(self, headline: str, before: Side, after: Side, switches: Sequence[Switch]) -> None:
        shared = {item.slot for item in before.items} & {item.slot for item in after.items}
        held = {
            state: sum(item.node.size for item in side.items if item.slot and item.slot not in shared)
            for state, side in (("applied", before), ("undone", after))
        }
        summary = json.dumps({"headline": headline, "held_bytes": held, "switches": switches})
        # Item by item, because one long call would hold the interpreter's lock, and with it the window.
        old, new = (", ".join([json.dumps(item) for item in side.items]) for side in (before, after))
        write_atomically(self.file, f'{summary}\n{{"before": [{old}], "after": [{new}]}}')

    def discard(self, *sides: Side) -> None:
        vault.discard(vault.folders_of(*sides))
        self.file.unlink()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except MISSHAPEN as error:
            files = self.file.with_name("files") / self.name
            raise Damaged(f"{self.file} is damaged. Move it away; the files that it kept are in {files}.") from error
