"""A step's time limit, which is a question and not an end."""

import asyncio
import itertools
from collections.abc import Coroutine
from typing import Any, TypeVar

from friday_desktop.cards import QuestionCard
from friday_desktop.errors import FridayError
from friday_desktop.events import Front
from friday_desktop.language import tr
from friday_desktop.text import printable

T = TypeVar("T")


class OutOfTime(FridayError):
    pass


async def patiently(work: Coroutine[Any, Any, T], title: str, seconds: float, front: Front) -> T:
    """Await work, asking every so many seconds whether to keep waiting. It runs on while the question is open."""
    running = asyncio.create_task(work)
    tasks: list[asyncio.Task[Any]] = [running]
    heading = tr("“{title}” is still running", title=printable(title))
    try:
        for waited in itertools.count(seconds, seconds):
            if (await asyncio.wait([running], timeout=seconds))[0]:
                break
            card = QuestionCard(
                heading, tr("It has taken over {waited:g} s.", waited=waited), tr("Keep waiting"), tr("End it")
            )
            tasks.append(question := asyncio.create_task(front.ask(card)))
            await asyncio.wait([running, question], return_when=asyncio.FIRST_COMPLETED)
            if not running.done() and not question.result().approved:
                advice = tr("If it needs longer, raise the time limit.")
                raise OutOfTime(
                    tr(
                        "{heading} after {waited:g} s, so it was ended. {advice}",
                        heading=heading,
                        waited=waited,
                        advice=advice,
                    )
                )
        return running.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
