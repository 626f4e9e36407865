"""What the chat shows of a finished task: its cost, what was sent, its pictures and its warnings."""

import os

import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QLineEdit

from friday_desktop import events
from friday_desktop.gui.chat import pictures
from friday_desktop.plan import Step
from tests.gui.reading import ask, click, named, press, visible, wait_for, words
from tests.support.scripted import done, plan

BOUNDS = QSize(100, 100)


@pytest.mark.parametrize(
    ("dollars", "price"), [(None, ""), (0, "free · "), (0.0002, "under $0.001 · "), (0.0123, "$0.012 · ")]
)
def test_calls_tokens_and_price(add_turn, qtbot, dollars, price):
    turn = add_turn("Hello")
    turn.take(events.UsageChanged(2, 4000, 200, dollars))
    turn.take(events.TaskFinished("done", "Hi.", 2))
    wait_for(qtbot, turn, f"2 model calls · 4,200 tokens · {price}0.")


def test_what_was_sent_opens_from_the_chat_and_from_history(shell, friday, pane, model, qtbot):
    model.will_say({"answer": "Plum."})
    ask(qtbot, shell.window, "Name a <b>fruit</b>")
    for open_place in (lambda: shell.window, lambda: pane("History")):
        click(qtbot, place := open_place(), "What was sent")
        wait_for(qtbot, place, "Call 1: reply")
        (dialog,) = visible(place, QDialog)
        assert model.requests[0]["messages"][-1]["content"].strip() in words(dialog)
        click(qtbot, dialog, "Close")
    for file in (friday.data_folder / "transcripts").glob("*.json"):
        file.unlink()
    click(qtbot, place, "What was sent")
    wait_for(qtbot, place, "no longer kept")


def test_a_picture_shows_opens_and_goes_with_undo(shell, model, qtbot, home, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", (opened := []).append)
    Image.new("RGB", (2000, 1000), "teal").save(home / "old.png")
    model.will_say(plan({"id": "a", "shell": "cp old.png new.png; echo words > fake.png"}), done())
    ask(qtbot, shell.window, "Copy it")
    click(qtbot, shell.window, "Open ~/new.png")
    assert [url.toLocalFile() for url in opened] == [str(home / "new.png")]
    (shown,) = visible(shell.window, pictures.Thumbnail)
    assert shown.width() < 460
    click(qtbot, shell.window, "Undo")
    qtbot.waitUntil(lambda: not shown.isVisible())
    click(qtbot, shell.window, "Redo")
    qtbot.waitUntil(shown.isVisible)


def test_only_plain_modest_pictures_are_decoded(home):
    Image.new("RGB", (400, 200)).save("good.png")
    Image.new("1", (8000, 8000)).save("vast.png")
    Image.new("RGB", (9, 9)).save("other.png", "TIFF")
    (home / "cut.png").write_bytes((good := (home / "good.png").read_bytes())[:60])
    (home / "heavy.png").write_bytes(good)
    os.truncate("heavy.png", pictures.MAX_BYTES + 1)
    os.symlink("good.png", "link.png")
    os.mkfifo("pipe.png")
    assert pictures.thumbnail("good.png", BOUNDS).size() == QSize(100, 50)
    for name in ("vast", "other", "cut", "heavy", "link", "pipe", "missing"):
        assert pictures.thumbnail(f"{name}.png", BOUNDS) is None


def test_every_line_of_a_warning_shows(window, add_turn, qtbot):
    turn = add_turn("Fill in the sheet")
    turn.take(events.PlanChanged([Step(id="a", title="Fill", shell="true")], []))
    turn.take(events.StepChanged("a", "done", 1, "One is blank.\nTwo is text."))
    turn.take(events.TaskFinished("done", "Filled.", 2))
    click(qtbot, window, "1 step, 1 with warnings")
    wait_for(qtbot, window, "One is blank.\nTwo is text.")


def test_the_search_address_is_checked_and_saved(friday, pane, qtbot, nowhere):
    settings = pane("General")
    entry = named(settings, "Web search", QLineEdit)
    entry.setFocus()
    entry.setText("searx")
    press("Return")
    wait_for(qtbot, settings, "must start with http")
    entry.setText(nowhere)
    press("Return")
    qtbot.waitUntil(lambda: friday.settings.load().search_url == nowhere)
