from PySide6.QtWidgets import QDialog, QLineEdit, QTextEdit

from friday_desktop.gui.widgets.rows import RowView
from friday_desktop.tools.shelf import Shelf
from tests.gui.reading import click, named, press, type_in, visible, wait_for, words
from tests.support.files import make
from tests.tools.support import BROKEN, COUNT_WORDS, TOLERANT, example, kept, shelve, source


def test_the_form_runs_a_tool_with_no_model(shell, pane, qtbot, home, model):
    shelve(COUNT_WORDS, example())
    make(home, {"my notes.txt": "word " * 417})
    settings = pane("Tools/count_words")
    click(qtbot, settings, "Run")
    wait_for(qtbot, settings, "Fill in path first.")
    type_in("~/my notes.txt")
    press("Ctrl+Return")
    wait_for(qtbot, shell.window, "417")
    assert model.requests == []


def test_an_edit_must_pass_the_tests_and_can_be_taken_back(pane, qtbot):
    shelve(COUNT_WORDS, example())
    settings = pane("Tools/count_words")
    click(qtbot, settings, "Edit")
    (dialog,) = visible(settings, QDialog)
    editor = named(dialog, "Code", QTextEdit)
    assert editor.toPlainText() == COUNT_WORDS
    editor.setPlainText(BROKEN)
    click(qtbot, dialog, "Test and save")
    wait_for(qtbot, dialog, "a test failed")
    assert (editor.toPlainText(), source()) == (BROKEN, COUNT_WORDS)
    editor.setPlainText(TOLERANT)
    named(dialog, "What changed", QLineEdit).setText("Takes any bytes")
    click(qtbot, dialog, "Test and save")
    wait_for(qtbot, settings, "Takes any bytes")
    assert source() == TOLERANT
    click(qtbot, settings, "Restore version 1")
    qtbot.waitUntil(lambda: named(settings, "Restore version 2") is not None)
    click(qtbot, settings, "Run the tests")
    wait_for(qtbot, settings, "count_words passes its tests.")
    assert source() == COUNT_WORDS


def test_tools_and_toolkits_can_be_switched_off(friday, pane, qtbot):
    shelve()
    for name in ("count_words", "computer_facts"):
        settings = pane(f"Tools/{name}")
        wait_for(qtbot, settings, f"def {name}")
        click(qtbot, settings, "Disable")
        qtbot.waitUntil(lambda settings=settings: named(settings, "Enable") is not None)
        assert (friday.tools.find(name).is_disabled, named(settings, "Run")) == (True, None)
    click(qtbot, settings, "Enable")
    qtbot.waitUntil(lambda: friday.settings.load().tools_off == [])


def test_a_damaged_tool_says_so_and_can_be_deleted(friday, pane, qtbot):
    shelve()
    (friday.data_folder / "tools/records/count-words.json").write_text("{")
    settings = pane("Tools")
    wait_for(qtbot, settings, "is damaged")
    click(qtbot, settings, "Delete")
    click(qtbot, visible(settings, QDialog)[0], "Delete")
    wait_for(qtbot, settings, "Deleted count-words.")
    assert (kept(), friday.tools.shelf.keys()) == ([], [])


def test_only_the_rows_in_view_are_read(pane, qtbot, monkeypatch):
    for number in range(10, 60):
        shelve(COUNT_WORDS.replace("count_words", f"count_{number}"))
    read, find = set(), Shelf.find
    monkeypatch.setattr(Shelf, "find", lambda shelf, name: read.add(name) or find(shelf, name))
    settings = pane("Tools")
    wait_for(qtbot, settings, "def count_10")
    assert (len(read) < 20, "count_50:" in words(settings)) == (True, False)
    named(settings, "Tools", RowView).select(40)
    wait_for(qtbot, settings, "count_49: Count the words")
