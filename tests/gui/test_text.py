import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QTextTable
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from friday_desktop import events
from friday_desktop.gui.widgets.code import CodeBlock, pieces
from friday_desktop.gui.widgets.markdown import Markdown, Prose
from friday_desktop.gui.widgets.markdown_blocks import blocks
from friday_desktop.plan import Step
from tests.gui.reading import click, press, type_in, visible, words


def rendered(source):
    view = Markdown(source)
    view.show()
    QTest.qWait(50)  # it is built in pieces
    return view


def test_html_stays_text(loop):
    source = "A List<int> and <img src='/a.png'> <b>b</b>\n\n<script>x</script> end"
    assert words(rendered(source)) == source.replace("\n\n", "\n")


@pytest.mark.parametrize("source", ["![a](/a.png)", "![a](file:///a.png)", "![a](http://127.0.0.1/a.png)"])
def test_no_image_is_loaded(loop, source):
    view = rendered(source)
    assert "<img" not in view.findChild(Prose).toHtml()


def test_only_web_links_are_links_and_open_on_a_click(loop, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    view = rendered("[a](https://example.com/a) [b](file:///a) [c](a.desktop) <smb://host/share>")
    prose = view.findChild(Prose)
    assert prose.toHtml().count("<a ") == 1
    assert opened == []
    prose.anchorClicked.emit(QUrl("file:///a"))
    prose.anchorClicked.emit(QUrl("https://example.com/a"))
    assert opened == ["https://example.com/a"]


def test_tables_and_code_with_copy(loop, qtbot):
    view = rendered("|a|b|\n|-|-:|\n|1|2|\n\n```python\nprint('<hi>')\n```")
    (table,) = view.findChild(Prose).document().rootFrame().childFrames()
    assert isinstance(table, QTextTable) and (table.rows(), table.columns()) == (2, 2)
    click(qtbot, view.findChild(CodeBlock), "Copy")
    assert QGuiApplication.clipboard().text() == "print('<hi>')\n"


@given(st.text("ab \n\t'\"#$({\\é0"), st.sampled_from(["python", "shell", "json", "console", "", "unknown"]))
def test_colouring_never_changes_the_code(code, language):
    assert "".join(text for text, _ in pieces(code, language)) == code


def test_long_tables_and_lists_come_in_parts_and_lose_nothing():
    table = list(blocks("|a|b|\n|-|-|\n" + "".join(f"|row{n}.||\n" for n in range(500))))
    listed = list(blocks("".join(f"{n}. row{n}.\n" for n in range(3, 503))))
    for parts, first in ((table, 0), (listed, 3)):
        assert len(parts) > 5
        assert re.findall(r"row(\d+)", "".join(part.html for part in parts)) == [str(first + n) for n in range(500)]
    assert all(re.match(r'<ol start="(\d+)">\s*<li>row\1\.', part.html) for part in listed)


@given(st.lists(st.sampled_from([*"|-\n `>*#![]()a1.<", "|a|\n|-|\n", "![a](b)", "[a](file:///b)", "<img src=a>"])))
def test_any_markdown_gives_no_image_and_no_local_link(pieces):
    html = "".join(getattr(block, "html", "") for block in blocks("".join(pieces)))
    assert "<img" not in html and "<a " not in html


def test_outside_text_stays_text_and_cannot_widen_the_window(window, add_turn, qtbot):
    odd = "<h1>big</h1>\u202e\udcff" + "w" * 500
    turn = add_turn(odd)
    turn.take(events.PlanChanged([Step(id="a", title=odd.replace("\udcff", ""), shell="ls")], [odd]))
    for event in (events.Working(odd), events.StepOutput("a", odd), events.Notice(odd), events.ToolLearned(odd, 9)):
        turn.take(event)
    qtbot.wait(20)
    assert "<h1>big</h1>\\u202e\\udcff" in words(window)
    assert "\u202e" not in words(window)
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in visible(window, QLabel) if label.text())
    assert turn.width() < window.width()


def test_a_new_attempt_replaces_the_output(window, add_turn, qtbot):
    turn = add_turn("Count")
    turn.take(events.PlanChanged([Step(id="a", title="Count them", shell="wc -l")], []))
    click(qtbot, window, "Count them")
    for event in (events.StepOutput("a", "first\n"), events.StepChanged("a", "failed", 1, "exit status 1")):
        turn.take(event)
    qtbot.waitUntil(lambda: "first\nexit status 1" in words(window))
    for event in (events.StepChanged("a", "running"), events.StepOutput("a", "sec"), events.StepOutput("a", "ond\n")):
        turn.take(event)
    qtbot.waitUntil(lambda: "second" in words(window) and "wc -l" in words(window))
    assert "first" not in words(turn)


def test_enter_sends_and_shift_enter_starts_a_line(shell, window):
    press("Return")
    type_in("one")
    press("Shift+Return")
    window.composer.input.insertPlainText("two\u00a0words")
    press("Return")
    assert [turn.request.text for turn in shell.chat.current.turns] == ["one\ntwo\u00a0words"]
