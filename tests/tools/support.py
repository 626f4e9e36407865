"""Functions, their examples, and a task that hands them to the keeper."""

from friday_desktop import events
from friday_desktop.agent.keeping import Keeper
from friday_desktop.agent.replies import Review
from friday_desktop.app.friday import Friday
from friday_desktop.plan import Plan
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.examples import Example
from tests.support.harness import User

COUNT_WORDS = '''from pathlib import Path


def count_words(path: Path) -> int:
    """Count the words in a text file."""
    return len(path.read_text().split())
'''
BROKEN = COUNT_WORDS.replace(".split()", "")
TOLERANT = COUNT_WORDS.replace("read_text()", "read_text(errors='replace')")


def example(text="one two three", check="assert result == 3", key="path"):
    return {"setup": f"Path('x.txt').write_text({text!r})", "args": {key: "x.txt"}, "check": check}


async def keep(code, test=None, *, mode="rehearsal", score=9, **step):
    """Returns what the user was told: the tools that were learned, and the notices."""
    friday, user = Friday(), User()
    keeper = Keeper(friday.tools, user, mode, "Count", lambda text: "s3cret" not in text)
    review = Review(verdict="done", scores={"a": score}, examples={"a": test})
    await keeper.keep(Plan(steps=[{"id": "a", "python": code, **step}]), review)
    return user.seen(events.ToolLearned), " ".join(notice.text for notice in user.seen(events.Notice))


def shelve(code=COUNT_WORDS, *tests, task=""):
    """A learned tool, as if it had passed these tests."""
    draft = Draft(Draft.of_code(code).function, code, [Example(**test) for test in tests])
    return Friday().tools.kept.create(draft, "learned", task=task, score=9, passed=len(tests) or None)


def source(name="count_words"):
    library = Friday().tools
    return library.source(library.find(name))


def kept():
    return [tool.name for tool in Friday().tools.all() if tool.is_kept]
