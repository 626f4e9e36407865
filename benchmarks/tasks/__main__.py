"""Runs a folder of tasks through `friday ask`, against the endpoint in OPENAI_BASE_URL, and checks the results.

FOLDER holds a tasks.jsonl in the form of InterCode-Bash, OfficeBench or SheetCopilot, or GAIA's metadata.jsonl.
Each task gets a fresh temporary HOME, and nobody is asked anything. The runner approves changes to files in that HOME
and libraries, and refuses every other card, so a step that asks to leave the sandbox ends its task.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.tasks.gaia import GaiaTask
from benchmarks.tasks.intercode import InterCodeTask
from benchmarks.tasks.officebench import OfficeTask
from benchmarks.tasks.runs import Run, checked, judge, kept_run, perform
from benchmarks.tasks.sheets import SheetTask
from benchmarks.tasks.slide import SlideTask
from benchmarks.tasks.task import SetUpError, Task, Verdict
from friday_desktop.workspace.protection import probe

_FORMAT_BY_FIELD: dict[str, type[Task]] = {
    "expect": InterCodeTask,
    "workbook": SheetTask,
    "answer_in_reply": OfficeTask,
    "Question": GaiaTask,
    "slide": SlideTask,
}


def load(folder: Path, ids: list[str]) -> list[Task]:
    listings = [path for name in ("tasks.jsonl", "metadata.jsonl") if (path := folder / name).exists()]
    if not listings or not (lines := [line for line in listings[0].read_bytes().splitlines() if line.strip()]):
        raise SetUpError(f"{folder} has no tasks in a tasks.jsonl or a metadata.jsonl. Check the path.")
    tasks = {}
    for fields in map(json.loads, lines):
        name = str(fields.get("id") or fields.get("task_id"))
        kind = next((kind for field, kind in _FORMAT_BY_FIELD.items() if field in fields), None)
        if kind is None or Path(name).name != name or name == "..":
            raise SetUpError(f"The task {name} in {listings[0]} isn't in a known form. See --help.")
        tasks[name] = kind(name, folder.resolve(), fields)
    if unknown := [name for name in ids if name not in tasks]:
        raise SetUpError(f"{listings[0]} has no task {unknown[0]}. Check the id.")
    return [task for name, task in tasks.items() if not ids or name in ids]


def self_check(task: Task) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        task.prepare(work := Path(folder))
        problems = [] if checked(task, work, "").faults else ["the untouched input passes"]
        verdicts = {name: checked(task, work, answer) for name, answer in task.solutions(work)}
    problems += [f"{name}: {verdict}" for name, verdict in verdicts.items() if verdict.faults or verdict.form]
    print(f"{task.id}: {'; '.join(problems) or 'fails untouched, passes ' + ', '.join(verdicts)}", flush=True)
    return not problems


def attempt(task: Task, out: Path, options: argparse.Namespace) -> tuple[Run, Verdict]:
    kept = out / task.id
    run = kept_run(kept) or perform(task, kept, approves_all=options.approve_all, data=options.data)
    verdict = judge(task, run, kept, afresh=options.recheck)
    answer = f"\n    answer: {run.answer[:500]!r}" if verdict.faults else ""
    cost = f"{run.calls} calls, {run.input_tokens + run.output_tokens:,} tokens, {run.seconds:g} s"
    print(f"{task.id}: {cost}, {verdict}{answer}", flush=True)
    return run, verdict


def report(results: list[tuple[Run, Verdict]], *, has_form: bool) -> str:
    runs = [run for run, _ in results]
    passes = [verdict for _, verdict in results if not verdict.faults]
    strict = f" in substance, {sum(not verdict.form for verdict in passes)} strictly" if has_form else ""
    lines = [f"{len(passes)} of {len(results)} passed{strict}"]
    for name in ("calls", "input_tokens", "output_tokens", "characters_written", "seconds"):
        amounts = [getattr(run, name) for run in runs]
        lines.append(f"{name.replace('_', ' ')}: median {statistics.median(amounts):,g}, total {sum(amounts):,.0f}")
    return "\n".join(lines)


def _require_set_up(options: argparse.Namespace) -> None:
    if not os.environ.get("OPENAI_BASE_URL"):
        raise SetUpError(
            "No endpoint is set. Set OPENAI_BASE_URL, and FRIDAY_MODEL and OPENAI_API_KEY if it needs them."
        )
    if options.approve_all:
        print("Every card is approved: the model's code may run unseen with all your rights.", file=sys.stderr)
    elif (protection := probe()).mode != "rehearsal":
        raise SetUpError(f"There is no sandbox. {protection.reason} On a disposable machine, add --approve-all.")


def _run(options: argparse.Namespace, out: Path, pool: ThreadPoolExecutor) -> int:
    tasks = load(options.folder, options.ids)
    if options.self_check:
        sound = list(pool.map(self_check, tasks))
        print(f"The checks of {sum(sound)} of {len(sound)} tasks are sound")
        return int(not all(sound))
    finished = [task for task in tasks if kept_run(out / task.id)]
    if options.recheck:
        if not finished:
            raise SetUpError("There are no kept results to check. Give --out the folder of an earlier run.")
        print(f"{len(finished)} of {len(tasks)} tasks have kept results")
        tasks = finished
    elif finished != tasks:
        _require_set_up(options)
    results = list(pool.map(partial(attempt, out=out, options=options), tasks))
    print(report(results, has_form=isinstance(tasks[0], SheetTask)))
    return 0


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tasks", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("ids", nargs="*", metavar="ID")
    parser.add_argument("--out", type=Path, metavar="DIR", help="keep files, events and verdicts here, and resume")
    parser.add_argument("--data", type=Path, metavar="DIR", help="start each task with a copy of this FRIDAY_HOME")
    parser.add_argument("--recheck", action="store_true", help="check the results in --out again, and run nothing")
    parser.add_argument("--self-check", action="store_true", help="try the checks on references and untouched inputs")
    parser.add_argument("--at-once", type=int, default=1, metavar="N", help="how many tasks to run at a time")
    parser.add_argument(
        "--approve-all",
        action="store_true",
        help="approve every card, as web tasks need. UNSAFE: the model's code may then run with all your rights",
    )
    options = parser.parse_intermixed_args(arguments)
    if options.at_once < 1:
        parser.error("--at-once must be 1 or more")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.at_once) as pool:
        try:
            return _run(options, options.out or Path(scratch), pool)
        except SetUpError as error:
            print(error, file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
