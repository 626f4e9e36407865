"""Lays out a sandbox's files.

Each *area* is an overlay. From the bottom up it has the real folder, the *cover*, which puts a closed placeholder over
each hidden path, the layers of earlier steps, and the running step's own layer.
"""

import os
import shutil
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from friday_desktop.paths import PACKAGE, covering, within
from friday_desktop.workspace.nodes import Disk, Node, ancestors, mount_types, stamp
from friday_desktop.workspace.scope import SYSTEM_FOLDERS, TEMPORARY, Scope
from friday_desktop.workspace.staging import is_staging

OPAQUE = "user.overlay.opaque"
X11_SOCKETS = "/tmp/.X11-unix"
_NOT_FILES = ("/proc", "/sys", "/dev", "/run")
_CANNOT_OVERLAY = {"vfat", "msdos", "exfat", "hfsplus", "jfs"}  # the kernel refuses those that ignore letter case
_MAX_AREAS = 100  # each is a mount, for every step
_COPIED_BYTES, _COPIED_ENTRIES = 64_000_000, 2000


@dataclass(frozen=True, slots=True)
class Blind:
    inputs: Sequence[str]
    folders: Sequence[str]  # there to write in, but empty
    closed: Sequence[str]  # files that it mentions: an error is better than taking them for absent


