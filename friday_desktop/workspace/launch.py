"""Turns a job into a command, and the finished process into an outcome."""

import json
import marshal
import os
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from friday_desktop.paths import PACKAGE
from friday_desktop.text import clip
from friday_desktop.workspace.job import Job, Outcome
from friday_desktop.workspace.layer import Refused
from friday_desktop.workspace.process import OUTPUT_CHARS, RESULT_BYTES, Capture

_MAX_SHELL_BYTES = 100_000


@dataclass(frozen=True, slots=True)
class Launch:
    command: list[str]
    stdin: bytes = b""
    variables: dict[str, str] = field(default_factory=dict)


def launch_of(
    job: Job, reply: str, *, unchanged_view: str = "", areas: Iterable[str] = (), fence: dict[str, bool] | None = None
) -> Launch:
    """A `fence` is for a built-in tool with no sandbox: it then reads only within that, and drafts its edits."""
    if job.language == "shell":
        variables = {name: as_text(value) for name, value in job.arguments.items()}
        for text in (job.code, *variables.values()):
            if "\0" in text or len(text.encode(errors="replace")) > _MAX_SHELL_BYTES:
                raise Refused("A shell can't be given a NUL or over 100 KB in one piece. Use a python step or a file.")
        if sys.platform == "win32":
            return Launch(["powershell", "-NoProfile", "-NonInteractive", "-Command", job.code], variables=variables)
        return Launch([shutil.which("bash", path="/usr/bin:/bin") or "/bin/sh", "-c", job.code], variables=variables)
    order = {
        "code": job.code,
        "function": job.function,
        "arguments": job.arguments,
        "preload": list(job.preload),
        "importable": job.importable,
        "reply": reply,
        "package": str(PACKAGE),
        "unchanged_view": unchanged_view,
        "is_built_in": job.nature != "code",
        "draft_folder": os.path.dirname(reply) if fence else "",
        "packages": job.packages,
        "fence": fence,
        "areas": list(areas),
    }
    worker = str(PACKAGE / "workspace" / "child" / "main.py")
    return Launch([sys.executable, "-P", "-u", "-X", "utf8", worker], marshal.dumps(order), job.environment)


def as_text(value: Any) -> str:
    """A value for a shell or a reader: text as it is, a list of texts a line each, and the rest as JSON."""
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        return "\n".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def outcome_of(capture: Capture, reply: str) -> tuple[Outcome, dict[str, Any]]:
    """The outcome, and the whole reply, which holds the edits and switches that a built-in tool drafted."""
    if capture.status:
        last_line = capture.output.strip().rpartition("\n")[2].strip()[:300]
        ending = f"ended by signal {-capture.status}" if capture.status < 0 else f"exit status {capture.status}"
        return Outcome(error=f"{last_line} ({ending})" if last_line else ending.capitalize(), output=capture.output), {}
    if os.path.getsize(reply) > RESULT_BYTES * 4:
        return Outcome(error="The result is too large. Write it to a file instead.", output=capture.output), {}
    try:
        answer = dict(json.loads(Path(reply).read_bytes() or "{}"))
    except (ValueError, TypeError):
        return Outcome(error="The step's result couldn't be read.", output=capture.output), {}
    stdout = capture.stdout.decode("utf-8", "surrogateescape").rstrip("\r\n")
    is_cut = len(capture.stdout) > RESULT_BYTES
    returned = answer.get("result")
    shown = "" if returned is None else as_text(returned)
    bounded = clip(shown, OUTPUT_CHARS)
    outcome = Outcome(
        output=capture.output + bounded,
        returned=bounded,
        result=stdout if returned is None else returned,
        printed="\n".join(filter(None, (capture.output if is_cut else stdout, shown))),
        warnings="\n".join(capture.stderr_end.decode("utf-8", "replace").strip().splitlines()[-5:]),
        is_cut=is_cut and returned is None,
    )
    return outcome, answer
