"""How far a course has come: its meters and its lessons."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QFrame, QLayout, QProgressBar, QWidget

from friday_desktop.gui import theme
from friday_desktop.gui.widgets.labels import Label, Line
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, row
from friday_desktop.gui.widgets.rows import Pen, RowView
from friday_desktop.gui.widgets.status import StateIcon
from friday_desktop.language import tr
from friday_desktop.learning.courses import Course, Lesson

_LEVEL, _RESULT, _TOOL = 104, 96, 190  # the columns' widths


class Meter(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("box")
        self._figure, self._remark, self._bar = Label("", "headline"), Line("", "meta"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName(name)
        self._figure.setFixedHeight(24)  # whether or not it has Chinese in it
        self._remark.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._remark.setContentsMargins(0, 0, 0, 2)
        figures = row(self._figure, self._remark, STRETCH, gap=6)
        self.setLayout(column(Label(name, "meta"), figures, 4, self._bar, gap=2, margins=12))

    def read(self, figure: str, remark: str, fraction: float) -> None:
        self._figure.setText(figure)
        self._remark.setText(remark)
        self._bar.setValue(round(100 * min(fraction, 1)))
        self._bar.setAccessibleDescription(f"{figure} {remark}")


class Meters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lessons, self._spent, self._time = Meter(tr("Lessons")), Meter(tr("Spent")), Meter(tr("Time"))
        self.setLayout(layout := row(gap=12))
        for meter in (self._lessons, self._spent, self._time):
            layout.addWidget(meter, 1)

    def read(self, course: Course) -> None:
        done, total, tools = len(course.taken), len(course.lessons) or course.length, len(course.tools)
        gained = tr("done, 1 tool gained") if tools == 1 else tr("done, {count} tools gained", count=tools)
        self._lessons.read(tr("{done} of {total}", done=done, total=total), gained, done / total)
        if course.dollars is None:
            calls = course.model_calls
            figure = tr("1 call") if calls == 1 else tr("{count} calls", count=calls)
            self._spent.read(figure, tr("at an unknown price"), 0)
        else:
            limit = tr("of {amount}", amount=f"${course.limit.dollars:.2f}")
            self._spent.read(f"${course.dollars:.2f}", limit, course.dollars / course.limit.dollars)
        minutes = course.seconds / 60
        limit = tr("of {minutes:.0f} min", minutes=course.limit.minutes)
        self._time.read(tr("{minutes:.0f} min", minutes=minutes), limit, minutes / course.limit.minutes)


class LessonList(RowView[Lesson]):
    def __init__(self) -> None:
        super().__init__(tr("Lessons, easy to hard"), row_height=52)
        self._activity = ""  # of the lesson that is running
        self._levels = {"easy": tr("Easy"), "medium": tr("Medium"), "hard": tr("Hard")}
        self._states = {  # words, icon, tone
            "waiting": (tr("Not started"), "circle", "third"),
            "running": (tr("Running"), "", "accent_text"),
            "passed": (tr("Passed"), "check-circle-fill", "ok"),
            "failed": (tr("Failed"), "x-circle-fill", "danger"),
        }

    def follow(self, lessons: list[Lesson], activity: str) -> None:
        self._activity = activity
        if lessons != self.rows:
            self.show_rows(lessons, keep=lambda lesson: lesson.state in ("running", "waiting"))
            if self.current and self.current.state == "running":
                spinner = frame("", row(StateIcon("running"), STRETCH, margins=(12, 0)))
                self.setIndexWidget(self.currentIndex(), spinner)
        self.viewport().update()

    def headings(self) -> QLayout:
        line = row(Label(self.accessibleName(), "meta"), STRETCH, margins=(16, 8, 26, 8))
        for title, width in ((tr("Level"), _LEVEL), (tr("Result"), _RESULT), (tr("Tool gained"), _TOOL)):
            line.addWidget(label := Label(title, "meta"))
            label.setFixedWidth(width)
        return line

    def describe(self, row: Lesson) -> str:
        facts = ", ".join([self._levels[row.level], self._states[row.state][0], *row.tools])
        return "\n".join(filter(None, (row.title, row.detail, facts, row.trouble, *row.notes)))

    def highlight(self, pen: Pen) -> None:
        if self.hasFocus():
            super().highlight(pen)

    def draw(self, pen: Pen, row: Lesson) -> None:
        words, icon, tone = self._states[row.state]
        if row is not self.rows[0]:
            pen.fill(QRect(pen.space.left(), pen.space.top(), pen.space.width(), 1), "line")
        if icon:
            pen.icon(icon, tone)
        else:
            pen.space.adjust(24, 0, 0, 0)  # for the spinner
        _draw_tools(pen.cell(_TOOL), row.tools)
        pen.cell(_RESULT).write(words, tone, size=12)
        self._draw_level(pen.cell(_LEVEL), row.level)
        upper, lower = pen.two_lines()
        upper.write(row.title, "second" if row.state == "waiting" else "text", weight=600)
        remark = {"running": self._activity, "failed": row.trouble}.get(row.state)
        lower.write(remark or row.detail, "third", size=12)

    def _draw_level(self, pen: Pen, level: str) -> None:
        for bar in range(3):
            place = QRect(pen.space.left() + 6 * bar, pen.space.center().y() - 5, 4, 12)
            pen.fill(place, "second" if bar <= list(self._levels).index(level) else "line")
        pen.space.adjust(24, 0, 0, 0)
        pen.write(self._levels[level], "second", size=12)


def _draw_tools(pen: Pen, tools: list[str]) -> None:
    if not tools:
        pen.write("–", "third", size=12)
        return
    pen.write(f"+{len(tools) - 1}" if tools[1:] else "", "third", size=12, right=True)
    pen.painter.setFont(theme.font(theme.MONO, 12))
    width = min(pen.space.width(), pen.painter.fontMetrics().horizontalAdvance(tools[0]) + 42)
    pen.fill(chip := QRect(pen.space.left(), pen.space.center().y() - 12, width, 26), "raised", 6, "line")
    inside = Pen(pen.painter, chip.adjusted(8, 0, -6, 0))
    inside.icon("wrench", size=13)
    inside.write(tools[0], family=theme.MONO, size=12)
