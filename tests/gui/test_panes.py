"""The Memory, Routines, History and General panes, and what holds for every pane."""

import json
import re
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QLineEdit, QPushButton, QScrollArea

from friday_desktop.desktop.launcher import launchers
from friday_desktop.gui import theme as colours
from friday_desktop.gui.settings.pane import Pane
from friday_desktop.gui.setup.first_run import FirstRun
from friday_desktop.gui.widgets.rows import RowView
from friday_desktop.learning.courses import Budget, Course, Lesson
from friday_desktop.memory.conversations import Turn
from friday_desktop.plan import Plan
from friday_desktop.settings import Settings
from tests.gui.reading import ask, choose, click, named, press, type_in, visible, wait_for, words
from tests.support.scripted import done, plan

PANES = ("General", "Model", "Tools", "Routines", "Memory", "Learn", "Permissions", "Connections", "History")
LONG = "W" * 400
SMALL_SCREEN = QSize(1366, 768) * 0.92


def record(friday, request, answer="Done."):
    turn = Turn(f"t{time.time_ns()}", f"c{time.time_ns()}", request, "/", time.time(), "done", answer, 2)
    friday.conversations.save(turn)
    friday.history.finish(turn)


def make_routine(qtbot, shell, model, friday):
    model.will_say(plan({"id": "a", "title": "Count them", "shell": "ls -1 | wc -l"}))
    model.will_say(done("There are 0.") | {"again": "There are {a}."})
    ask(qtbot, shell.window, "Count the files here")
    wait_for(qtbot, shell.window, "There are 0.")
    assert friday.routines.all()


def shown(settings):
    (pane,) = visible(settings, Pane)
    return pane


def wait_for_rows(qtbot, settings, number):
    (view,) = visible(shown(settings), RowView)
    qtbot.waitUntil(lambda: len(view.rows) == number and view.placeholder != "Loading…", timeout=20_000)
    return view


def dialog_of(qtbot, settings):
    (dialog,) = visible(settings, QDialog)
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def back_in(qtbot, settings):
    qtbot.waitUntil(lambda: not visible(settings, QDialog))
    settings.activateWindow()
    qtbot.waitUntil(settings.isActiveWindow)


def test_a_memory_is_added_edited_exported_and_deleted(friday, pane, qtbot, home):
    settings = pane("Memory")
    assert "Nothing yet" in wait_for_rows(qtbot, settings, 0).placeholder
    friday.facts.add("LibreOffice is installed", "note")
    press("Ctrl+N")
    dialog = dialog_of(qtbot, settings)
    type_in("My password is hunter2")
    press("Return")
    wait_for(qtbot, dialog, "looks like a secret")
    press("Ctrl+A")
    type_in("I live in Leeds")
    press("Tab", "Space", "Shift+Tab", "Return")
    back_in(qtbot, settings)
    wait_for(qtbot, settings, "I live in Leeds\nYour profile")
    assert "LibreOffice is installed\nNoted by Friday" in words(settings)

    press("Ctrl+F")
    type_in("office")
    wait_for_rows(qtbot, settings, 1)
    press("Return")
    dialog_of(qtbot, settings)
    type_in("I use Calc")
    press("Return")
    back_in(qtbot, settings)
    wait_for(qtbot, settings, "I use Calc\nYour words")

    click(qtbot, settings, "Export all")
    choose(qtbot, settings, home / "mine")
    wait_for(qtbot, settings, "Exported to ~/mine.json")
    assert [each["kind"] for each in json.loads((home / "mine.json").read_text())] == ["profile", "fact"]
    click(qtbot, settings, "Delete")
    click(qtbot, dialog_of(qtbot, settings), "Delete")
    wait_for_rows(qtbot, settings, 1)
    assert [fact.text for fact in friday.facts.all()] == ["I live in Leeds"]


def test_a_routine_is_read_renamed_exported_run_and_deleted(shell, model, friday, pane, qtbot, home):
    make_routine(qtbot, shell, model, friday)
    settings = pane("Routines")
    wait_for(qtbot, settings, "ls -1 | wc -l")
    press("F2")
    dialog_of(qtbot, settings)
    type_in("Tally")
    press("Return")
    wait_for(qtbot, settings, "Tally\n~")
    click(qtbot, settings, "Export")
    choose(qtbot, settings, home / "tally.json")
    wait_for(qtbot, settings, "Exported")
    assert Plan.model_validate_json((home / "tally.json").read_text()) == friday.routines.get("Tally").plan

    (home / "a.txt").touch()
    click(qtbot, settings, "Run")
    qtbot.waitUntil(lambda: friday.routines.get("Tally").uses == 1, timeout=20_000)
    assert len(model.requests) == 2

    named(settings, "Save and replay routines", QCheckBox).click()
    qtbot.waitUntil(lambda: not friday.settings.load().routines)
    assert named(settings, "Run") is None
    click(qtbot, settings, "Delete")
    click(qtbot, dialog_of(qtbot, settings), "Delete")
    wait_for_rows(qtbot, settings, 0)
    assert friday.routines.all() == []


