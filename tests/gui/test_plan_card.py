"""Plan first."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QTextEdit

from friday_desktop.errors import UsageError
from friday_desktop.gui.chat.plan_edits import Edit, edited
from friday_desktop.plan import Plan, Step
from tests.gui.reading import ask, click, named, press, wait_for
from tests.support.scripted import done, plan

PLAN = Plan(steps=[Step(id="a", shell="ls"), Step(id="b", python="print(n)", args={"n": {"$from": "a"}})])


def test_a_plan_is_edited_before_it_runs(window, model, qtbot, home):
    steps = [
        {"id": "a", "title": "First", "python": "open('a.txt', 'w').write('old')"},
        {"id": "b", "title": "Second", "shell": "touch b.txt", "needs": ["a"]},
        {"id": "c", "title": "Third", "shell": "cp a.txt c.txt", "needs": ["b"]},
        {"id": "d", "title": "Fourth", "shell": "touch d.txt", "needs": ["b"]},
    ]
    model.will_say(plan(*steps), done("Finished."))
    press("Ctrl+P")
    ask(qtbot, window, "Make them")
    qtbot.waitUntil(lambda: named(window, "Run the plan") is not None, timeout=20_000)
    click(qtbot, window, "Run “Second”")
    wait_for(qtbot, window, "are dropped too")
    click(qtbot, window, "Run “Third”")
    click(qtbot, window, "Python")
    qtbot.waitUntil(lambda: named(window, "Code", QTextEdit) is not None)
    (code := named(window, "Code", QTextEdit)).setFocus()
    code.setPlainText("open('a.txt', 'w').write('new'")
    press("Ctrl+Return")
    wait_for(qtbot, window, "“First”: Line 1 isn't valid Python")
    assert not list(home.glob("*.txt"))
    code.setPlainText("open('a.txt', 'w').write('new')")
    press("Ctrl+Return")
    wait_for(qtbot, window, "Finished.")
    assert {file.name: file.read_text() for file in home.glob("*.txt")} == {"a.txt": "new", "c.txt": "new"}


@pytest.mark.parametrize(
    ("kept", "message"),
    [
        ({}, "No step is left"),
        ({"b": Edit("b")}, "takes the result of “a”"),
        ({"a": Edit("a", code=" ")}, "is empty"),
        ({"a": Edit("a", arguments="{")}, "isn't valid JSON"),
        ({"a": Edit("a", arguments="[]")}, "a JSON object"),
        ({"a": Edit("a", arguments='{"n": {"$from": "b", "key": 1}}')}, "no other key"),
        ({"a": Edit("a", arguments='{"n": {"$from": "b"}}'), "b": Edit("b")}, "cycle"),
    ],
)
def test_an_invalid_edit_is_explained(kept, message):
    with pytest.raises(UsageError, match=message):
        edited(PLAN, kept)


def test_a_plan_left_alone_is_the_same_plan():
    assert edited(PLAN, {step.id: Edit(step.title) for step in PLAN.steps}) == PLAN


@given(st.lists(st.sets(st.integers(0, 7)), min_size=8, max_size=8), st.sets(st.sampled_from("01234567"), min_size=1))
def test_dropping_steps_keeps_the_order_of_the_rest(edges, kept):
    steps = [Step(id=str(n), needs=[str(need) for need in needs if need < n]) for n, needs in enumerate(edges)]
    after = edited(before := Plan(steps=steps), dict.fromkeys(kept, Edit("")))
    assert {key: after.ancestors(key) for key in kept} == {key: before.ancestors(key) & kept for key in kept}
