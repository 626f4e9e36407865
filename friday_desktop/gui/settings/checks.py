"""The checks of `friday doctor`. They run only when asked for, since one of them reaches the model's endpoint."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from friday_desktop.app.friday import Friday
from friday_desktop.gui import jobs
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.labels import Icon, Label
from friday_desktop.gui.widgets.layout import STRETCH, clear, column, frame, hidden, row
from friday_desktop.gui.widgets.status import StateIcon
from friday_desktop.gui.widgets.text import Text
from friday_desktop.language import tr

if TYPE_CHECKING:
    from friday_desktop.app.checks import Check


class Checks(QFrame):
    reported = Signal()

    def __init__(self, friday: Friday, preferences: Preferences, failed: Callable[[str], None]) -> None:
        super().__init__()
        self.setObjectName("box")
        self._friday, self._preferences = friday, preferences
        self._summary = Label(tr("The model, the keyring, the sandbox and the desktop, with a fix for each."), "meta")
        self._spinner, self._results = hidden(StateIcon("running")), column(gap=0)
        button = Button(tr("Check now"), lambda: self._spinner.isVisible() or jobs.start(self, self._check(), failed))
        about = column(Label(tr("Check the set-up"), "strong"), self._summary, gap=2)
        self.setLayout(column(row(about, STRETCH, self._spinner, button, margins=12), self._results, gap=0))

    async def _check(self) -> None:
        from friday_desktop.app.checks import examine

        self._spinner.show()
        try:
            checks = await examine(self._friday, self._preferences.hotkey_problem)
        finally:
            self._spinner.hide()
        clear(self._results)
        for check in sorted(checks, key=lambda check: check.state == "ok"):
            self._results.addWidget(_result(check))
        passed = sum(check.state == "ok" for check in checks)
        self._summary.setText(tr("{passed} of {total} checks passed.", passed=passed, total=len(checks)))
        self.reported.emit()


def _result(check: "Check") -> QFrame:
    words, symbol, tone = {
        "ok": (tr("Passed"), "check-circle-fill", "ok"),
        "limited": (tr("Limited"), "warning", "warning"),
        "broken": (tr("Failed"), "x-circle-fill", "danger"),
    }[check.state]
    icon, name = Icon(symbol, tone), Label(check.name, "medium")
    icon.setAccessibleName(words)
    name.setFixedWidth(104)
    icon.setFixedHeight(name.sizeHint().height())
    text = Text(f"{check.finding}\n{check.fix}".strip(), "second")
    text.setAccessibleName(f"{check.name}: {words}")
    text.always_takes_focus()  # which also scrolls it into view
    line = row(icon, name, text, margins=(12, 8))
    for part in (icon, name, text):
        line.setAlignment(part, Qt.AlignmentFlag.AlignTop)
    return frame("ruled", line)
