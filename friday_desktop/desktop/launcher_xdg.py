"""Installed apps on Linux, from their desktop entries."""

import configparser
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import site_data_dir, user_data_dir

from friday_desktop.desktop.protocols import App

_TARGET = re.compile("%[fFuU]")
_EVERYDAY = {"documents", "photos", "music", "videos", "files", "logs", "notes", "desktop", "python3"}
# Without these, Qt and Chromium offer a tree only while a screen reader runs.
_WITH_A_TREE = {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "ACCESSIBILITY_ENABLED": "1"}


class XdgLauncher:
    def fits(self) -> bool:
        return sys.platform not in ("win32", "darwin")

    def missing(self) -> str:
        return ""

    def apps(self) -> list[App]:
        return [app for file in _entries().values() if (app := _app(file))]

    def default_for(self, target: str) -> App | None:
        if not shutil.which("xdg-mime"):
            return None
        scheme = urlsplit(target).scheme
        kind = f"x-scheme-handler/{scheme}" if scheme else _query("filetype", target)
        file = _entries().get(_query("default", kind))
        return _app(file) if file else None

    def launch(self, app: App, target: str = "") -> None:
        words = [word for word in app.command if not _TARGET.fullmatch(word) or target]
        if target and not any(map(_TARGET.search, words)):
            words.append("%U")
        command = [re.sub("%.", lambda code: _field(code[0], target), word) for word in words]
        # Friday's key for the model is no business of the app's.
        variables = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            [word for word in command if word],
            env=variables | _WITH_A_TREE,
            cwd=Path.home(),
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            start_new_session=True,
        )


def names_an_app(text: str) -> bool:
    """Whether a word of the text is an installed app. It goes by the entries' ids alone, to be quick."""
    ids = {file.stem.rpartition(".")[2].casefold() for file in _entries().values()}
    return not (ids - _EVERYDAY).isdisjoint(re.findall(r"[a-z0-9-]+", text.casefold()))


def _field(code: str, target: str) -> str:
    return target if _TARGET.fullmatch(code) else "%" if code == "%%" else ""


def _query(question: str, subject: str) -> str:
    command = ["xdg-mime", "query", question, subject]
    return subprocess.run(command, capture_output=True, text=True, timeout=10, check=False).stdout.strip()


def _entries() -> dict[str, Path]:
    """By id. The user's own take the place of the system's."""
    folders = [user_data_dir(), *site_data_dir(multipath=True).split(os.pathsep)]
    return {file.name: file for folder in folders[::-1] for file in sorted(Path(folder).glob("applications/*.desktop"))}


def _app(file: Path) -> App | None:
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    try:
        parser.read(file, "utf-8")
        entry = parser["Desktop Entry"]
        command, name = shlex.split(entry["Exec"]), entry["Name"]
    except (configparser.Error, KeyError, ValueError):
        return None
    is_hidden = "true" in (entry.get("Hidden"), entry.get("NoDisplay"), entry.get("Terminal"))
    if is_hidden or not command or not shutil.which(command[0]):
        return None
    kinds = [entry.get("GenericName", ""), *entry.get("Categories", "").split(";")]
    return App(name, command, list(filter(None, _aliases(file, entry, command))), list(filter(None, kinds)))


def _aliases(file: Path, entry: configparser.SectionProxy, command: list[str]) -> Iterator[str]:
    yield from (file.stem, file.stem.rpartition(".")[2], entry.get("StartupWMClass", ""))
    yield from (value for key, value in entry.items() if key.startswith("name["))
    if all(word.startswith("%") for word in command[1:]):  # with options, it may be one face of several
        yield os.path.basename(command[0])
