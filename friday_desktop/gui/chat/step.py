"""One step, which unfolds into its code and output."""

import json

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from friday_desktop.events import StepChanged
from friday_desktop.gui.chat.step_head import StepHead
from friday_desktop.gui.widgets.code import CodeBlock
from friday_desktop.gui.widgets.layout import clear, column, row
from friday_desktop.gui.widgets.text import Text
from friday_desktop.language import tr
from friday_desktop.plan import Step
from friday_desktop.text import printable

_TALLEST = 180


class StepView(QWidget):
    """What lies beneath a step's `head`. The plan places the two apart."""

    def __init__(self, step: Step) -> None:
        super().__init__()
        self._step, self._output, self.warnings = step, "", ""
        self._block: CodeBlock | None = None  # built only while unfolded
        self._output_view: Text | None = None
        self.head = StepHead(step.title, self._toggle)
        self._parts = column(gap=4, margins=(0, 4, 0, 6))
        self.setLayout(self._parts)
        self.hide()

    def revise(self, step: Step) -> None:
        if step != self._step:
            self._step = step
            self.head.rename(step.title)
            self._fill()

    def change(self, event: StepChanged) -> None:
        warnings = event.detail * (event.state == "done")
        is_anew = event.state in ("running", "waiting") and bool(self._output)
        self.head.set_state(event.state, event.seconds)
        if event.state != "done":
            self.head.remark(event.detail)
        if is_anew or warnings != self.warnings:
            self._output, self.warnings = self._output * (not is_anew), warnings
            self._fill()
        if event.state == "failed" and event.detail not in self._output:
            self._write("\n" * (not self._output.endswith("\n") and bool(self._output)) + event.detail)

    def add_output(self, text: str) -> None:
        self._write(text)
        self.head.remark(self._output[-300:].rstrip().replace("\r", "\n").rpartition("\n")[2].strip())

    def _toggle(self) -> None:
        self.head.is_open = not self.head.is_open
        self.head.update()
        self._fill()

    def _fill(self) -> None:
        clear(self._parts)
        self._block = self._output_view = None
        if self.warnings:
            self._parts.addWidget(area := QWidget())
            area.setLayout(row(Text(self.warnings, "meta warning", tallest=120), margins=(32, 0, 8, 0)))
        if self.head.is_open:
            self._block = _code_of(self._step)
            self._parts.addWidget(self._block)
            self._show_output(self._output)
        if self.parentWidget():
            self.setVisible(self._parts.count() > 0)

    def _write(self, text: str) -> None:
        self._output += text
        self._show_output(text)

    def _show_output(self, text: str) -> None:
        if not (self._block and text):
            return
        view = self._output_view = self._output_view or self._block.add_part(tr("Output"))
        bar, cursor = view.verticalScrollBar(), QTextCursor(view.document())
        following = bar.value() == bar.maximum()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        # A final line break is held back until more follows, so that no empty line shows.
        held = "\n" * self._output[: -len(text)].endswith("\n")
        cursor.insertText(held + printable(text.replace("\r\n", "\n").replace("\r", "\n")).removesuffix("\n"))
        if following:
            bar.setValue(bar.maximum())


def _code_of(step: Step) -> CodeBlock:
    arguments = json.dumps(step.args, ensure_ascii=False, indent=2)
    if step.tool:
        return CodeBlock(tr("Tool: {name}", name=step.tool), "json", arguments, tallest=_TALLEST)
    if not step.kind:
        return CodeBlock(step.title, "", tr("Decided once the steps before it have run."))
    block = CodeBlock(step.title, step.kind, step.action, tallest=_TALLEST)
    if step.args:
        block.add_part(tr("Arguments"), arguments)
    return block
