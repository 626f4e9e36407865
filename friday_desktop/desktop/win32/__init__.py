"""Windows' own libraries. They are loaded apart from `ctypes.windll`, whose signatures other packages rewrite.

Handles pass as plain numbers, since only 32 bits of one count even on 64-bit Windows.
"""

import ctypes
import sys
from typing import Any

user32: Any = None
kernel32: Any = None
dwmapi: Any = None
shlwapi: Any = None

if sys.platform == "win32":
    user32, kernel32, dwmapi, shlwapi = map(ctypes.WinDLL, ("user32", "kernel32", "dwmapi", "shlwapi"))
