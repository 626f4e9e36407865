"""Fits what the model wrote for one step into the plan."""

from collections.abc import Sequence

from friday_desktop.agent.progress import Progress
from friday_desktop.plan import Plan, Step


def mended(progress: Progress, step_id: str, written: Sequence[Step]) -> Plan:
    """The model may also add steps, and change those that led to this one or wait for it. Else it is a ValueError."""
    plan, old = progress.plan, progress.steps[step_id].step
    if not any(step.id == step_id and step.kind for step in written):
        raise ValueError(f"it has no step {step_id!r} with an action")
    is_quiet = not any(each.state == "running" for key, each in progress.steps.items() if key != step_id)
    steps = []
    for step in written:
        if step.id == step_id or step.id not in progress.steps:
            steps.append(_needing(step, old.needs))
        elif not step.acts_like(progress.steps[step.id].step):
            other = progress.steps[step.id]
            is_cause = is_quiet and step.id in plan.ancestors(step_id)
            if other.is_final or not (is_cause or (other.state == "waiting" and step_id in plan.ancestors(step.id))):
                raise ValueError(f"there is already a step {step.id!r}, which can't be changed now: use a new id")
            steps.append(step)
    revised = plan.revised(steps)
    # Where the step has become several, those that waited for it wait for them all.
    parts = [step.id for step in steps if step.id not in progress.steps and step_id in revised.ancestors(step.id)]
    above_parts = {above for part in parts for above in revised.ancestors(part)}
    earlier = [step for step in revised.steps if step.id in progress.steps]
    followers = [step for step in earlier if step_id in step.waits_for and step.id not in above_parts]
    return revised.revised(_needing(step, parts) for step in followers)


def _needing(step: Step, more: Sequence[str]) -> Step:
    return step.model_copy(update={"needs": list(dict.fromkeys([*step.needs, *more]))})
