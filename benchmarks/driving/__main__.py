"""Drives mousepad, galculator, LibreOffice Calc and Chromium, each time on a fresh private desktop.

python -m benchmarks.driving timings
python -m benchmarks.driving tasks [NAME...] [--out FOLDER]     (asks the model at OPENAI_BASE_URL, FRIDAY_MODEL)
"""

import argparse
import json
import statistics
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.driving import timings
from benchmarks.driving.stage import stage
from benchmarks.driving.tasks import TASKS
from friday_desktop.agent.driving.moves import Move
from friday_desktop.memory.transcripts import Transcripts
from friday_desktop.settings import SettingsFile

Events = list[dict[str, Any]]


def attempt(name: str, folder: Path) -> dict[str, Any]:
    """A task passes if its end state is right, and an app was driven to get there."""
    SettingsFile(data := folder / "data").update(model_timeout=3600)
    with stage(folder) as place:
        request, check = TASKS[name][1](place)
        events = place.friday("ask", request)
        place.desktop.screenshot(folder / "end.png")
        has_passed = _holds(check) and bool(_of_type("driving", events)) and events[-1]["status"] == "done"
        port = place.site.server_port
    (folder / "events.json").write_text(json.dumps(events, ensure_ascii=False, indent=1))
    replayed = replay(name, folder, steps, port) if has_passed and (steps := _with_kept_flow(events, data)) else None
    return {"passed": has_passed, "calls": events[-1]["model_calls"], "replayed": replayed} | events[-1]


def replay(name: str, folder: Path, steps: Events, port: int) -> bool:
    """Run the plan again with the kept tool, on a new desktop where the window has been moved and resized."""
    app, set_up = TASKS[name]
    with stage(folder, port) as place:
        _, check = set_up(place)
        moving = [
            {"id": "open", "tool": "open_app", "args": {"app": app}},
            {"id": "move", "needs": ["open"], "tool": "arrange_window", "args": {"app": app, "position": "bottom"}},
        ]
        for plan in (moving, steps):
            (file := folder / "plan.json").write_text(json.dumps({"steps": plan}))
            events = place.friday("run", str(file))
        (folder / "replay.json").write_text(json.dumps(events, ensure_ascii=False, indent=1))
        return _holds(check) and events[-1]["model_calls"] == 0


def _with_kept_flow(events: Events, data: Path) -> Events:
    """The plan's steps, with the tool that was kept in the place of use_app. Empty if none was."""
    steps, learned = _of_type("plan_changed", events)[-1]["steps"], _of_type("tool_learned", events)
    driving = [step for step in steps if step.get("tool") == "use_app"]
    for call in Transcripts(data).calls(events[0]["task"])[::-1] if len(driving) == len(learned) == 1 else ():
        with suppress(ValueError):
            if keep := Move.read(call.reply or "").keep:
                source = next(data.glob(f"tools/**/{keep.name}.py")).read_text()
                arguments = {name: value for name, value in keep.arguments.items() if f"{name}: str" in source}
                driving[0].update(tool=keep.name, args=arguments)
                return list(steps)
    return []


def _of_type(kind: str, events: Events) -> Events:
    return [event for event in events if event["type"] == kind]


def _holds(check: Callable[[], bool]) -> bool:
    try:
        return bool(check())
    except Exception:  # a missing or damaged file, in any reader's words
        return False


def run_tasks(names: list[str], out: Path) -> None:
    results = []
    for name in names:
        (folder := out / name).mkdir(parents=True)
        results.append(result := attempt(name, folder))
        replayed = {None: "no flow kept", True: "replayed with 0 calls", False: "REPLAY FAILED"}[result["replayed"]]
        verdict = "pass" if result["passed"] else f"FAIL ({result['status']}: {result['answer'][:200]!r})"
        print(f"{name}: {verdict}, {result['calls']} calls, {replayed}", flush=True)
    passes, calls = sum(each["passed"] for each in results), statistics.median(each["calls"] for each in results)
    replays = [each["replayed"] for each in results if each["replayed"] is not None]
    print(f"{passes} of {len(results)} pass, at a median of {calls:g} calls.", end=" ")
    print(f"{sum(replays)} of {len(replays)} kept flows replay. The records are in {out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["timings", "tasks"])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TASKS))
    parser.add_argument("--out", type=Path, help="a new folder for each task's events and last screenshot")
    options = parser.parse_args()
    if unknown := set(options.names) - TASKS.keys():
        parser.error(f"there is no task called {unknown.pop()}")
    if options.what == "tasks":
        run_tasks(options.names or list(TASKS), (options.out or Path(tempfile.mkdtemp(prefix="driving-"))).resolve())
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, stage(Path(folder)) as place:
        timings.readings(place)
        timings.stops(place)


if __name__ == "__main__":
    main()
