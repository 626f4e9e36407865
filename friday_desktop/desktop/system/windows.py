"""Windows, through the user's registry and SystemParametersInfo."""

import ctypes
import sys
import winreg
from ctypes import wintypes

from friday_desktop.desktop.system.knobs import Knob, Panel, between
from friday_desktop.desktop.win32 import user32

assert sys.platform == "win32"

_PERSONALIZE = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
_HWND_BROADCAST, _WM_SETTINGCHANGE, _SMTO_ABORTIFHUNG = 0xFFFF, 0x1A, 2
_SPI_GETCLIENTAREAANIMATION, _SPI_SETCLIENTAREAANIMATION, _SPIF_SAVE_AND_TELL = 0x1042, 0x1043, 3


def panel() -> Panel:
    return Panel(
        {
            "dark_mode": [_light_theme("AppsUseLightTheme"), _light_theme("SystemUsesLightTheme")],
            "reduced_motion": [Knob(_animation, _set_animation, between("0", "1"))],
        },
        {"do_not_disturb": "Press Win+N and choose the bell, or open Settings > System > Notifications."},
    )


def _light_theme(name: str) -> Knob:
    def read() -> str:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _PERSONALIZE) as key:
                return str(winreg.QueryValueEx(key, name)[0])
        except FileNotFoundError:
            return "1"

    def write(value: str) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _PERSONALIZE) as key:
            winreg.SetValueEx(key, name, 0, winreg.REG_DWORD, int(value))
        everyone = wintypes.HWND(_HWND_BROADCAST)
        user32.SendMessageTimeoutW(everyone, _WM_SETTINGCHANGE, 0, "ImmersiveColorSet", _SMTO_ABORTIFHUNG, 200, None)

    return Knob(read, write, between("0", "1"))


def _animation() -> str:
    is_on = wintypes.BOOL()
    user32.SystemParametersInfoW(_SPI_GETCLIENTAREAANIMATION, 0, ctypes.byref(is_on), 0)
    return str(is_on.value)


def _set_animation(value: str) -> None:
    user32.SystemParametersInfoW(_SPI_SETCLIENTAREAANIMATION, 0, ctypes.c_void_p(int(value)), _SPIF_SAVE_AND_TELL)
