"""A plan as the user left it on its card."""

import ast
import json
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from friday_desktop.errors import UsageError, explain
from friday_desktop.language import tr
from friday_desktop.plan import Plan, Step


@dataclass(frozen=True, slots=True)
class Edit:
    """None stands for a part that is as it was."""

    title: str
    code: str | None = None
    arguments: str | None = None  # as JSON


class StepProblem(UsageError):
    def __init__(self, step: str, title: str, problem: str) -> None:
        super().__init__(tr("“{title}”: {problem}", title=title, problem=problem))
        self.step = step


def edited(plan: Plan, kept: Mapping[str, Edit]) -> Plan:
    """A step that came after a dropped one still comes after whatever that one needed."""
    if not kept:
        raise UsageError(tr("No step is left. Tick one, or reject the plan."))
    titles, steps = {step.id: step.title for step in plan.steps}, []
    for step in (_edited(step, kept[step.id]) for step in plan.steps if step.id in kept):
        if missing := sorted(step.takes_from - kept.keys()):
            words = tr("It takes the result of “{other}”. Keep that step, or change the arguments.")
            raise StepProblem(step.id, step.title, words.format(other=titles.get(missing[0], missing[0])))
        inherited = (need for gone in step.needs if gone not in kept for need in sorted(plan.ancestors(gone)))
        needs = [need for need in dict.fromkeys([*step.needs, *inherited]) if need in kept]
        steps.append(step.model_copy(update={"needs": needs}))
    try:
        return Plan(steps=steps, assumptions=plan.assumptions)
    except ValidationError as error:
        raise UsageError(explain(error)) from error


def _edited(step: Step, edit: Edit) -> Step:
    changes: dict[str, object] = {"title": edit.title.strip() or step.title}
    try:
        if step.kind and edit.code is not None:
            changes[step.kind] = _checked(edit.code, step.kind)
        if edit.arguments is not None:
            changes["args"] = _parsed(edit.arguments)
        step = step.model_copy(update=changes)
        _ = step.takes_from  # raises for a malformed "$from"
    except (ValueError, RecursionError) as error:
        raise StepProblem(step.id, str(changes["title"]), str(error)) from error
    return step


def _checked(code: str, kind: str) -> str:
    if not code.strip():
        raise ValueError(tr("Its code is empty. Write some, or untick the step."))
    try:
        if kind == "python":
            ast.parse(code)
    except SyntaxError as error:
        raise ValueError(tr("Line {n} isn't valid Python: {why}.", n=error.lineno or 1, why=error.msg)) from error
    return code


def _parsed(arguments: str) -> dict[str, object]:
    try:
        parsed = json.loads(arguments.strip() or "{}")
    except json.JSONDecodeError as error:
        problem = tr("Line {n} of its arguments isn't valid JSON: {why}.", n=error.lineno, why=error.msg)
        raise ValueError(problem) from error
    if not isinstance(parsed, dict):
        raise ValueError(tr("Its arguments must be a JSON object, with a name for each value."))
    return parsed
