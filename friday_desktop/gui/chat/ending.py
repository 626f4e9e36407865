"""A turn's last line: what it used, and what can be done with it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from friday_desktop.events import UsageChanged
from friday_desktop.gui.chat.step_head import duration
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.code import CopyButton
from friday_desktop.gui.widgets.labels import Line
from friday_desktop.gui.widgets.layout import STRETCH, row
from friday_desktop.language import tr


class Ending(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._usage = Line("", "meta")
        self._line = row(self._usage, STRETCH, gap=2)
        self.setLayout(self._line)

    def show_usage(self, used: UsageChanged, seconds: float = 0) -> None:
        calls, tokens = used.model_calls, used.input_tokens + used.output_tokens
        parts = [
            tr("{n:,} model calls", n=calls) if calls > 1 else tr("1 model call") if calls else tr("No model call")
        ]
        if tokens:
            parts.append(tr("{n:,} tokens", n=tokens))
        if calls and used.dollars is not None:
            parts.append(_price(used.dollars))
        self._usage.setText(" · ".join([*parts, *[duration(seconds)] * (seconds > 0)]))

    def offer(self, name: str, action: Callable[[], object], icon: str, *, with_words: bool = False) -> Button:
        button = (
            Button(name, action, icon=icon, look="quiet", tone="meta") if with_words else IconButton(name, action, icon)
        )
        button.setFixedHeight(28)
        self._line.addWidget(button)
        return button

    def offer_copy(self, text: str) -> None:
        self._line.addWidget(CopyButton(text))


def _price(dollars: float) -> str:
    return tr("free") if not dollars else tr("under $0.001") if dollars < 0.001 else f"${dollars:.3f}"
