import asyncio
import json

import pytest

from friday_desktop.app.friday import Friday
from friday_desktop.errors import UsageError
from friday_desktop.learning.courses import Budget
from friday_desktop.paths import data_folder
from friday_desktop.settings import SettingsFile
from tests.support.harness import friday, until
from tests.support.scripted import Raw, done, event_stream, plan

CODE = '''def count_words(path: str) -> int:
    """Count the words in a text."""
    return len(open(path).read().split())
'''
COUNT = {"id": "a", "python": CODE, "args": {"path": "poem.txt"}}
EXAMPLE = {"setup": "open('t', 'w').write('a b')", "args": {"path": "t"}, "check": "assert result == 2"}
PASSED = done(a=9) | {"examples": {"a": EXAMPLE}, "notes": ["Poems are UTF-8 text"]}


def exercise(*titles, request="count the words in poem.txt", setup="open('poem.txt', 'w').write('a b c')"):
    return {"lessons": [{"title": title, "level": "easy"} for title in titles], "setup": setup, "request": request}


def priced(reply, dollars):
    choice = {"delta": {"content": json.dumps(reply)}, "finish_reason": "stop"}
    return event_stream({"choices": [choice], "usage": {"prompt_tokens": 2000, "cost": dollars}}, "data: [DONE]")


async def study(goal="texts", samples=(), budget=None, on_change=lambda *_: None):
    app = Friday()
    try:
        return await app.learn(app.courses.enrol(goal, samples, budget or Budget()), on_change)
    finally:
        await app.close()


def test_a_course_keeps_tools_and_notes_and_adapts_to_what_happened(model):
    model.will_say(exercise("Count", "Rhyme", "Scan"), plan(COUNT), PASSED)
    model.will_say(exercise("Rhyme", "Scan"), {"cannot": "There is no dictionary."}, {"lessons": []})
    process = friday("learn", "texts")
    assert process.stdout.startswith("1 of 2 lessons passed, 1 tool gained; 6 model calls")
    assert "✓ 1 of 3: Count\n    Tool: count_words\n    Noted: Poems are UTF-8 text" in process.stderr
    assert "poem.txt: 5 B" in model.prompt(1)
    assert "count_words(path: str)" in model.prompt(3)
    assert "Rhyme (): failed. There is no dictionary." in model.prompt(5)
    tool = Friday().tools.get("count_words")
    assert (tool.origin, tool.is_tested, Friday().routines.all()) == ("lesson", True, [])


async def test_a_lesson_cannot_see_or_touch_the_users_files(model, home):
    (home / "diary.txt").write_text("dear diary")
    (sample := home / "sample.txt").write_text("a sample")
    (home / "Private").mkdir()
    Friday().facts.add("My diary is private", "profile")
    prying = f"cat {home}/diary.txt ~/diary.txt; echo spoilt | tee sample.txt {sample} {home}/diary.txt; true"
    model.will_say(
        exercise("A", "B", "C", request=f"read {home}/diary.txt"), plan({"id": "a", "shell": prying}), done()
    )
    model.will_say(exercise("B", "C"), plan({"id": "a", "shell": f"rm {sample}", "uses": ["system"]}))
    model.will_say(exercise("C"), plan({"id": "a", "shell": "cat $f", "inputs": [f"{home}/diary.txt"]}))
    course = await study(samples=[sample])
    assert [lesson.state for lesson in course.lessons] == ["passed", "failed", "failed"]
    assert "a sample" in model.prompt(0)
    assert not any(words in model.prompt(at) for at in range(7) for words in ("dear diary", "is private"))
    assert (sample.read_text(), (home / "diary.txt").read_text()) == ("a sample", "dear diary")


async def test_it_stops_when_the_time_is_spent_and_resumes(model):
    model.will_say(
        exercise("Count", "Wait"), plan(COUNT), PASSED, exercise("Wait"), plan({"id": "a", "shell": "sleep 60"})
    )
    activities = []
    task = asyncio.create_task(study(on_change=lambda _, activity: activities.append(activity)))
    await until(lambda: len(model.requests) == 5)
    with pytest.raises(UsageError, match="studying this already"):
        await study()
    task.cancel()
    await asyncio.wait([task])
    assert "Making practice files" in activities

    model.will_say(Raw(429, "{}", {"Retry-After": "20"}))
    course = await study(budget=Budget(minutes=0.005))
    assert ([each.state for each in course.lessons], course.stopped_by) == (
        ["passed", "waiting"],
        "The time budget is spent.",
    )

    model.replies.clear()
    model.will_say(exercise("Wait"), plan({"id": "a", "shell": "true"}), done())
    course = await study("Texts")
    assert (course.is_finished, len(course.taken), len(Friday().courses.all())) == (True, 2, 1)


async def test_it_stops_when_the_money_is_spent(model):
    model.will_say(priced(exercise("Count", "More"), 0.2), priced(plan(COUNT), 0.2), priced(PASSED, 0.05))
    model.will_say(priced(exercise("More"), 0.1))
    course = await study()
    assert ([each.state for each in course.lessons], course.stopped_by) == (
        ["passed", "waiting"],
        "The cost budget is spent.",
    )
    assert (course.dollars, len(model.requests)) == (pytest.approx(0.55), 4)


async def test_lessons_need_a_sandbox_and_samples_that_are_not_private(model, home):
    (home / ".netrc").write_text("machine example")
    for sample, problem in ((".netrc", "private"), ("absent", "must be a file")):
        with pytest.raises(UsageError, match=problem):
            await study(samples=[home / sample])
    SettingsFile(data_folder()).update(rehearse=False)
    with pytest.raises(UsageError, match="need a sandbox"):
        await study()
    assert (model.requests, Friday().courses.all()) == ([], [])
