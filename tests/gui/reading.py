"""Find and work widgets as a user would: by what they show, and through the keyboard."""

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTextEdit,
    QWidget,
)

from friday_desktop.gui.chat.step_head import StepHead
from friday_desktop.gui.widgets.rows import RowView


def visible(parent, kind=QWidget):
    return [child for child in parent.findChildren(kind) if child.isVisible()]


def words(parent):
    labels = [label.text() for label in visible(parent, QLabel)]
    labels += [f"{head.accessibleName()}: {head.accessibleDescription()}" for head in visible(parent, StepHead)]
    texts = [text.toPlainText() for kind in (QTextEdit, QPlainTextEdit) for text in visible(parent, kind)]
    return "\n".join([*labels, *texts, *(view.describe(row) for view in visible(parent, RowView) for row in view.rows)])


def named(parent, name, kind=QPushButton):
    return next(
        (child for child in visible(parent, kind) if child.accessibleName() == name and child.isEnabled()), None
    )


def click(qtbot, parent, name):
    qtbot.waitUntil(lambda: named(parent, name) is not None, timeout=20_000)
    named(parent, name).click()


def wait_for(qtbot, parent, text):
    def shown():
        assert text in words(parent)

    qtbot.waitUntil(shown, timeout=20_000)


def press(*keys):
    for key in keys:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))


def type_in(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def ask(qtbot, window, request):
    qtbot.waitUntil(lambda: named(window, "Send") is not None, timeout=20_000)
    window.composer.input.insertPlainText(request)
    click(qtbot, window, "Send")


def choose(qtbot, parent, path):
    (dialog,) = visible(parent, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def finish(qtbot, shell):
    """Wait for the end of the task that the window shows."""
    qtbot.waitUntil(lambda: not shell.chat.current.running, timeout=20_000)


def pick_from(menu, name):
    action = next(action for action in menu.actions() if action.text().partition("\t")[0] == name)
    menu.close()
    action.trigger()
