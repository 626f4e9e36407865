"""Deleting stored files, together with whatever a killed write left of them."""

from pathlib import Path

from friday_desktop.storage import locked


def erase(file: Path) -> None:
    with locked(file):
        for each in (*file.parent.glob(".*.partial"), file):  # under the lock, no partial file is being written
            each.unlink(missing_ok=True)


def erase_all(folder: Path) -> None:
    with locked(folder / "all") as lock:
        for file in list(folder.rglob("*")):
            if not file.is_dir() and str(file) != lock.lock_file:
                file.unlink()
