"""What Friday notes about a kept tool: its versions, and how they have fared."""

import time
from typing import Self

from pydantic import BaseModel, Field, model_validator

from friday_desktop.plan import Capability
from friday_desktop.tools.functions import Function
from friday_desktop.tools.tool import KeptOrigin, Tool

_UNSCORED = 9
_LATEST_WEIGHT = 0.2  # so two failures in a row sink a new tool, and it can recover


class Version(BaseModel):
    number: int = 0  # given when it is stored
    follows: int | None = None  # the one that was in use then
    task: str = ""  # that it was learned from
    function: Function
    note: str
    made: float = Field(default_factory=time.time)
    score: float | None = None
    capabilities: list[Capability] = []
    packages: list[str] = []
    keywords: str = ""  # for the search alone
    tests: int = 0
    passed: int | None = None
    is_skill: bool = False
    is_users: bool = False  # imported, edited or restored by the user, so Friday doesn't replace it

    def weigh(self, *, has_worked: bool) -> None:
        earlier = _UNSCORED if self.score is None else self.score
        self.score = earlier + _LATEST_WEIGHT * (10 * has_worked - earlier)


class Record(BaseModel):
    origin: KeptOrigin
    versions: list[Version]
    in_use: int
    uses: int = 0
    is_disabled: bool = False

    @model_validator(mode="after")
    def _has_the_version_in_use(self) -> Self:
        if self.version(self.in_use) is None:
            raise ValueError(f"it has no version {self.in_use}")
        return self

    def version(self, number: int) -> Version | None:
        return next((version for version in self.versions if version.number == number), None)

    def used_by(self, task: str) -> Version:
        """A task that repaired the tool had used the version before."""
        is_its_work = bool(task) and self.current.task == task
        return (self.version(self.current.follows or 0) if is_its_work else None) or self.current

    @property
    def current(self) -> Version:
        return next(version for version in self.versions if version.number == self.in_use)

    @property
    def name(self) -> str:
        return self.current.function.name

    @property
    def tool(self) -> Tool:
        version = self.current
        return Tool(
            version.function,
            self.origin,
            "reads" if version.is_skill else "code",
            version.score,
            self.uses,
            version.capabilities,
            version.packages,
            version.number,
            version.tests,
            version.passed,
            self.is_disabled,
            version.is_skill,
        )
