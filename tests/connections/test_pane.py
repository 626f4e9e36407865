from PySide6.QtWidgets import QDialog, QTextEdit

from friday_desktop.app.friday import Friday
from friday_desktop.gui.settings.connections import ConnectionsPane
from tests.connections.support import NOTES, block, starts
from tests.gui.conftest import loop, qapp_args, shared_loop, theme  # noqa: F401
from tests.gui.reading import click, named, wait_for, words


def test_a_block_is_reviewed_added_refreshed_and_removed(loop, qtbot, home):  # noqa: F811
    pane = ConnectionsPane(Friday().tools.connections)
    pane.show()
    pane.run(pane.refresh())
    wait_for(qtbot, pane, "None yet")
    editor = named(pane, "An mcpServers block", QTextEdit)
    editor.setPlainText(text := block(notes=NOTES, missing={"command": "no-such-server", "env": {"KEY": "hunter22"}}))
    click(qtbot, pane, "Review")
    wait_for(qtbot, pane, "Starts no-such-server\nwith the variable KEY")
    assert "hunter22" not in words(pane) and not starts(home)

    click(qtbot, pane, "Start and add")
    wait_for(qtbot, pane, "Added notes, with 6 tools.\nThe connection “missing” couldn't be started")
    assert editor.toPlainText() == text

    (home / "about").mkdir()
    click(qtbot, pane, "Refresh")
    wait_for(qtbot, pane, "IsADirectoryError")
    click(qtbot, pane, "Remove")
    click(qtbot, pane.findChild(QDialog), "Remove")
    wait_for(qtbot, pane, "None yet")
