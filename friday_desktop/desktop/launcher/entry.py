"""What a launcher is on every system: a file that is there or not."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from friday_desktop.errors import FridayError
from friday_desktop.language import tr
from friday_desktop.text import short_path

# Desktop portals and Wayland compositors find an app by the .desktop file of this name.
APP_ID = "app.friday_desktop.Friday"


@dataclass(frozen=True)
class Entry(ABC):
    path: Path
    command: list[str]

    def is_on(self) -> bool:
        return self.path.exists()

    def is_from_package(self) -> bool:
        """Whether a system package provides it, so that the user has nothing to add or remove."""
        return False

    def turn(self, on: bool) -> None:
        try:
            if on:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._write()
            else:
                self._remove()
        except OSError as error:
            place, reason = short_path(str(error.filename or self.path)), error.strerror or error
            raise FridayError(tr("Friday couldn't change {place}: {reason}.", place=place, reason=reason)) from error

    @abstractmethod
    def _write(self) -> None: ...

    def _remove(self) -> None:
        self.path.unlink(missing_ok=True)
