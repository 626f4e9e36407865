"""Times Friday with a year's data against none, or with --tasks, looks for leaks: `python -m benchmarks.year`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

RATIO, QUICK_MS = 1.2, 100
_FILL = "from benchmarks.year.data import Friday, fill; fill(Friday()); print('null')"


def run_in(home: Path, *arguments: str) -> Any:
    """Run Python with that home and none of the user's desktop, and return the JSON that it prints."""
    home.mkdir(parents=True, exist_ok=True)
    root = str(Path(__file__).resolve().parents[2])
    variables = {"HOME": str(home), "PATH": os.environ["PATH"], "PYTHONPATH": root, "FRIDAY_LOCAL_SERVERS": ""}
    variables |= {"LANG": "C.UTF-8", "XDG_RUNTIME_DIR": str(home.parent)}
    done = subprocess.run([sys.executable, *arguments], cwd=home, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def compare(folder: Path, scratch: Path, runs: int) -> None:
    if not (folder / "built").exists():
        print(f"Building a year's data in {folder}", file=sys.stderr)
        run_in(folder / "full", "-c", _FILL)
        (folder / "built").touch()
    empty, full = defaultdict(list), defaultdict(list)
    for number in range(runs):
        for times, home in ((empty, scratch / f"empty{number}"), (full, folder / "full")):
            for name, each in run_in(home, "-m", "benchmarks.year.timing").items():
                times[name] += each
    print("| Median, ms | Empty | After a year | Ratio | CPU, empty | CPU, after | |\n|---|--:|--:|--:|--:|--:|---|")
    for name in empty:
        (before, cpu_before), (after, cpu) = (map(median, zip(*each[name], strict=True)) for each in (empty, full))
        verdict = "" if after <= RATIO * before or after < QUICK_MS else "misses"
        print(
            f"| {name} | {before:.0f} | {after:.0f} | {after / before:.2f} | {cpu_before:.0f} | {cpu:.0f} | {verdict} |"
        )


def look_for_leaks(scratch: Path, tasks: int) -> None:
    early, late = run_in(scratch / "home", "-m", "benchmarks.year.leaks", str(tasks))
    print(f"| Held | After a tenth | After {tasks:,} tasks |\n|---|--:|--:|")
    for name in early:
        print(f"| {name} | {early[name]:,} | {late[name]:,} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build the data there, or use what is there")
    parser.add_argument("--runs", type=int, default=3, help="how often to start Friday in each home")
    parser.add_argument("--tasks", type=int, metavar="N", help="run so many tasks in a row instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.tasks:
            look_for_leaks(Path(scratch), options.tasks)
        else:
            compare((options.keep or Path(scratch)).resolve(), Path(scratch), options.runs)


if __name__ == "__main__":
    main()
