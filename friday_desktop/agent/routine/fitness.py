"""Whether a finished plan can be a routine, and whether a routine fits a request. In doubt, the answer is no."""

import re
from typing import Any

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.agent.progress import Progress
from friday_desktop.agent.routine.answers import FIELD, filled
from friday_desktop.agent.routine.baked import baked_into_answer, baked_into_steps
from friday_desktop.memory.routines import Grounds, Routine
from friday_desktop.plan import Plan
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.skills import VARIABLE

_ASKS_THE_MODEL = ("ask_about_image", "transcribe", "use_app")
_MAX_PLAN_CHARS = 100_000
# A plan that only lists, moves or counts a folder's files doesn't depend on what is in them.
_OPENS_FILES = re.compile(r"(?<![A-Za-z])(open|read|load|csv\.|pandas|sheet|table|rows?\b|(awk|cut|sed|cat|grep) )")


def stands_alone(memory: WorkingMemory) -> bool:
    """The request leans on nothing that was said before it."""
    return all(record.turn.request.strip() == memory.typed.strip() for record in memory.history)


def replayable(progress: Progress) -> Plan:
    """The plan, with each step that drove an app replaced by the flow that worked."""
    flows = [
        each.step.model_copy(update=each.outcome.as_step) for each in progress.steps.values() if each.outcome.as_step
    ]
    return progress.plan.revised(flows)


def may_become_routine(progress: Progress, memory: WorkingMemory) -> bool:
    """All that can be told without the critic."""
    steps = replayable(progress).steps
    if memory.is_lesson or memory.wishes or progress.is_improvised or not stands_alone(memory):
        return False
    if any(step.tool in _ASKS_THE_MODEL for step in steps) or len(progress.plan.model_dump_json()) > _MAX_PLAN_CHARS:
        return False
    if any(
        preview.kind == "closed" or "" in preview.structures for preview in memory.previews if preview.kind != "folder"
    ):
        return False
    return not baked_into_steps(steps, memory)


def is_sound(template: Any, progress: Progress, memory: WorkingMemory, *, has_acted: bool) -> bool:
    """Whether the critic's template takes all that it says from the results. With none, it can only say "done"."""
    if not isinstance(template, str) or not template.strip() or not (has_acted or FIELD.search(template)):
        return False
    try:
        filled(template, progress.results)
    except ValueError:
        return False
    return not baked_into_answer(template, (each.output for each in progress.steps.values()), memory)


def grounds_of(plan: Plan, memory: WorkingMemory, library: ToolLibrary) -> Grounds:
    names = {name for step in plan.steps for name in ([step.tool] if step.tool else VARIABLE.findall(step.action))}
    tools = {name: library.fingerprint(name) for name in sorted(names | memory.skills.keys())}
    sources = [library.code(library.get(name)) for name, fingerprint in tools.items() if fingerprint]
    opens_files = any(map(_OPENS_FILES.search, (*sources, *(step.action for step in plan.steps))))
    structures = {
        preview.path: [preview.kind, *(preview.structures if opens_files or preview.kind == "file" else ())]
        for preview in memory.previews
    }
    facts = sorted(fact.text for fact in memory.facts if fact.kind != "note")
    return Grounds(structures, facts, tools)


def still_fits(routine: Routine, memory: WorkingMemory, library: ToolLibrary) -> bool:
    then, now = routine.grounds, grounds_of(routine.plan, memory, library)
    # What the plan itself makes may be there by now.
    made = {path for path, structure in then.structures.items() if structure == ["absent"]} | set(routine.made)
    before, after = ({path: each for path, each in side.structures.items() if path not in made} for side in (then, now))
    return stands_alone(memory) and (before, then.facts, then.tools) == (after, now.facts, now.tools)
