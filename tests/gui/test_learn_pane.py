"""A course through the window, with real lessons in a real scratch sandbox."""

import threading

from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDialog, QLineEdit

from friday_desktop.learning.courses import Budget, Course
from tests.gui.reading import choose, click, named, visible, wait_for, words
from tests.support.scripted import plan
from tests.test_learning import COUNT, PASSED, exercise, priced


def start(qtbot, settings, goal):
    named(settings, "Goal", QLineEdit).setText(goal)
    click(qtbot, settings, "Start")


def test_a_course_pauses_resumes_and_goes_on_with_the_window_closed(model, friday, pane, qtbot, home):
    held = threading.Event()
    model.will_say(exercise("Count", "Rhyme"), plan(COUNT), PASSED, lambda _: held.wait(20) and exercise("Rhyme"))
    (home / "sample.txt").write_text("a sample")
    settings = pane("Learn")
    click(qtbot, settings, "Attach a sample")
    choose(qtbot, settings, home / "sample.txt")
    start(qtbot, settings, "texts")
    wait_for(qtbot, settings, "Easy, Passed, count_words")
    qtbot.waitUntil(lambda: len(model.requests) == 4, timeout=20_000)
    assert "a sample" in model.prompt(0)
    assert "1 of 2\ndone, 1 tool gained" in words(settings)
    assert named(settings, "Goal", QLineEdit) is None
    click(qtbot, settings, "Pause")
    qtbot.waitUntil(lambda: named(settings, "Resume") is not None, timeout=20_000)
    held.set()

    model.will_say(exercise("Rhyme"), {"cannot": "There is no dictionary."})
    with qtbot.waitSignal(settings.missed, timeout=20_000):
        click(qtbot, settings, "Resume")
        settings.close()
    wait_for(qtbot, pane("Learn"), "Easy, Failed\nThere is no dictionary.")
    assert [course.is_finished for course in friday.courses.all()] == [True]


def test_a_missing_goal_and_a_spent_budget_are_named(model, pane, qtbot):
    settings = pane("Learn")
    start(qtbot, settings, " ")
    wait_for(qtbot, settings, "Say what Friday should learn.")
    model.will_say(priced(exercise("Count", "Rhyme"), 0.02))
    named(settings, "Cost budget", QAbstractSpinBox).setValue(0.01)
    start(qtbot, settings, "texts")
    wait_for(qtbot, settings, "The cost budget is spent.")
    assert "$0.02\nof $0.01" in words(settings)


def test_earlier_goals_are_chosen_and_deleted(friday, pane, qtbot):
    friday.courses.save(Course("a", "slides", [], 4, Budget(), dollars=None, model_calls=7, started=1))
    friday.courses.save(Course("b", "texts", [], 6, Budget(), started=2))
    settings = pane("Learn")
    wait_for(qtbot, settings, "0 of 6")
    named(settings, "Earlier goals", QComboBox).setCurrentText("slides")
    assert "7 calls\nat an unknown price" in words(settings)
    click(qtbot, settings, "Delete this goal")
    click(qtbot, visible(settings, QDialog)[0], "Delete")
    qtbot.waitUntil(lambda: named(settings, "Goal", QLineEdit).text() == "")
    assert [course.goal for course in friday.courses.all()] == ["texts"]
