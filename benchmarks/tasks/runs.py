"""Runs one task through `friday ask`, keeps what came of it, and judges that."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path

from benchmarks.tasks.task import SetUpError, Task, Verdict
from friday_desktop.errors import UsageError
from friday_desktop.memory.transcripts import Transcripts
from friday_desktop.settings import SettingsFile

_REPOSITORY = Path(__file__).resolve().parents[2]
_OF_THE_DESKTOP = ("XDG_", "DBUS_", "DISPLAY", "WAYLAND_DISPLAY")


@dataclass(frozen=True)
class Run:
    status: str
    answer: str
    calls: int
    input_tokens: int
    output_tokens: int
    characters_written: int  # by the model, in all its replies
    seconds: float
    refused: list[str]  # the titles of cards


def kept_run(kept: Path) -> Run | None:
    return Run(**json.loads(path.read_bytes())) if (path := kept / "run.json").exists() else None


def perform(task: Task, kept: Path, *, approves_all: bool, data: Path | None = None) -> Run:
    """`run.json` is written last, and only if the model had its say, so that a resumed run repeats the others."""
    kept.mkdir(parents=True, exist_ok=True)
    (kept / "verdict.json").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder, (kept / "events.jsonl").open("wb") as events:
        home = Path(folder).resolve()
        (work := home / "work").mkdir()
        if data:
            shutil.copytree(data, home / ".friday", ignore=shutil.ignore_patterns("transcripts"))
        SettingsFile(home / ".friday").update(model_timeout=1800)
        module, approve = ("friday_desktop", "all") if approves_all else ("benchmarks.tasks.cautious", "none")
        command = [sys.executable, "-P", "-m", module, "ask", "--json", "--approve", approve, *task.prepare(work)]
        started = time.monotonic()
        process = subprocess.run(command, cwd=work, env=_environment(home), stdin=subprocess.DEVNULL, stdout=events)
        seconds = time.monotonic() - started
        shutil.rmtree(kept / "files", ignore_errors=True)
        shutil.move(work, kept / "files")
        run = _summary(kept / "events.jsonl", seconds, work, Transcripts(home / ".friday"))
    if process.returncode == UsageError.exit_status or run.status == "stopped" or not run.calls:
        raise SetUpError(f"{task.id} didn't run: {run.answer or run.status}")
    (kept / "run.json").write_text(json.dumps(asdict(run), indent=1))
    return run


def _environment(home: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OF_THE_DESKTOP)}
    own = {"HOME": home, "USERPROFILE": home, "FRIDAY_HOME": home / ".friday", "PYTHONPATH": _REPOSITORY}
    return inherited | {name: str(path) for name, path in own.items()} | {"FRIDAY_LOCAL_SERVERS": ""}


def _summary(path: Path, seconds: float, work: Path, transcripts: Transcripts) -> Run:
    events = [json.loads(line) for line in path.read_bytes().splitlines()]
    latest = {event["type"]: event for event in events}
    usage = latest.get("usage_changed", {})
    end = latest.get("task_finished", {"status": "crashed", "answer": ""})
    calls = transcripts.calls(latest["task_started"]["task"]) if "task_started" in latest else []
    return Run(
        status=end["status"],
        answer=end["answer"].replace(str(work), "."),
        calls=end.get("model_calls", usage.get("model_calls", 0)),
        input_tokens=usage.get("input_tokens", 0),
        output_tokens=usage.get("output_tokens", 0),
        characters_written=sum(len(call.reply or "") for call in calls),
        seconds=round(seconds, 1),
        refused=[card.get("title", "") for card, reply in pairwise(events) if reply.get("choice") == "reject"],
    )


def checked(task: Task, work: Path, answer: str) -> Verdict:
    try:
        return task.check(work, answer)
    except SetUpError:
        raise
    except Exception as error:  # a missing or damaged file, in any reader's words
        return Verdict([f"the result can't be read: {type(error).__name__}: {error}"])


def judge(task: Task, run: Run, kept: Path, *, afresh: bool) -> Verdict:
    if (path := kept / "verdict.json").exists() and not afresh:
        return Verdict(**json.loads(path.read_bytes()))
    verdict = checked(task, kept / "files", run.answer)
    if run.status != "done":
        reasons = [f"the task ended as {run.status}", *(f"the runner refused: {title}" for title in run.refused)]
        verdict = Verdict(reasons + verdict.faults, verdict.form)
    path.write_text(json.dumps(asdict(verdict), indent=1))
    return verdict
