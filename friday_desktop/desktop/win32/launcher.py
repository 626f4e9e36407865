"""Installed apps on Windows: the Start menu's shortcuts, and the accessories that have none."""

import os
import subprocess
import sys
from ctypes import byref, create_unicode_buffer, wintypes
from pathlib import Path
from urllib.parse import urlsplit

from friday_desktop.desktop.protocols import App
from friday_desktop.desktop.win32 import shlwapi

_PROGRAMS = r"Microsoft\Windows\Start Menu\Programs"
_ACCESSORIES = {"Notepad": "notepad", "Calculator": "calc", "Paint": "mspaint", "File Explorer": "explorer"}
_SCRIPTS = {".vbs", ".vbe", ".js", ".jse", ".wsf", ".wsh", ".hta", ".msi", ".reg", ".py", ".pyw", ".pyz", ".jar"}
_ASSOCSTR_EXECUTABLE, _ASSOCSTR_FRIENDLYAPPNAME, _ASSOCF_IGNOREUNKNOWN, _ASSOCF_IS_PROTOCOL = 2, 4, 0x400, 0x1000


class Win32Launcher:
    def fits(self) -> bool:
        return sys.platform == "win32"

    def missing(self) -> str:
        return ""

    def apps(self) -> list[App]:
        folders = [Path(os.environ[name], _PROGRAMS) for name in ("ProgramData", "APPDATA") if name in os.environ]
        links = [link for folder in folders for link in folder.rglob("*.lnk") if "uninstall" not in link.stem.lower()]
        apps = {link.stem: App(link.stem, [str(link)]) for link in links}
        apps |= {name: App(name, [f"{program}.exe"], [program]) for name, program in _ACCESSORIES.items()}
        return list(apps.values())

    def default_for(self, target: str) -> App | None:
        if os.path.isdir(target):
            return App("File Explorer", ["explorer.exe"], ["explorer"])
        scheme = "" if os.path.isabs(target) else urlsplit(target).scheme
        kind, flags = scheme or Path(target).suffix, _ASSOCF_IGNOREUNKNOWN | _ASSOCF_IS_PROTOCOL * bool(scheme)
        program = _associated(kind, flags, _ASSOCSTR_EXECUTABLE)
        if not os.path.isabs(program) or (not scheme and _would_run(kind)):
            return None
        stem = Path(program).stem
        return App(_associated(kind, flags, _ASSOCSTR_FRIENDLYAPPNAME) or stem, [program], [stem])

    def launch(self, app: App, target: str = "") -> None:
        if sys.platform == "win32":
            arguments = subprocess.list2cmdline([target] if target else [])
            os.startfile(app.command[0], arguments=arguments, cwd=Path.home())


def _would_run(suffix: str) -> bool:
    """To open a script is to run it, with no card that shows its code."""
    return suffix.lower() in _SCRIPTS or bool(shlwapi.AssocIsDangerous(suffix))


def _associated(kind: str, flags: int, question: int) -> str:
    answer = create_unicode_buffer(1024)
    shlwapi.AssocQueryStringW(flags, question, kind, None, answer, byref(wintypes.DWORD(len(answer))))
    return answer.value
