"""What to learn, from which samples, and at what cost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLayout, QLineEdit, QWidget

from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.dialogs import pick
from friday_desktop.gui.widgets.inputs import NumberField
from friday_desktop.gui.widgets.labels import Icon, Label, Line, plain_tip, set_look
from friday_desktop.gui.widgets.layout import STRETCH, clear, column, row
from friday_desktop.language import tr
from friday_desktop.learning.courses import MAX_GOAL_CHARS, MAX_LESSONS, USUAL_LESSONS, Budget, Course
from friday_desktop.text import short_path


class GoalForm(QWidget):
    def __init__(self, start: Callable[[], object], pause: Callable[[], object]) -> None:
        super().__init__()
        self.samples: list[Path] = []
        self._is_studying = False
        self.goal = QLineEdit(placeholderText=tr("Such as: cleaning and combining spreadsheets"))
        self.goal.setMaxLength(MAX_GOAL_CHARS)
        self.length = NumberField("", width=64)
        self.length.setMaximum(MAX_LESSONS)
        self._dollars, self._minutes = NumberField("USD", 2, 104), NumberField(tr("min"), 0, 104)
        self._dollars.setValue(Budget().dollars)
        self._minutes.setValue(Budget().minutes)
        self._button = Button("", lambda: pause() if self._is_studying else start(), icon="play-fill")
        self._attach = Button(tr("Attach a sample"), self._ask_for_samples, icon="paperclip", look="quiet", tone="meta")
        self._attach.setFixedHeight(26)
        self._hint, self._chips = Line("", "meta"), row(gap=6)
        fields = row(
            _labelled(tr("Goal"), self.goal),
            _labelled(tr("Lessons"), self.length),
            _labelled(tr("Cost budget"), self._dollars),
            _labelled(tr("Time budget"), self._minutes),
            column(STRETCH, self._button),
        )
        fields.setStretch(0, 1)
        hint = row(Icon("shield-check", "small third"), self._hint, STRETCH, self._attach, gap=6)
        self.setLayout(column(fields, hint, row(self._chips, STRETCH), gap=4))
        self.goal.returnPressed.connect(lambda: self._is_studying or start())

    @property
    def budget(self) -> Budget:
        return Budget(self._dollars.value(), self._minutes.value())

    def fill_in(self, course: Course | None) -> None:
        self.goal.setText(course.goal if course else "")
        self.goal.setCursorPosition(0)
        self.length.setValue(course.length if course else USUAL_LESSONS)
        self._set_samples(list(map(Path, course.samples)) if course else [])

    def offer(self, *, is_studying: bool, resumes: bool) -> None:
        self._is_studying = is_studying
        if is_studying and self.isAncestorOf(self.window().focusWidget()):
            self._button.setFocus()  # or it would leave with the disabled fields
        for part in (*self.findChildren(Button), self.goal, self.length, self._dollars, self._minutes):
            part.setEnabled(not is_studying or part is self._button)
        self._button.rename(tr("Pause") if is_studying else tr("Resume") if resumes else tr("Start"))
        self._button.symbol.become("pause-fill" if is_studying else "play-fill", "second")
        set_look(self._button, "" if is_studying else "primary")
        if resumes and not is_studying:
            self._hint.setText(tr("Resuming allows these budgets on top of what has been spent."))
        else:
            self._hint.setText(tr("Friday practises in a private copy, and stops when either budget runs out."))

    def _ask_for_samples(self) -> None:
        def add(files: list[str]) -> None:
            self._set_samples(list(dict.fromkeys([*self.samples, *map(Path, files)])))

        pick(self, tr("Attach a sample"), QFileDialog.FileMode.ExistingFiles, add)

    def _set_samples(self, samples: list[Path]) -> None:
        self.samples = samples
        clear(self._chips)
        for path in samples:
            chip = Button(path.name, partial(self._set_samples, [p for p in samples if p != path]), icon="file")
            chip.content.addWidget(Icon("x", "small third"))
            chip.content.setContentsMargins(8, 0, 6, 0)
            chip.setAccessibleName(tr("Remove {name}", name=path.name))
            chip.setToolTip(plain_tip(short_path(str(path))))
            chip.setFixedHeight(26)
            chip.setMinimumWidth(60)
            chip.setMaximumWidth(220)
            self._chips.addWidget(chip)


def _labelled(name: str, field: QWidget) -> QLayout:
    field.setAccessibleName(name)
    return column(Label(name, "meta strong second"), field, gap=4)
