"""Fills the home and the data folder with a year's use."""

import json
import random
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from itertools import count, islice, product
from pathlib import Path
from unittest.mock import patch

from friday_desktop.app.friday import Friday
from friday_desktop.memory.conversations import Turn, new_id
from friday_desktop.memory.facts import Fact
from friday_desktop.memory.routines import Grounds, Routine, routine_id
from friday_desktop.plan import Plan, Step
from friday_desktop.tools.drafts import Draft
from friday_desktop.workspace.commit import Commit
from friday_desktop.workspace.nodes import Node
from friday_desktop.workspace.swap import Item, Side

CONVERSATIONS, TOOLS, FACTS, ROUTINES, FILES = 10_000, 10_000, 5_000, 1_000, 500_000
COMMITS = 1_000  # the journal keeps 30 days, so this is over half of that month's tasks
VERBS = "count sort merge split rename resize archive compare export tag"
NOUNS = "photos invoices songs notes slides emails logs receipts videos contacts"
KEYS = "date size owner title colour length author month project language"
_RANDOM = random.Random(0)
_WORDS = ["".join(_RANDOM.choices("abcdefghijklmnopqrstuvwxyz", k=_RANDOM.randint(3, 9))) for _ in range(20_000)]
RARE_WORD = max(_WORDS, key=len)


def fill(friday: Friday) -> None:
    with patch("os.fsync"):
        tasks = _conversations(friday)
        _journal(friday.data_folder / "journal", tasks[-COMMITS:])
        _facts(friday.data_folder)
        for verb, noun, key, number in islice(_jobs(), TOOLS):
            code = f'def {verb}_{noun}_by_{key}_{number}(n: int):\n    """{verb} {noun} by {key}."""\n    return n'
            draft = Draft.of_code(code)
            friday.tools.shelf.store(draft.version("", score=9), draft.write, "learned")
        for (verb, noun, key, _), task in zip(islice(_jobs(), ROUTINES), tasks, strict=False):
            friday.routines.save(_routine(f"{verb} my {noun} by {key}", task))
    for make_the_index in (friday.history.conversations, friday.tools.containing):
        make_the_index("the", 1)
    friday.facts.relevant("the")
    _files(Path.home())


def _jobs() -> Iterable[tuple[str, str, str, int]]:
    for number in count():
        yield from ((*job, number) for job in product(VERBS.split(), NOUNS.split(), KEYS.split()))


def _sentence(words: int) -> str:
    return " ".join(_RANDOM.choices(_WORDS, k=words))


def _conversations(friday: Friday) -> list[str]:
    """Of two tasks each. Returns the tasks' ids."""
    tasks = []
    for key in (new_id() for _ in range(CONVERSATIONS)):
        turns = [Turn(new_id(), key, _sentence(12), "/", time.time(), "done", f"the {_sentence(60)}") for _ in "ab"]
        for turn in turns:
            friday.conversations.save(turn)
            tasks.append(turn.task)
    return tasks


def _journal(folder: Path, tasks: list[str]) -> None:
    folder.mkdir(exist_ok=True)
    node = Node.of(__file__)
    for task in tasks:
        commit = Commit(folder / f"{time.time_ns()}-{task}.applied.json")
        (vault := folder / "files" / commit.name).mkdir(parents=True)
        made = [Item(str(Path.home() / f"{task}-{at}"), node, str(vault / f"new{at}")) for at in range(20)]
        commit.write("Create 20 files", Side([]), Side(made), [])


def _facts(folder: Path) -> None:
    shelves = defaultdict(list)
    for fact in (Fact(new_id(), _sentence(12), "fact", time.time()) for _ in range(FACTS)):
        shelves[fact.id[0]].append(fact)
    (folder / "memory").mkdir(exist_ok=True)
    for key, facts in shelves.items():
        tables = {"_default": dict(enumerate(map(asdict, facts), 1))}
        (folder / "memory" / f"{key}.json").write_text(json.dumps(tables))


def _routine(request: str, task: str) -> Routine:
    plan, home = Plan(steps=[Step(id=key, python=f"# {_sentence(60)}") for key in "ab"]), str(Path.home())
    key = routine_id(request, home, [])
    return Routine(key, request, request, home, [], plan, "{b}", Grounds({}, [], {}), [], [], [task], uses=1)


def _files(home: Path) -> None:
    for number in range(FILES // 100):
        (folder := home / f"Folder {number % 25}" / f"{number % 200}" / f"{number}").mkdir(parents=True)
        for name in range(100):
            (folder / f"{name}.txt").touch()
