"""Coroutines that a widget starts."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from PySide6.QtCore import QObject

from friday_desktop import logs
from friday_desktop.errors import FridayError


def start(
    owner: QObject, job: Coroutine[Any, Any, object], failed: Callable[[str], None] | None = None
) -> asyncio.Task[object]:
    """Run a job for as long as its owner lives. An error goes to `failed` as a message, or else to a dialog."""
    task = asyncio.get_event_loop().create_task(job)
    tie = owner.destroyed.connect(lambda: task.cancel())  # the tie also keeps the task from being collected

    def finished(_: object) -> None:
        QObject.disconnect(tie)
        if task.cancelled() or (error := task.exception()) is None:
            return
        if not failed:
            task.get_loop().call_exception_handler({"message": "A job failed", "exception": error})
        elif isinstance(error, FridayError | OSError):
            failed(str(error))
        else:
            logging.getLogger(__name__).error("A job failed", exc_info=error)
            failed(logs.apology(error))

    task.add_done_callback(finished)
    return task
