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
from friday_desktop.workspace import limits
from friday_desktop.workspace.job import Job, Outcome
from friday_desktop.workspace.layer import Refused
from friday_desktop.workspace.process import OUTPUT_CHARS, RESULT_BYTES, Capture

_MAX_SHELL_KB = 32 if sys.platform == "win32" else 100
_POWERSHELL = r"%SystemRoot%\System32\WindowsPowerShell\v1.0\powershell.exe"  # never one in the current folder
# Left alone, PowerShell carries on after an error, writes in the console's code page, and cuts tables at 80 columns.
_POWERSHELL_PRELUDE = (
    "$ErrorActionPreference = 'Stop'; $ProgressPreference = 'SilentlyContinue';"
    " $OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false);"
    " $PSDefaultParameterValues['Out-File:Encoding'] = 'utf8';"
    " try { & ([scriptblock]::Create($env:FRIDAY_SCRIPT)) | Out-String -Stream -Width 400 }"
    " catch { [Console]::Error.WriteLine($_); exit 1 }; exit $LASTEXITCODE"
)


@dataclass(frozen=True, slots=True)
class Launch:
    command: list[str]
    stdin: bytes = b""
    variables: dict[str, str] = field(default_factory=dict)


def launch_of(
    job: Job, reply: str, *, unchanged_view: str = "", areas: Iterable[str] = (), fence: dict[str, bool] | None = None
) -> Launch:
    """A `fence` is for a built-in tool with no sandbox: it then reads only within that, and drafts its edits."""
    if job.language == "applescript":
        if not shutil.which("osascript"):
            raise Refused("AppleScript runs only on macOS. Use a shell or python step.")
        return Launch(["osascript", "-", *_texts(job).values()], job.code.encode(errors="replace"))
    if job.language == "shell":
        if sys.platform == "win32":
            return in_powershell(job, os.path.expandvars(_POWERSHELL))
        return Launch([shutil.which("bash", path="/usr/bin:/bin") or "/bin/sh", "-c", job.code], variables=_texts(job))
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
    python = sys.executable.replace("pythonw.exe", "python.exe")  # whose hidden console its own children then share
    return Launch([python, "-P", "-u", "-X", "utf8", worker], marshal.dumps(order), job.environment)


def in_powershell(job: Job, program: str) -> Launch:
    """The code goes in a variable, because a command line would lose its quotes."""
    command = [program, "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL_PRELUDE]
    return Launch(command, variables=_texts(job) | {"FRIDAY_SCRIPT": job.code})


def _texts(job: Job) -> dict[str, str]:
    """The arguments, for a script that takes only text."""
    texts = {name: as_text(value) for name, value in job.arguments.items()}
    for text in (job.code, *texts.values()):
        if "\0" in text or len(text.encode(errors="replace")) > _MAX_SHELL_KB * 1000:
            raise Refused(
                f"A shell can't be given a NUL or over {_MAX_SHELL_KB} KB in one piece. Use a python step or a file."
            )
    return texts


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
        error = f"{last_line} ({ending})" if last_line else ending.capitalize()
        return Outcome(error=error + limits.hint(error), output=capture.output), {}
    if os.path.getsize(reply) > RESULT_BYTES * 4:
        return Outcome(error="The result is too large. Write it to a file instead.", output=capture.output), {}
    try:
        answer = dict(json.loads(Path(reply).read_bytes() or "{}"))
    except (ValueError, TypeError):
        return Outcome(error="The step's result couldn't be read.", output=capture.output), {}
    stdout = capture.stdout.decode("utf-8", "surrogateescape").replace(os.linesep, "\n").rstrip("\r\n")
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
