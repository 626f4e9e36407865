"""A plan: steps, their actions, and the edges between them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_STEPS = 100
Capability = Literal["network", "desktop", "system"]
ActionKind = Literal["tool", "python", "shell", "applescript"]
ACTION_KINDS: tuple[ActionKind, ...] = get_args(ActionKind)


class Step(BaseModel):
    """One unit of work. With no action it is *open*, and gets one from the model once its needs are met."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    id: str = Field(min_length=1)
    title: str = ""
    needs: list[str] = []
    tool: str | None = None
    python: str | None = None
    shell: str | None = None
    applescript: str | None = None  # macOS only
    args: dict[str, Any] = {}
    uses: list[Capability] = []
    inputs: list[str] = []
    packages: list[Annotated[str, Field(pattern=r"^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$")]] = []

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {"title": fields.get("id", "")} | {
            key: value for key, value in fields.items() if value not in (None, "")
        }

    @model_validator(mode="after")
    def _has_one_action(self) -> Self:
        if len(kinds := [kind for kind in ACTION_KINDS if getattr(self, kind) is not None]) > 1:
            raise ValueError(f"step {self.id!r} has more than one action: {' and '.join(kinds)}")
        return self

    @property
    def kind(self) -> ActionKind | None:
        return next((kind for kind in ACTION_KINDS if getattr(self, kind) is not None), None)

    @property
    def action(self) -> str:
        """The tool's name or the code."""
        return self.tool or self.python or self.shell or self.applescript or ""

    @property
    def takes_from(self) -> set[str]:
        """The steps whose results the arguments take."""
        referenced: set[str] = set()
        _substitute(self.args, referenced.add)
        return referenced

    @property
    def waits_for(self) -> set[str]:
        return {*self.needs, *self.takes_from}

    def acts_like(self, other: "Step") -> bool:
        return (self.kind, self.action, self.args) == (other.kind, other.action, other.args)

    def arguments(self, results: Mapping[str, Any]) -> dict[str, Any]:
        """`args`, with each `{"$from": id}` replaced by that step's result."""
        return {name: _substitute(value, results.__getitem__) for name, value in self.args.items()}


def _substitute(value: Any, result_of: Callable[[str], Any]) -> Any:
    match value:
        case {"$from": _} if len(value) > 1:
            raise ValueError('"$from" gives a whole result and takes no other key: pick a part of it in a python step')
        case {"$from": step_id}:
            return result_of(str(step_id))
        case dict():
            return {key: _substitute(item, result_of) for key, item in value.items()}
        case list():
            return [_substitute(item, result_of) for item in value]
    return value


class Plan(BaseModel):
    """Steps that form a directed acyclic graph."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)
    assumptions: list[str] = []

    @model_validator(mode="after")
    def _is_acyclic(self) -> Self:
        ids = Counter(step.id for step in self.steps)
        for step in self.steps:
            if ids[step.id] > 1:
                raise ValueError(f"the id {step.id!r} is used twice")
            if unknown := sorted(step.waits_for - ids.keys()):
                raise ValueError(f"step {step.id!r} needs {unknown[0]!r}, which is not a step")
        try:
            TopologicalSorter({step.id: step.waits_for for step in self.steps}).prepare()
        except CycleError as error:
            raise ValueError(f"these steps need each other in a cycle: {' -> '.join(error.args[1])}") from error
        return self

    @property
    def last_steps(self) -> list[Step]:
        """The steps that no other step waits for."""
        needed = {need for step in self.steps for need in step.waits_for}
        return [step for step in self.steps if step.id not in needed]

    def ancestors(self, step_id: str) -> set[str]:
        """The steps that this one waits for, directly or not."""
        by_id = {step.id: step for step in self.steps}
        found: set[str] = set()
        pending = [step_id]
        while pending:
            pending += (needs := by_id[pending.pop()].waits_for - found)
            found |= needs
        return found

    def revised(self, steps: Iterable[Step], dropped: Iterable[str] = ()) -> "Plan":
        """This plan without `dropped`, and with `steps` added or put in place of those with the same id."""
        gone = set(dropped)
        by_id = {step.id: step for step in self.steps if step.id not in gone} | {step.id: step for step in steps}
        return Plan(steps=list(by_id.values()), assumptions=self.assumptions)
