"""Files, folders and links as plain values, read without ever following a link."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

Kind = Literal["file", "folder", "link", "special"]
_KINDS: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}

_LONG_PATH = 700
_FILE_MODE_BITS = 0o666 if sys.platform == "win32" else 0o7777  # Windows makes up the execute bits from the suffix


class Node(NamedTuple):
    kind: Kind
    mode: int
    size: int  # 0 unless it is a file
    mtime_ns: int
    target: str = ""  # of a link

    @classmethod
    def of(cls, path: str, status: os.stat_result | None = None) -> "Node":
        status = status or os.lstat(path)
        kind = _KINDS.get(stat.S_IFMT(status.st_mode), "special")
        size, target = status.st_size if kind == "file" else 0, os.readlink(path) if kind == "link" else ""
        mode = status.st_mode & _FILE_MODE_BITS if kind == "file" else stat.S_IMODE(status.st_mode)
        return cls(kind, mode, size, status.st_mtime_ns, target)

    @property
    def is_closed(self) -> bool:
        """Whether its mode keeps even its owner from working with it."""
        needed = {"folder": 0o700, "file": 0o400}.get(self.kind, 0)
        return self.mode & needed != needed


def is_folder(node: Node | None) -> bool:
    return node is not None and node.kind == "folder"


class Disk:
    """The real files at about one moment. Nothing lies beneath a link, as nothing lies beneath a file."""

    def __init__(self) -> None:
        self._nodes: dict[str, Node | None] = {}
        self.changed_ns: dict[str, int] = {}

    def node(self, path: str) -> Node | None:
        if path not in self._nodes:
            self._nodes[path] = None
            parent = os.path.dirname(path)
            if parent == path or is_folder(self.node(parent)):
                with suppress(FileNotFoundError):
                    status = os.lstat(path)
                    self._nodes[path], self.changed_ns[path] = Node.of(path, status), status.st_ctime_ns
        return self._nodes[path]

    def children(self, path: str) -> list[str]:
        return [os.path.join(path, name) for name in os.listdir(path)] if is_folder(self.node(path)) else []

    def tree(self, path: str) -> Iterator[tuple[str, Node]]:
        """A path and everything beneath it, parents first."""
        pending = [path]
        while pending:
            if node := self.node(path := pending.pop()):
                yield path, node
                pending += self.children(path)


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first."""
    while path != (path := os.path.dirname(path)):
        yield path


@contextmanager
def opened(modes: Mapping[str, int]) -> Iterator[None]:
    """Let the owner into closed files and folders for a while, then give them these modes again."""
    done = []
    try:
        for path in sorted(modes):
            os.chmod(path, modes[path] | 0o700)
            done.append(path)
        yield
    finally:
        for path in reversed(done):
            os.chmod(path, modes[path])


def remove_tree(root: str) -> None:
    """Delete a folder of Friday's own, whatever its modes. It follows no link and stays out of mounts."""
    if not os.path.lexists(root):
        return
    mounts = mount_types()

    folders = [root]
    for folder in folders:
        with os.scandir(folder) as entries:
            for entry in list(entries):
                if not entry.is_dir(follow_symlinks=False):
                    if sys.platform == "win32" and entry.is_file(follow_symlinks=False):
                        os.chmod(entry.path, 0o600)  # it won't unlink a read-only file
                    os.unlink(entry.path)
                elif entry.path not in mounts and not os.path.ismount(entry.path):
                    if entry.stat(follow_symlinks=False).st_mode & 0o700 != 0o700:
                        os.chmod(entry.path, 0o700)
                    folders.append(entry.path)
                    if len(entry.path) > len(root) + _LONG_PATH:  # lift it, before paths grow too long to use
                        folders[-1] = shutil.move(entry.path, os.path.join(root, os.urandom(8).hex()))
    for folder in reversed(folders):
        os.rmdir(folder)


def mount_types() -> dict[str, str]:
    """The type of file system at each mount point, where the system lists them."""
    if not os.path.exists("/proc/self/mounts"):
        return {}
    with open("/proc/self/mounts", "rb") as table:
        rows = [line.split() for line in table]
    return {os.fsdecode(row[1].decode("unicode_escape").encode("latin-1")): row[2].decode() for row in rows}


def duplicate(source: str, target: str, node: Node) -> None:
    """Copy a file or a link, and give the copy the node's mode and time."""
    if node.kind == "link":
        os.symlink(node.target, target)
    elif node.kind == "special":
        os.mkfifo(target)
    else:
        shutil.copy2(source, target)
    stamp(target, node)


def stamp(path: str, node: Node) -> None:
    """Set a node's mode and time. A path that already has them is left alone."""
    now = Node.of(path)
    if now.kind != node.kind:
        return
    if now.mode != node.mode and node.kind != "link":
        os.chmod(path, node.mode)
    if now.mtime_ns != node.mtime_ns and (node.kind != "link" or os.utime in os.supports_follow_symlinks):
        os.utime(path, ns=(node.mtime_ns, node.mtime_ns), follow_symlinks=node.kind != "link")
