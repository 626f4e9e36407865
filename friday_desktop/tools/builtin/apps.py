"""What the planner is told of the tools that operate apps. `agent/driving` carries them out, so that no code can."""

from typing import Any, Literal

_ONLY_AS_A_STEP = "An app can be operated only by a step of its own, which asks the user."


def use_app(app: str, goal: str, target: str = "") -> str:
    """Operate an app by mouse and keyboard until the goal is met, and return what it then shows. It is started if
    need be, and first opens target, a file or URL."""
    raise PermissionError(_ONLY_AS_A_STEP)


def open_app(app: str = "", target: str = "") -> str:
    """Start or focus an app, or open a file or URL in it or in the default app."""
    raise PermissionError(_ONLY_AS_A_STEP)


def list_windows() -> list[dict[str, Any]]:
    """The open windows' apps and titles."""
    raise PermissionError(_ONLY_AS_A_STEP)


def arrange_window(
    app: str,
    position: Literal["left", "right", "top", "bottom", "maximized", "minimized", "normal", "front", "closed"],
    screen: int = 0,
) -> str:
    """Place an app's window. Screens count from 1."""
    raise PermissionError(_ONLY_AS_A_STEP)


def clipboard(copy: str = "") -> str:
    """The clipboard's text, after putting copy there if given."""
    raise PermissionError(_ONLY_AS_A_STEP)


def replay_flow(app: str, actions: list[dict[str, Any]], target: str = "") -> str:
    """Repeat the actions of an earlier use_app exactly."""
    raise PermissionError(_ONLY_AS_A_STEP)
