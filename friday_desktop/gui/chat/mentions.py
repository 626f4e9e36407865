"""Paths that are typed after an @."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

_AT = r"(?<![A-Za-z0-9_.@])@"  # not the one in an email address
_LOOKED_AT = 20_000  # entries


def being_typed(before_cursor: str) -> str | None:
    """What follows the last @ of the line, which may hold spaces."""
    found = re.search(_AT + r"(?!\s)([^@\n\0]{0,300})\Z", before_cursor[-400:])
    return found[1] if found else None


def resolve(text: str) -> tuple[str, list[str]]:
    """The text with no @ before the paths that exist, and those paths."""
    paths = []

    def take(found: re.Match[str]) -> str:
        if not ((name := found[1].rstrip(".,;:!?)")) and os.path.exists(path := _absolute(name))):
            return found[0]
        paths.append(os.path.normpath(path))
        return found[1]

    return re.sub(_AT + r"(\S+)", take, text), paths


def completions(typed: str, limit: int) -> list[tuple[str, bool]]:
    """Paths, and whether each is a folder. A bare name is also looked for in the home's own folders."""
    folder, start = os.path.split(typed + os.sep * (typed == "~"))
    here, start = list(islice(_entries(_absolute(folder)), _LOOKED_AT)), start.casefold()
    inner = [entry.path for entry in here if start and not folder and entry.name[0] != "." and _is_folder(entry)]
    deeper = islice(chain.from_iterable(map(_entries, inner)), _LOOKED_AT)
    found = sorted(
        (not name.startswith(start), depth, name, entry.path)
        for depth, entries in enumerate((here, deeper))
        for entry in entries
        if start in (name := entry.name.casefold()) and (name[0] != "." or start.startswith("."))
    )
    return [(os.path.normpath(path), os.path.isdir(path)) for *_, path in found[:limit]]


def _absolute(path: str) -> str:
    return os.path.join(os.path.expanduser("~"), os.path.expanduser(path))


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries


def _is_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False)