class View:
    """A blind view, for code with the network, has the same areas, but empty."""

    def __init__(self, scope: Scope, cover: str, earlier_areas: Collection[str], blind: Blind | None = None) -> None:
        self.cover, self.is_blind = cover, blind is not None
        self.inputs = {os.path.realpath(path) for path in (blind.inputs if blind else ()) if os.path.exists(path)}
        self.hidden, self.home = scope.hidden(), scope.spelled_home
        self.areas: dict[str, bool] = {}  # whether each has the real folder beneath it
        self.read_only: list[str] = []
        self._mounts = mount_types()
        self._staging = os.path.dirname(cover)
        self._stamps: dict[str, Node] = {}
        self._copied = 0
        self._places = [place for place in scope.places() if not covering(place, self.hidden)]
        # Other mounts are left alone, because a network drive that is away would hang every step.
        self._unasked = {mount for mount in self._mounts if not any(within(place, mount) for place in self._places)}
        for root in sorted({*earlier_areas, TEMPORARY, *(self._root(place, scope.home) for place in self._places)}):
            if root and (root in earlier_areas or not self._shows(root)):
                self._add_area(root)
        self.areas = dict(sorted(self.areas.items()))
        self._close(self.cover + "-folder", is_folder=True)
        self._close(self.cover + "-file", is_folder=False)
        os.makedirs(self.cover + X11_SOCKETS, exist_ok=True)
        if blind:
            self._furnish(scope, blind)
        else:
            self._cover_hidden()
            self._reveal_folders(place for place in self._places if self._shows(place))
        self.python = [path for path in _python_paths() if os.path.exists(path) and not self._is_visible(path)]
        for path in self.python:
            self._make_way(path)
        for path in sorted(self._stamps, reverse=True):
            stamp(self.cover + path, self._stamps[path])

    def _furnish(self, scope: Scope, blind: Blind) -> None:
        self._reveal_folders([scope.folder, *map(os.path.realpath, blind.folders), *map(os.path.dirname, self.inputs)])
        for link in scope.linked_folders():
            os.symlink(os.readlink(link), self.cover + link)
        for path in filter(os.path.isfile, map(os.path.realpath, blind.closed)):
            if self.conceals(path) and covering(path, self.areas) and not covering(path, self.hidden):
                self._close(self.cover + path, is_folder=False)
                self.hidden.add(path)
        for path in self.inputs:
            if covering(os.path.dirname(path), self.inputs) or covering(path, self.hidden):
                continue
            if covering(path, self.areas):
                self._copy_or_bind(path)
            else:
                self.read_only.append(path)

    def _reveal_folders(self, paths: Iterable[str]) -> None:
        """Put the folders on the way to each path in the cover. There they are the user's own, as an overlay needs."""
        for path in paths:
            for folder in (*reversed(list(ancestors(path))), path):
                if covering(folder, self.hidden) or not os.path.isdir(folder) or os.path.islink(folder):
                    break
                self._add_folder(folder)

    @staticmethod
    def _close(placeholder: str, *, is_folder: bool) -> None:
        if is_folder:
            os.makedirs(placeholder, exist_ok=True)
            os.setxattr(placeholder, OPAQUE, b"y")
            os.chmod(placeholder, 0)
        else:
            os.close(os.open(placeholder, os.O_CREAT, 0))

    def conceals(self, path: str) -> bool:
        """Whether the real file at a path, if there is one, looks absent."""
        return self.is_blind and not covering(path, self.inputs)

    def _root(self, place: str, home: str) -> str:
        """The area for a place. It is the folder above where possible, so that the place itself can be renamed."""
        folder = next(each for each in (place, *ancestors(place)) if os.path.isdir(each) and not os.path.islink(each))
        parent = os.path.dirname(folder)
        if folder == place != home and folder not in self._mounts and self._is_plain(parent) and parent != "/home":
            folder = parent if os.access(parent, os.W_OK) and not within(home, parent) else folder
        is_drive = within(folder, "/run/media")
        if folder == "/" or (any(within(folder, special) for special in _NOT_FILES) and not is_drive):
            return "/dev/shm" if within(folder, "/dev/shm") else ""
        return "" if covering(folder, SYSTEM_FOLDERS) and not os.access(folder, os.W_OK) else folder

    def _is_plain(self, folder: str) -> bool:
        """Whether a folder can lie beneath an overlay: nothing is mounted in it, and the layers aren't in it."""
        has_obstacle = any(within(each, folder) and each != folder for each in (*self._mounts, self._staging))
        return not has_obstacle and self._mounts.get(covering(folder, self._mounts)) not in _CANNOT_OVERLAY

    def _shows(self, path: str) -> bool:
        return self.areas.get(covering(path, self.areas), False)

    def _is_visible(self, path: str) -> bool:
        in_view = covering(path, SYSTEM_FOLDERS) or (self._shows(path) and not self.is_blind)
        return bool(in_view) and not covering(path, self.hidden)

    def _add_area(self, root: str) -> None:
        """Add a folder. If it can't lie beneath an overlay, its entries are brought into view one by one."""
        if root in self.areas:
            return
        self.areas[root] = self._is_plain(root)
        self._add_folder(root)
        if self.areas[root]:
            return
        can_overlay = self._mounts.get(covering(root, self._mounts)) not in _CANNOT_OVERLAY
        for path in Disk().children(root):
            if path in self._unasked or is_staging(path) or (path in self._mounts and not os.path.isdir(path)):
                self.hidden.add(path)
            elif path in self.hidden:
                continue
            elif can_overlay and os.path.isdir(path) and not os.path.islink(path):
                if len(self.areas) >= _MAX_AREAS and not any(within(place, path) for place in self._places):
                    self.hidden.add(path)
                elif os.access(path, os.R_OK | os.X_OK):
                    self._add_area(path)
            elif not self.is_blind:
                self._copy_or_bind(path)

    def _copy_or_bind(self, path: str) -> None:
        """Copy something small into the cover, where a step can change it. Anything larger is read-only."""
        with suppress(OSError):
            tree = dict(islice(Disk().tree(path), _COPIED_ENTRIES))
            size = sum(node.size for node in tree.values())
            if len(tree) == _COPIED_ENTRIES or self._copied + size > _COPIED_BYTES:
                self._mount_point(path)
                self.read_only.append(path)
                return
            self._copied += size
            for each, node in tree.items():
                if node.kind == "folder" and not covering(each, self.hidden):
                    self._add_folder(each)
                elif node.kind != "special" and not covering(each, self.hidden):
                    shutil.copy2(each, self.cover + each, follow_symlinks=False)

    def _add_folder(self, folder: str) -> None:
        if folder not in self._stamps:
            os.makedirs(self.cover + folder, exist_ok=True)
            self._stamps[folder] = Node.of(folder)

    def _cover_hidden(self) -> None:
        in_areas = [path for path in self.hidden if covering(path, self.areas)]
        self._reveal_folders({os.path.dirname(path) for path in in_areas})
        holding_python = {covering(path, self.hidden) for path in _python_paths()}
        for path in in_areas:
            if os.path.dirname(path) == TEMPORARY and path not in (X11_SOCKETS, *holding_python):
                os.link(self.cover + "-file", self.cover + path)  # there may be thousands, and a link is quick
            else:
                self._close(self.cover + path, is_folder=path in self._mounts or os.path.isdir(path))

    def _mount_point(self, path: str) -> None:
        os.makedirs(self.cover + (path if os.path.isdir(path) else os.path.dirname(path)), exist_ok=True)
        if not os.path.lexists(self.cover + path):
            self._close(self.cover + path, is_folder=False)

    def _make_way(self, path: str) -> None:
        """Make a mount point for a part of Python, through a placeholder that can then be passed but not listed."""
        if not covering(path, self.areas):
            return
        placeholder = covering(path, self.hidden)
        if placeholder and os.path.isdir(self.cover + placeholder):
            os.chmod(self.cover + placeholder, 0o700)
        self._mount_point(path)
        if placeholder:
            os.chmod(self.cover + placeholder, 0o100)


def _python_paths() -> list[str]:
    """What a Python step needs of Friday's installation, which pipx, uv and pyenv keep in hidden folders."""
    linked = (
        os.path.normpath(os.path.join(os.path.dirname(sys.executable), os.readlink(sys.executable)))
        if os.path.islink(sys.executable)
        else sys.executable
    )
    prefixes = {sys.prefix, sys.base_prefix, os.path.dirname(os.path.dirname(linked)) or sys.prefix}
    parts = [f"{prefix}/{name}" for prefix in prefixes for name in ("bin", "lib", "lib64", "pyvenv.cfg")]
    parts += [str(PACKAGE), *(path for path in sys.path if os.path.basename(path) == "site-packages")]
    paths = {each for part in parts for each in (part, os.path.realpath(part))}
    return sorted(path for path in paths if not covering(os.path.dirname(path), paths))
