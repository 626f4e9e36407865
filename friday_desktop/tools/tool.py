"""What the rest of Friday knows of a tool."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from friday_desktop.plan import Capability
from friday_desktop.tools.functions import Function
from friday_desktop.workspace.job import Nature

KeptOrigin = Literal["learned", "lesson", "imported"]
Origin = Literal["built-in", "connected"] | KeptOrigin
_FAILING_BELOW = 6


@dataclass(frozen=True, slots=True)
class Tool:
    function: Function
    origin: Origin
    nature: Nature = "code"
    score: float | None = None  # 0 to 10: the critic's at first, and then moved by each success and failure
    uses: int = 0
    capabilities: Sequence[Capability] = ()
    packages: Sequence[str] = ()
    version: int = 1
    tests: int = 0
    passed: int | None = None  # of its tests; None if they haven't been run here
    is_disabled: bool = False
    is_skill: bool = False  # instructions and files, which a call only reads

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def description(self) -> str:
        return self.function.description

    @property
    def signature(self) -> str:
        return self.function.signature

    @property
    def is_connected(self) -> bool:
        return self.origin == "connected"

    @property
    def is_kept(self) -> bool:
        return self.origin not in ("built-in", "connected")

    @property
    def is_tested(self) -> bool:
        return self.passed == self.tests > 0

    @property
    def is_untested(self) -> bool:
        return self.is_kept and not self.is_skill and self.passed is None

    @property
    def is_failing(self) -> bool:
        return self.score is not None and self.score < _FAILING_BELOW
