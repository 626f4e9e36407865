"""What the user asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from friday_desktop.memory.conversations import new_id

CLIP_PREFIX = "friday-clip-"  # starts the name of a folder that holds something pasted, until the app quits


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    folder: Path  # where relative paths start
    attachments: Sequence[Path] = ()
    conversation: str = field(default_factory=new_id)
    time_limit: float | None = None  # for each step, in place of the setting
    plan_first: bool = False  # show the plan on a card before any of it runs
    may_replay: bool = True  # or else the model is asked, even if a routine matches
