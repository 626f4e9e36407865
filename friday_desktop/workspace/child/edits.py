"""The only ways in which built-in tools change files.

With no sandbox to rehearse in, the edits are noted in `drafted` and not made, so that the user still sees them first.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

draft_folder = ""  # where drafted content goes
drafted: list[tuple[str, str, str]] = []
switches: list[tuple[object, ...]] = []


def _is_drafted(verb: str, path: os.PathLike[str], operand: str = "") -> bool:
    if draft_folder:
        drafted.append((verb, located(path), operand))
    return bool(draft_folder)


def located(path: os.PathLike[str]) -> str:
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(os.path.realpath(folder), name)


def switch(change: tuple[object, ...]) -> None:
    """A system setting is out of any sandbox's reach, so its change is always drafted."""
    switches.append(change)


def make_folder(path: os.PathLike[str]) -> None:
    if not os.path.isdir(path) and not _is_drafted("make_folder", path):
        os.makedirs(path)


def create(path: os.PathLike[str]) -> "BinaryIO":
    draft = os.path.join(draft_folder, str(len(drafted)))
    return open(draft if _is_drafted("write", path, draft) else path, "wb")


def write(path: os.PathLike[str], content: bytes) -> None:
    with create(path) as file:
        file.write(content)


def copy(source: os.PathLike[str], target: os.PathLike[str]) -> None:
    import shutil

    if _is_drafted("copy", target, located(source)):
        return
    if os.path.isdir(source) and not os.path.islink(source):
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copy2(source, target, follow_symlinks=False)


def move(source: os.PathLike[str], target: os.PathLike[str]) -> None:
    import shutil

    if not _is_drafted("move", target, located(source)):
        shutil.move(source, target)


def remove(path: os.PathLike[str]) -> None:
    import shutil

    if _is_drafted("remove", path):
        return
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    else:
        os.unlink(path)
