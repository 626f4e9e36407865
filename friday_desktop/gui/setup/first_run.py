"""What stands in for the bar until there is a model."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from friday_desktop.app.models import Models
from friday_desktop.desktop.launcher import launchers
from friday_desktop.gui import jobs
from friday_desktop.gui.chat.panel import Panel
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.settings.entry_switch import EntrySwitch
from friday_desktop.gui.settings.hotkey_recorder import HotkeyRecorder
from friday_desktop.gui.settings.pane import field, section
from friday_desktop.gui.setup.chooser import ModelChooser
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.labels import Label, Logo
from friday_desktop.gui.widgets.layout import STRETCH, Page, column, row, shortcut
from friday_desktop.language import tr


class FirstRun(Panel):
    def __init__(self, models: Models, preferences: Preferences) -> None:
        super().__init__(width=520)
        self.setWindowTitle(tr("Set up Friday"))
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, False)  # the key is fetched from a browser
        self.chooser, recorder = ModelChooser(models), HotkeyRecorder(preferences)
        recorder.show_keys()
        close = IconButton(tr("Close"), self.hide, "x")
        title = row(Logo(32), Label(tr("Set up Friday"), "display"), STRETCH, close, gap=12)
        hotkey = field(tr("Open Friday from anywhere"), tr("Click the keys to change them."), recorder)
        self._login = EntrySwitch(launchers().login, lambda error: self.chooser.trial.say(error, "danger"))
        login = field(tr("Start at login"), tr("Friday waits in the tray, so the hotkey always works."), self._login)
        pitch = tr("Say what you want done on this computer. Friday asks before changing your files, and can undo it.")
        reach = section(tr("Hotkey")), hotkey, recorder.problem, login
        parts = title, Label(pitch, "second", wrap=True), 4, self.chooser, *reach
        self.content.addWidget(Page(column(*parts, STRETCH, margins=(16, 20, 16, 16))), 1)
        self.content.addWidget(self.chooser.trial)
        start = Button(tr("Get started"), self.chooser.save, key="Enter", look="primary")
        self.chooser.trial.offer(Label(tr("You can change these later in Settings."), "meta"), STRETCH, start)
        shortcut(self, self.hide, "Esc")
        shortcut(self, QApplication.exit, "Ctrl+Q")

    def present(self) -> None:
        if not self.isVisible() and not self.chooser.trial.is_busy:
            self.chooser.look_for_servers()
            self.chooser.focus()
            jobs.start(self, self._login.refresh())
        super().present()
