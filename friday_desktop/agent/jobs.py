"""Turns a step into a job that a workspace can run."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from friday_desktop.errors import UsageError
from friday_desktop.plan import Step
from friday_desktop.settings import Settings
from friday_desktop.tools.connections.sessions import Sessions
from friday_desktop.tools.flows import flow_of, is_flow
from friday_desktop.tools.functions import entry_function
from friday_desktop.tools.library import ToolLibrary
from friday_desktop.tools.packages import Packages
from friday_desktop.tools.web.addresses import SEARCH_URL, host_of, is_typed
from friday_desktop.workspace.job import Job
from friday_desktop.workspace.naming import locate, named_paths

_SCANNED_CHARS = 20_000
_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]+:")


def check_steps(steps: Iterable[Step], library: ToolLibrary) -> None:
    """Raises ValueError for a step that can't start: an unknown tool, or arguments that don't fit."""
    for step in steps:
        try:
            function = library.get(step.tool).function if step.tool else entry_function(step.python or "")
        except UsageError:
            raise ValueError(f"step {step.id!r} calls {step.tool!r}, which is not a tool") from None
        if function and (mismatch := function.mismatch(step.args)):
            raise ValueError(f"in step {step.id!r}, {mismatch}")
        if step.shell and step.packages:
            raise ValueError(f"step {step.id!r} has packages, which only a python step can import")
        if step.shell and (odd := [name for name in step.args if not name.isidentifier()]):
            raise ValueError(f"in step {step.id!r}, {odd[0]!r} can't be the name of a variable")


@dataclass(frozen=True, slots=True)
class Jobs:
    """Makes one task's jobs."""

    library: ToolLibrary
    packages: Packages
    settings: Settings
    folder: str
    users_words: str  # all that the user typed in this conversation
    sessions: Sessions = field(default_factory=Sessions)

    def of(self, step: Step) -> Job:
        inputs = [locate(path, self.folder) for path in step.inputs]
        job = Job("shell", step.action, None, step.args, "code", step.uses, inputs, mentioned_paths(step, self.folder))
        if step.tool:
            tool = self.library.get(step.tool)
            job = replace(job, code=self.library.code(tool), function=tool.name, nature=tool.nature)
            job = replace(job, uses=sorted({*step.uses, *tool.capabilities}), libraries=tool.packages)
            if tool.nature == "web":
                job = replace(job, uses=["network"], inputs=[], environment={SEARCH_URL: self.settings.search_url})
            elif tool.nature == "connected":
                job = replace(job, uses=tool.capabilities, inputs=[])
            elif tool.nature == "drives" or is_flow(job.code):
                job = replace(job, nature="drives", uses=["desktop"], inputs=[])
            elif tool.nature == "facts":  # they change nothing themselves, whatever the step declares
                job = replace(job, uses=[], inputs=[])
        elif function := entry_function(step.python or ""):
            job = replace(job, function=function.name)
        if step.applescript:
            return replace(job, language="applescript", uses=sorted({*step.uses, "desktop"}))
        return self.library.equipped(job if step.shell else replace(job, language="python"))

    def with_arguments(self, job: Job, arguments: dict[str, Any]) -> Job:
        if job.nature == "web" and (url := arguments.get("url", self.settings.search_url)):
            job = replace(job, host=host_of(url), is_typed=is_typed(arguments, self.users_words))
        job = replace(job, arguments=arguments)
        return _aimed(job, self.folder) if job.nature == "drives" else job

    async def supplied(self, job: Job) -> Job:
        """The job with what it is given only once it may run."""
        if job.nature == "connected":
            return await self.sessions.supplied(job, self.library.connections)
        has_packages = job.nature == "code" and job.language == "python" and self.packages.folder.is_dir()
        return replace(job, packages=str(self.packages.folder)) if has_packages else job


def _aimed(job: Job, folder: str) -> Job:
    """A kept flow as the replay that it stands for, and a file by its full path, so that the card shows both."""
    if is_flow(job.code):
        try:
            job = replace(job, function="replay_flow", arguments=flow_of(job.code, job.arguments))
        except ValueError as error:
            raise UsageError(f"The tool {job.function} can't run, since {error}. Edit it.") from error
    if isinstance(target := job.arguments.get("target"), str) and target and not _ADDRESS.match(target):
        job = replace(job, arguments=job.arguments | {"target": locate(target, folder)})
    return job


def mentioned_paths(step: Step, folder: str) -> list[str]:
    text = f"{json.dumps(step.args, ensure_ascii=False)} {step.python or step.shell or ''}"
    return named_paths(text[:_SCANNED_CHARS].replace("@", " ").replace("\\\\", os.sep), folder)
