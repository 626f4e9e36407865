"""Has documents parsed in a child process, so that no file can hang, bloat or crash the app. These calls block."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence

from friday_desktop.paths import PACKAGE
from friday_desktop.tools.documents.suffixes import TEXT_KINDS, promised_kind
from friday_desktop.workspace.changes import Versions

_PREVIEW_SECONDS, _COMPARE_SECONDS = 5.0, 15.0
_COMPARED, _CREATED, _DIFF_CHARS, _CREATED_CHARS = 50, 6, 10_000, 2000


def summaries(rooms: Mapping[str, int]) -> dict[str, tuple[str, str]]:
    """For each path, a summary in about that many characters and a digest of its structure, or why there is none."""
    jobs = [{"name": os.path.basename(path), "path": path, "room": room} for path, room in rooms.items()]
    answers = _run(jobs, _PREVIEW_SECONDS)
    return {path: _summary(answer) for path, answer in zip(rooms, answers, strict=True)}


def _summary(answer: tuple[str, str] | None) -> tuple[str, str]:
    note, text = answer or ("too large or slow to preview; try read_document", "")
    return (text, note) if text else (note, "")


def compare_documents(files: Sequence[Versions]) -> dict[str, tuple[str, str]]:
    """For the documents among changed and created files, a note and a diff."""
    documents = [each for each in files if promised_kind(each.path) not in TEXT_KINDS]
    changed, created = [each for each in documents if each.before], [each for each in documents if not each.before]
    taken = changed[:_COMPARED] + created[:_CREATED]
    jobs = [
        {
            "name": os.path.basename(path),
            "path": after,
            "before": before,
            "room": _DIFF_CHARS if before else _CREATED_CHARS,
        }
        for path, before, after in taken
    ]
    found = {each.path: ("not compared, so losses would not show", "") for each in changed}
    for each, answer in zip(taken, _run(jobs, _COMPARE_SECONDS), strict=True):
        if answer and each.before:
            found[each.path] = answer
        elif answer:
            found[each.path] = "", "\n".join(["@@ new", *(f"+{line}" for line in _summary(answer)[0].split("\n"))])
    return found


def _run(jobs: Sequence[Mapping[str, object]], seconds: float) -> list[tuple[str, str] | None]:
    """An answer for each job, or None if it crashed the child or there was no time for it."""
    answers: list[tuple[str, str] | None] = []
    deadline = time.monotonic() + seconds
    environment = {name: value for name, value in os.environ.items() if name in ("TZ", "LANG", "LC_ALL", "SYSTEMROOT")}
    start = f"import sys; sys.path.append({str(PACKAGE.parent)!r}); from {__package__}.worker import main; main()"
    while len(answers) < len(jobs) and (left := deadline - time.monotonic()) > 0:
        pending = jobs[len(answers) :]
        try:
            output = subprocess.run(
                [sys.executable, "-I", "-X", "utf8", "-c", start],
                input=json.dumps(pending).encode(),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment,
                timeout=left,
            ).stdout
        except subprocess.TimeoutExpired as late:
            output = late.stdout or b""
        answers += [(note, text) for note, text in map(json.loads, output.split(b"\n")[:-1])]
        answers.append(None)  # the job that it ended on, if any
    return (answers + [None] * len(jobs))[: len(jobs)]
