"""The permissions that macOS wants before a program may watch or work the desktop."""

import ctypes

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"


def how_to_allow(permission: str) -> str:
    return (
        f"In System Settings > Privacy & Security, under {permission}, allow the app that starts Friday (Friday,"
        " Python or your terminal). Then restart it."
    )


def lacks_accessibility() -> str:
    """Without it, clicks and keys are dropped in silence."""
    return "" if _is_granted("AXIsProcessTrusted") else how_to_allow("Accessibility")


def lacks_screen_recording() -> str:
    """Without it, windows have no titles and a screenshot shows only the wallpaper."""
    return "" if _is_granted("CGPreflightScreenCaptureAccess") else how_to_allow("Screen Recording")


def _is_granted(question: str) -> bool:
    function = getattr(ctypes.CDLL(_SERVICES), question)
    function.restype = ctypes.c_bool
    return bool(function())
