"""One of everything that Friday stores."""

from contextlib import suppress

from friday_desktop.errors import FridayError
from friday_desktop.learning.courses import Budget
from friday_desktop.llm.lessons import LessonBook, Lessons
from friday_desktop.memory.conversations import Turn
from friday_desktop.memory.routines import Grounds, Routine, routine_id
from friday_desktop.memory.transcripts import Call
from friday_desktop.plan import Plan, Step
from friday_desktop.tools.drafts import Draft
from friday_desktop.workspace.rules import Rule


def tool_code(name):
    return f'def {name}(n: int) -> int:\n    """Double a number."""\n    return 2 * n\n'


def _save_task(friday, name):
    friday.conversations.save(turn := Turn(name, name, f"about {name}", "/", 1, "done"))
    friday.history.finish(turn, [Call([{"role": "user", "content": name}], {})])


def _save_routine(friday, name):
    plan, grounds = Plan(steps=[Step(id="a", shell="true")]), Grounds({}, [], {})
    key = routine_id(name, "/", [])
    friday.routines.save(Routine(key, name, name, "/", [], plan, "", grounds, made=[], needs=[], tasks=[], uses=1))


def _book(friday, name):
    return LessonBook(friday.data_folder, "http://127.0.0.1/v1", name)


# For each store, how to save something under a name, and whether that is there.
STORES = {
    "history": (_save_task, lambda friday, name: friday.history.search(name, 1) and friday.transcripts.calls(name)),
    "facts": (lambda friday, name: friday.facts.add(name), lambda friday, name: friday.facts.containing(name)),
    "routines": (_save_routine, lambda friday, name: friday.routines.find(routine_id(name, "/", []))),
    "tools": (
        lambda friday, name: friday.tools.kept.create(Draft.of_code(tool_code(name)), "learned"),
        lambda friday, name: friday.tools.containing(name, 1) and friday.tools.source(friday.tools.get(name)),
    ),
    "rules": (
        lambda friday, name: friday.rules.add(Rule("host", name)),
        lambda friday, name: Rule("host", name) in friday.rules.all(),
    ),
    "courses": (
        lambda friday, name: friday.courses.save(friday.courses.enrol(name, [], Budget())),
        lambda friday, name: name in [course.goal for course in friday.courses.all()],
    ),
    "endpoints": (
        lambda friday, name: _book(friday, name).write(Lessons(refused=[name])),
        lambda friday, name: _book(friday, name).read().refused == [name],
    ),
    "settings": (
        lambda friday, name: friday.settings.update(tools_off=[*friday.settings.load().tools_off, name]),
        lambda friday, name: name in friday.settings.load().tools_off,
    ),
}


def save_everywhere(friday, name):
    for save, _ in STORES.values():
        save(friday, name)


def lacking(friday, name):
    """The stores that don't have it."""
    stores = set(STORES)
    for store, (_, has) in STORES.items():
        with suppress(FridayError):
            stores -= {store} if has(friday, name) else set()
    return stores
