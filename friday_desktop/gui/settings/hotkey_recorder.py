"""A button that shows the hotkey, and records a new one when pressed."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence

from friday_desktop.gui import jobs
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.labels import Label
from friday_desktop.gui.widgets.layout import clear, row
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr

_Held = Qt.KeyboardModifier
_CTRL, _SUPER = ("Super", "Ctrl") if sys.platform == "darwin" else ("Ctrl", "Super")  # Qt swaps them on a Mac
_MODIFIERS = {_Held.ControlModifier: _CTRL, _Held.AltModifier: "Alt", _Held.ShiftModifier: "Shift"} | {
    _Held.MetaModifier: _SUPER
}
_MODIFIER_KEYS = {getattr(Qt.Key, f"Key_{name}") for name in ("Control", "Alt", "Shift", "Meta", "Super_L", "Super_R")}


class HotkeyRecorder(Button):
    """`problem` is a banner for the owner to place."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("", self._record, look="quiet")
        self._caps = row(gap=4)
        self.content.addLayout(self._caps)
        self.content.setContentsMargins(4, 0, 4, 0)
        self._preferences, self._recording, self._refusal = preferences, False, ""
        self.problem = Banner()
        preferences.changed.connect(self.show_keys)

    def show_keys(self) -> None:
        keys = self._preferences.current.hotkey.split("+")
        self.rename(tr("Press the new keys, or Esc") if self._recording else " + ".join(keys))
        self.caption.setVisible(self._recording)
        clear(self._caps)
        for key in [] if self._recording else keys:
            self._caps.addWidget(cap := Label(key, "cap"))
            cap.setFixedHeight(24)
        self.problem.say(self._refusal or self._preferences.hotkey_problem, "warning")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._recording:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._recording:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._finish("")
        elif event.key() not in _MODIFIER_KEYS and not event.isAutoRepeat():
            held = [name for modifier, name in _MODIFIERS.items() if event.modifiers() & modifier]
            self._finish("+".join([*held, _key_name(event)]))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._recording:
            self._finish("")
        super().focusOutEvent(event)

    def _record(self) -> None:
        self._recording, self._refusal = True, ""
        self._preferences.pause_hotkey()
        self.setFocus()
        self.show_keys()

    def _finish(self, keys: str) -> None:
        self._recording = False
        jobs.start(self, self._preferences.resume_hotkey(keys), self._refuse)

    def _refuse(self, reason: str) -> None:
        self._refusal = reason
        self.show_keys()


def _key_name(event: QKeyEvent) -> str:
    """Qt reports Shift+1 as "!", and on X11 the digits can be told by their place instead."""
    if sys.platform == "linux" and 10 <= event.nativeScanCode() <= 19:
        return str((event.nativeScanCode() - 9) % 10)
    return QKeySequence(event.key()).toString()
