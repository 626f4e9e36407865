"""Starts the tray app, and ends it cleanly."""

import asyncio
import logging
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from PySide6.QtWidgets import QApplication
from qasync import QEventLoop  # type: ignore[import-untyped]

from friday_desktop import logs, storage
from friday_desktop.app import instance
from friday_desktop.desktop.launcher import APP_ID
from friday_desktop.errors import FridayError, UsageError
from friday_desktop.gui import jobs
from friday_desktop.gui.faults import FaultDialog, Faults
from friday_desktop.gui.input_methods import reaching_fcitx
from friday_desktop.gui.theme import Theme
from friday_desktop.gui.translations import install_language
from friday_desktop.gui.tray import Tray
from friday_desktop.language import tr
from friday_desktop.paths import data_folder

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def main(show: bool = False, quiet: bool = False) -> int:
    """Run until Quit. With `show`, open the bar at once. With `quiet`, as at login, open it only for a problem."""
    try:
        if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
            raise UsageError('There is no desktop to show Friday on. In a terminal, use: friday ask "your request"')
        QApplication.setApplicationName("Friday")
        QApplication.setDesktopFileName(APP_ID)
        with reaching_fcitx():
            app = QApplication(sys.argv[:1])
        install_language(app, folder := data_folder())
        storage.prepare(folder)
        this = instance.Instance(folder)
        if not this.claim():
            if quiet or instance.tell("show"):
                return 0
            raise FridayError(tr("Friday is already running, but doesn't answer. End that process and start it again."))
        try:
            logs.record_crashes()
            _run(app, this, show, quiet)
        finally:
            this.release()
    except Exception as error:
        _complain(error)
        return getattr(error, "exit_status", 1)
    return 0


def _run(app: QApplication, this: instance.Instance, show: bool, quiet: bool) -> None:
    app.setQuitOnLastWindowClosed(False)
    sys.setswitchinterval(0.0005)  # beside a busy thread, a paint waits this long at each of its many calls into Python
    asyncio.set_event_loop(loop := QEventLoop(app))
    loop.set_default_executor(ThreadPoolExecutor())  # qasync's own starts ten threads at once
    theme, tray, faults = Theme(app), Tray(), Faults()
    faults.watch(loop)
    tray.show()  # before the slow imports
    from friday_desktop.app.friday import Friday
    from friday_desktop.gui.shell import Shell

    shell = Shell(Friday(), theme, tray)

    async def start() -> None:
        try:
            await shell.start(show=show, quiet=quiet)
        finally:
            await this.serve(shell.obey)
        if not shell.front.isVisible():
            print(f"Friday is in the tray. Press {shell.preferences.current.hotkey} to open it.", flush=True)

    with suppress(NotImplementedError):  # Windows
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, app.exit)
    jobs.start(shell, start())
    loop.run_forever()
    tray.hide()
    this.stop_serving()
    loop.run_until_complete(asyncio.wait([jobs.start(shell, shell.close())]))  # a fault here is only logged
    loop.run_until_complete(_cancel_the_rest())
    loop.close()


async def _cancel_the_rest() -> None:
    rest = asyncio.all_tasks() - {asyncio.current_task()}
    for task in rest:
        task.cancel()
    await asyncio.gather(*rest, return_exceptions=True)


def _complain(error: Exception) -> None:
    """Started from a launcher, Friday has no terminal to complain in."""
    if not isinstance(error, FridayError):
        logging.getLogger(__name__).error("The app couldn't run", exc_info=error)
    print(error if isinstance(error, FridayError | OSError) else logs.apology(error), file=sys.stderr)
    if isinstance(app := QApplication.instance(), QApplication) and not (sys.stderr and sys.stderr.isatty()):
        Theme(app).choose("system")
        FaultDialog(tr("Friday can't start"), "", error).exec()
