"""The parts of the agent that consult the model. A plan file runs without them."""

from dataclasses import dataclass

from friday_desktop.agent.counsel import Counsel
from friday_desktop.agent.critic import Critic
from friday_desktop.agent.learner import Learner
from friday_desktop.agent.narrow.planner import NarrowPlanner
from friday_desktop.agent.narrow.report import Reporter
from friday_desktop.agent.planner import Planner
from friday_desktop.events import Mode


@dataclass(frozen=True, slots=True)
class Mind:
    planner: Planner
    critic: Critic
    learner: Learner


def mind_for(counsel: Counsel, learner: Learner, mode: Mode) -> Mind:
    memory, library = learner.memory, learner.library
    planner, critic = (NarrowPlanner, Reporter) if counsel.model.is_small else (Planner, Critic)
    return Mind(planner(counsel, memory, library, mode), critic(counsel, memory, library, mode), learner)
