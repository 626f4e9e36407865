"""`friday learn`."""

import asyncio
import sys
from argparse import Namespace

from friday_desktop.app.friday import Friday
from friday_desktop.cli.signals import on_stop
from friday_desktop.learning.courses import Budget, Course
from friday_desktop.text import count, printable

_MARKS = {"running": "…", "passed": "✓", "failed": "✗"}


def learn(options: Namespace) -> int:
    friday = Friday()
    if not options.goal:
        lines = [f"{course.goal}: {_standing(course)}" for course in friday.courses.all()]
        print(printable("\n".join(lines)) or 'No courses yet. Try: friday learn "spreadsheets"')
        return 0
    budget = Budget(**{name: value for name in ("dollars", "minutes") if (value := getattr(options, name))})
    course = friday.courses.enrol(" ".join(options.goal), options.attach, budget, options.lessons)
    shown = {(at, lesson.state) for at, lesson in enumerate(course.lessons)}

    def show(changed: Course, _activity: str) -> None:
        nonlocal course
        course = changed
        for at, lesson in enumerate(course.lessons):
            if lesson.state in _MARKS and (at, lesson.state) not in shown:
                shown.add((at, lesson.state))
                gains = [*(f"Tool: {name}" for name in lesson.tools), *(f"Noted: {note}" for note in lesson.notes)]
                heading = f"{_MARKS[lesson.state]} {at + 1} of {len(course.lessons)}: {lesson.title}"
                print(printable("\n    ".join(filter(None, [heading, lesson.trouble, *gains]))), file=sys.stderr)

    async def study() -> int:
        task = asyncio.ensure_future(friday.learn(course, show))
        on_stop(task.cancel)
        try:
            await task
        except asyncio.CancelledError:
            return 130
        finally:
            await friday.close()
        return 0

    status = asyncio.run(study())
    resume = "" if course.is_finished else " Run the same command to go on."
    print(printable(f"{course.stopped_by} {_standing(course)}.{resume}".lstrip()))
    return status or int(course.is_finished and all(lesson.state != "passed" for lesson in course.lessons))


def _standing(course: Course) -> str:
    passed = sum(lesson.state == "passed" for lesson in course.lessons)
    price = f", ${course.dollars:.2f}" if course.dollars else ""
    return (
        f"{passed} of {count(len(course.lessons), 'lesson')} passed, {count(len(course.tools), 'tool')} gained; "
        f"{count(course.model_calls, 'model call')}, {course.seconds / 60:.1f} min{price}"
    )
