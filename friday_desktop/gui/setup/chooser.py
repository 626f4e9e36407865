"""The ways to get a model. Nothing is saved until the model has answered."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from friday_desktop.app.models import Models
from friday_desktop.events import Working
from friday_desktop.gui import jobs
from friday_desktop.gui.setup.built_in import BuiltInOption
from friday_desktop.gui.setup.endpoint import EndpointOption
from friday_desktop.gui.setup.option import Choice, Option
from friday_desktop.gui.setup.servers import ServerOption
from friday_desktop.gui.setup.trial import Trial
from friday_desktop.gui.widgets.button import ENTER_KEYS, Button
from friday_desktop.gui.widgets.labels import Label
from friday_desktop.gui.widgets.layout import STRETCH, column, row
from friday_desktop.language import tr
from friday_desktop.llm.builtin.catalogue import PREFIX


class ModelChooser(QWidget):
    """`trial` is for the owner to place, and to put its buttons in."""

    saved = Signal(str)  # a warning, if there is one

    def __init__(self, models: Models) -> None:
        super().__init__()
        self._models, self.trial = models, Trial()
        self._servers, self._endpoint = ServerOption(), EndpointOption(models, self.trial)
        self._built_in = BuiltInOption(models.files)
        self._options: list[Option] = [self._servers, self._endpoint, self._built_in]
        self._current: Choice | None = None
        self._is_touched = False  # after that, a server that turns up is no longer chosen for the user
        self._last_focus: QWidget | None = None
        radios = QButtonGroup(self)
        for option in self._options:
            radios.addButton(option.radio)
        radios.buttonClicked.connect(self._touch)
        self._look = Button("", self.look_for_servers, icon="arrow-clockwise", look="quiet", tone="meta")
        self._look.setFixedHeight(24)
        self.setLayout(
            column(row(Label(tr("Choose a model"), "meta strong second"), STRETCH, self._look), *self._options)
        )
        self._built_in.radio.setChecked(True)
        self.trial.asked.connect(self._built_in.follow)
        self.trial.busy_changed.connect(self._set_busy)

    def show_choice(self, choice: Choice) -> None:
        self._current, self._is_touched = choice, False
        if choice.model.startswith(PREFIX):
            self._built_in.show_choice(choice)
            self._built_in.radio.setChecked(True)
        else:
            self._endpoint.show_choice(choice)
            (self._servers if self._servers.show_choice(choice) else self._endpoint).radio.setChecked(True)

    def look_for_servers(self) -> None:
        self._look.rename(tr("Looking for a local server…"))
        jobs.start(self, self._find_servers(), lambda error: self.trial.say(error, "danger"))

    def focus(self) -> None:
        (self.trial if self.trial.is_busy else self._chosen.radio).setFocus()

    def test(self) -> None:
        self.trial.run(tr("Connecting"), lambda: self._try(then_save=False))

    def save(self) -> None:
        self.trial.run(tr("Connecting"), lambda: self._try(then_save=True))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self.save()
        else:
            super().keyPressEvent(event)

    @property
    def _chosen(self) -> Option:
        return next(option for option in self._options if option.radio.isChecked())

    def _touch(self) -> None:
        self._is_touched = True
        self.trial.say("")

    def _set_busy(self, busy: bool) -> None:
        if busy:
            self._is_touched, self._last_focus = True, self.window().focusWidget()
        self.setEnabled(not busy)
        if not busy and self._last_focus:
            self._last_focus.setFocus()

    async def _find_servers(self) -> None:
        servers = await self._models.local_servers()
        self._look.rename(tr("Look again") if servers else tr("No local server found. Look again"))
        if self.trial.is_busy:
            return
        self._servers.offer(servers)
        was_focused = self._chosen.radio.hasFocus()
        self._is_touched |= not was_focused and self._chosen.isAncestorOf(self.window().focusWidget())
        if not servers and self._chosen is self._servers:
            self._built_in.radio.setChecked(True)
        elif servers and not self._is_touched and (not self._current or self._servers.show_choice(self._current)):
            self._servers.radio.setChecked(True)
        if was_focused:
            self.focus()

    async def _try(self, *, then_save: bool) -> str:
        choice = await self._chosen.choice(self.trial.front)
        self.trial.report(Working(tr("Testing the model")))
        result = await self._models.test(choice.base_url, choice.model, choice.key)
        if not then_save:
            self.trial.say(result, "ok")
            return ""
        self.trial.report(Working(tr("Saving")))
        warning = "" if await self._models.save(choice.base_url, choice.model, choice.key) else _no_keyring()
        self.show_choice(Choice(choice.base_url, choice.model))
        self.trial.say(tr("Saved. {outcome}", outcome=warning or result), "warning" if warning else "ok")
        self.saved.emit(warning)
        return ""


def _no_keyring() -> str:
    return tr(
        "No system keyring took the key, so it is kept only until Friday quits. "
        "To keep it, install or unlock GNOME Keyring or KWallet and save it again."
    )