def test_history_is_searched_and_deleted_by_keyboard(friday, pane, qtbot):
    for request in ("Count the invoices", "Zip the photos", "Sort the photos"):
        record(friday, request)
    (friday.data_folder / "conversations/hurt.json").write_text("{")
    settings = pane("History")
    wait_for(qtbot, settings, "hurt.json is damaged")
    press("Ctrl+F")
    type_in("photos")
    wait_for_rows(qtbot, settings, 2)
    assert named(settings, "Delete all") is None
    press("Down", "Tab", "Del")
    assert "Zip the photos" in words(dialog_of(qtbot, settings))
    press("Tab", "Return")
    back_in(qtbot, settings)
    wait_for_rows(qtbot, settings, 1)
    press("Ctrl+F", "Esc")
    wait_for_rows(qtbot, settings, 3)
    assert settings.isVisible()
    click(qtbot, settings, "Delete all")
    dialog_of(qtbot, settings)
    press("Return")  # on Cancel
    assert len(friday.history.latest(9)) == 2
    click(qtbot, settings, "Delete all")
    click(qtbot, dialog_of(qtbot, settings), "Delete")
    assert "No tasks yet" in wait_for_rows(qtbot, settings, 0).placeholder


def test_a_list_catches_up_and_keeps_its_place(shell, friday, pane, qtbot):
    for text in ("one", "two", "three"):
        record(friday, text)
    settings = pane("History")
    (view := wait_for_rows(qtbot, settings, 3)).select(1)
    with qtbot.waitActive(shell.window):
        shell.present()
    friday.history.delete(view.current.turn.conversation)
    record(friday, "four"), record(friday, "five")
    settings.activateWindow()
    assert wait_for_rows(qtbot, settings, 4).current.turn.request == "one"


def test_a_list_that_cannot_be_read_says_why(friday, pane, qtbot):
    (friday.data_folder / "conversations").write_text("not a folder")
    settings = pane("History")
    wait_for(qtbot, settings, "conversations")
    assert "couldn't be read" in wait_for_rows(qtbot, settings, 0).placeholder


def test_the_language_the_theme_and_starting_at_login(friday, pane, qtbot):
    settings = pane("General")
    named(settings, "Language", QComboBox).setCurrentText("简体中文")
    wait_for(qtbot, settings, "when Friday next starts")
    assert friday.settings.load().language == "zh_CN"
    named(settings, "System").setFocus()
    press("Right")
    qtbot.waitUntil(lambda: friday.settings.load().theme == "light")
    for is_on in (True, False):
        named(settings, "Start at login", QCheckBox).click()
        qtbot.waitUntil(lambda is_on=is_on: launchers().login.is_on() == is_on)


def test_the_checks_give_findings_and_fixes(model, pane, qtbot):
    settings = pane("General")
    assert model.headers == []
    click(qtbot, settings, "Check now")
    wait_for(qtbot, settings, "checks passed")
    assert f"{model.url} answers" in words(settings)
    assert "Run this in a desktop session." in words(settings)


def test_the_theme_follows_the_system_until_one_is_chosen(theme, qapp, monkeypatch):
    def after_system_turns(scheme):
        monkeypatch.setattr(qapp.styleHints(), "colorScheme", lambda: scheme)
        qapp.styleHints().colorSchemeChanged.emit(scheme)
        return colours.colours()["background"]

    theme.choose("system")
    assert [after_system_turns(each) for each in (Qt.ColorScheme.Dark, Qt.ColorScheme.Light)] == ["#18191C", "#FFFFFF"]
    theme.choose("light")
    assert after_system_turns(Qt.ColorScheme.Dark) == "#FFFFFF"


def check_screen(window):
    """Tab reaches every control, each has a name, and nothing sticks out of a small screen."""
    reached = []
    while (focus := QApplication.focusWidget()) not in reached:
        reached.append(focus)
        press("Tab")
    for widget in visible(window):
        is_part = isinstance(widget, QLineEdit) and widget.focusProxy()  # of a list or a number field
        if widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not is_part:
            name = widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            assert name.strip(), widget
            assert widget in reached or getattr(widget, "autoExclusive", bool)(), name
        if isinstance(widget, QPushButton | QLineEdit | QComboBox | QCheckBox):
            assert widget.mapTo(window, QPoint(widget.width(), 0)).x() <= window.width(), widget.accessibleName()
        if isinstance(widget, QScrollArea):
            assert widget.widget().width() <= widget.viewport().width()
    assert window.size().boundedTo(SMALL_SCREEN) == window.size()


@pytest.mark.parametrize("is_full", [False, True])
def test_every_pane_is_named_reachable_and_fits_a_small_screen(shell, model, friday, pane, qtbot, home, is_full):
    if is_full:
        make_routine(qtbot, shell, model, friday)
        friday.routines.rename(friday.routines.all()[0].id, LONG[:80])
        record(friday, LONG, LONG)
        friday.facts.add(LONG)
        friday.settings.update(private_folders=[f"/{LONG}"])
        samples = [f"/{number}{LONG}" for number in range(8)]
        friday.courses.save(Course("c", LONG, samples, 6, Budget(), [Lesson(LONG, LONG, "easy", "passed", [LONG])]))
    for title in PANES:
        settings = pane(title)
        settings.resize(1140, SMALL_SCREEN.height())
        qtbot.waitUntil(lambda s=settings: all(view.placeholder != "Loading…" for view in visible(s, RowView)))
        qtbot.wait(150)
        assert QAccessible.queryAccessibleInterface(shown(settings)).text(QAccessible.Text.Name) == title
        check_screen(settings)


def test_the_first_run_is_named_reachable_and_fits_a_small_screen(shell, friday, qtbot):
    screen = FirstRun(friday.models, shell.preferences)
    with qtbot.waitActive(screen):
        screen.present()
    for _ in range(2):
        check_screen(screen)
        screen.chooser.focus()
        press("Up")


def test_the_reference_has_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    documented = dict(re.findall(r"^\| `(\w+)` \| `?(.*?)`? \|", page, re.MULTILINE))
    defaults = {name: None if text == "unset" else json.loads(text) for name, text in documented.items()}
    assert defaults == Settings().model_dump()
