"""What Friday needs from a Linux system, and installing it with apt.

Each Debian package is listed with a file that it provides. Looking for the file works on any distribution, and
also when Debian renames the package.
"""

import ctypes
import glob
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

TO_FETCH_UV = {f"python3.{sys.version_info.minor}-venv": "ensurepip.py"}
TO_RUN = {
    "bubblewrap": "bwrap",
    "libgomp1": "libgomp.so.1",  # xllamacpp links to it.
    # Qt's libraries and its X11 and Wayland plug-ins link to these.
    "libdbus-1-3": "libdbus-1.so.3",
    "libegl1": "libEGL.so.1",
    "libfontconfig1": "libfontconfig.so.1",
    "libgl1": "libGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libgssapi-krb5-2": "libgssapi_krb5.so.2",
    "libwayland-client0": "libwayland-client.so.0",
    "libwayland-cursor0": "libwayland-cursor.so.0",
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxcb-sync1": "libxcb-sync.so.1",
    "libxcb-xfixes0": "libxcb-xfixes.so.0",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
}
TO_BUILD = {"binutils": "strip", "dpkg": "dpkg-deb"}
TO_CHECK = {
    # The desktop that the tests drive.
    "dbus-x11": "dbus-launch",
    "gnome-keyring": "gnome-keyring-daemon",
    "xvfb": "Xvfb",
    "x11-utils": "xprop",
    "x11-xkb-utils": "setxkbmap",
    "x11-xserver-utils": "xrandr",
    "xclip": "xclip",
    "xdotool": "xdotool",
    "openbox": "openbox",
    "tint2": "tint2",
    "procps": "ps",
    "at-spi2-core": "/usr/libexec/at-spi-bus-launcher",
    "xkb-data": "/usr/share/X11/xkb/symbols/ru",
    "fonts-wqy-microhei": "/usr/share/fonts/*/wqy*/wqy-microhei.ttc",
    # The apps that the tests drive, and the desktop's settings.
    "galculator": "galculator",
    "mousepad": "mousepad",
    "xterm": "xterm",
    "libglib2.0-bin": "gsettings",
    "gsettings-desktop-schemas": "/usr/share/glib-2.0/schemas/org.gnome.desktop.interface.gschema.xml",
    "dconf-service": "/usr/libexec/dconf-service",
    "dconf-gsettings-backend": "/usr/lib/*/gio/modules/libdconfsettings.so",
    "desktop-file-utils": "desktop-file-validate",
    # A Wayland desktop.
    "sway": "sway",
    "grim": "grim",
    "wl-clipboard": "wl-copy",
    "wtype": "wtype",
    "xdg-desktop-portal": "/usr/libexec/xdg-desktop-portal",
    "xdg-desktop-portal-dev": "/usr/share/dbus-1/interfaces/org.freedesktop.portal.GlobalShortcuts.xml",
    # The test of a plain `pip install`, which compiles pynput's evdev.
    "gcc": "gcc",
    f"python3.{sys.version_info.minor}-dev": "Python.h",
    "libc6-dev": "stdio.h",
}
# One command, so that sudo asks once. dpkg first finishes an install that was interrupted, and one dead source
# in `update` doesn't stop the rest.
APT = """export DEBIAN_FRONTEND=noninteractive
dpkg --configure -a; apt-get -qq update
apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends --no-remove "$@" >/dev/null"""


def is_present(file: str) -> bool:
    if file.startswith("/"):
        return bool(glob.glob(file))
    if file.endswith(".py"):
        return importlib.util.find_spec(file.removesuffix(".py")) is not None
    if file.endswith(".h"):
        return any(Path(folder, file).exists() for folder in (sysconfig.get_path("include"), "/usr/include"))
    if ".so." not in file:
        return shutil.which(file) is not None
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def install(needs: dict[str, str]) -> bool:
    """Installs what is missing, or says what that is. False if it is worth trying again at the next start."""
    missing = [package for package, file in needs.items() if sys.platform == "linux" and not is_present(file)]
    if not missing:
        return True
    if os.environ.get("FRIDAY_NO_APT") or not shutil.which("apt-get"):
        print(f"Going on without {', '.join(needs[package] for package in missing)}.")
        print(f"Install them with your package manager. Debian calls them: {' '.join(missing)}", flush=True)
        return True
    print(f"Installing system packages with apt: {' '.join(missing)}", flush=True)
    command = [*([] if os.geteuid() == 0 else ["sudo"]), "sh", "-c", APT, "sh", *missing]
    if shutil.which(command[0]) and subprocess.run(command).returncode == 0:
        return True
    print("Going on without them; the window, rehearsal or the tests may not work until root has run:")
    print(f"  apt-get install {' '.join(missing)}")
    print("To stop Friday asking, start it once with FRIDAY_NO_APT=1.", flush=True)
    return False


if __name__ == "__main__":
    print(*TO_RUN)
