"""The log, and what becomes of an error that nothing caught. Until something is logged, no file is touched."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from friday_desktop.language import tr
from friday_desktop.paths import data_folder

FILE_BYTES = 500_000
OLD_FILES = 2
_REPEAT_SECONDS = 60


def log_file() -> Path:
    return data_folder() / "logs" / "friday.log"


def start() -> None:
    """Send every library's warnings and errors to the log, and tell the terminal of uncaught errors."""
    logging.getLogger().addHandler(LogFile())
    logging.getLogger("friday_desktop").setLevel(logging.INFO)
    if sys.flags.dev_mode:  # PYTHONDEVMODE=1 shows it all, with nothing left out
        logging.getLogger().addHandler(logging.StreamHandler())
    catch_all()


def catch_all(also: Callable[[BaseException], None] | None = None) -> None:
    """Log the uncaught errors of every thread, tell the terminal, and pass them to `also` in that thread."""

    def caught(error: BaseException | None) -> None:
        if isinstance(error, Exception):
            logging.getLogger(__name__).error("Nothing caught this error", exc_info=error)
            if also:
                also(error)
            with suppress(OSError):  # the terminal has been closed
                print(apology(error), file=sys.stderr)

    sys.excepthook = lambda _kind, error, _traceback: caught(error)
    threading.excepthook = lambda failure: caught(failure.exc_value)


def summary(error: BaseException) -> str:
    """An error on one line. It is for the screen only, since it may quote the user."""
    from friday_desktop.redaction import redacted
    from friday_desktop.text import printable

    said = redacted(str(error)).strip().partition("\n")[0][:300]
    return printable(f"{type(error).__name__}: {said}" if said else type(error).__name__)


def apology(error: BaseException) -> str:
    """What to tell the user of a fault that has been logged."""
    from friday_desktop.storage import is_full
    from friday_desktop.text import short_path

    cause, log = summary(error), short_path(str(log_file()))
    if is_full(error):
        return tr("The disk is full ({cause}). Free some space, then try again.", cause=cause)
    return tr("Friday ran into a fault of its own ({cause}). Please report it, with {log}.", cause=cause, log=log)


def append(entry: str) -> None:
    """Add to the log, which any number of processes share. A log that can't be written never stops Friday."""
    from friday_desktop.redaction import redacted
    from friday_desktop.storage import locked

    file = log_file()
    text = f"{time.strftime('%Y-%m-%d %H:%M:%S')} [{os.getpid()}] {redacted(entry)[-FILE_BYTES // 10 :]}\n"
    data = text.replace(os.path.join(Path.home(), ""), f"~{os.sep}").encode(errors="backslashreplace")
    with suppress(OSError), locked(file).acquire(timeout=1):
        if file.exists() and file.stat().st_size + len(data) > FILE_BYTES:
            _rotate(file)
        with open(file, "ab", opener=_privately) as log:
            log.write(data)


def record_crashes() -> None:
    """For the one tray app: note where it dies if native code crashes, and move the last such note to the log."""
    import faulthandler

    note = log_file().with_name("crash.txt")
    with suppress(OSError):
        note.parent.mkdir(mode=0o700, exist_ok=True)
        if note.exists() and (stacks := note.read_text("ascii", "replace").strip()):
            append(f"CRITICAL The previous run noted a crash\n{stacks}")
        faulthandler.enable(_privately(str(note), os.O_WRONLY | os.O_CREAT | os.O_TRUNC))


class LogFile(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._last, self._last_time = "", 0.0

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._write(record)
        except Exception:
            self.handleError(record)

    def _write(self, record: logging.LogRecord) -> None:
        from friday_desktop.logs.wording import entry_for

        entry, now = entry_for(record), time.monotonic()
        if entry != self._last or now - self._last_time > _REPEAT_SECONDS:  # a fault in painting comes with each frame
            self._last, self._last_time = entry, now
            append(entry)


def _rotate(file: Path) -> None:
    names = [file, *(file.with_suffix(f".{age}.log") for age in range(1, OLD_FILES + 1))]
    for age in reversed(range(OLD_FILES)):
        with suppress(OSError):  # not there yet, or on Windows open in a viewer
            names[age].replace(names[age + 1])


def _privately(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)
