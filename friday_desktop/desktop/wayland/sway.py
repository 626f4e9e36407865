"""Windows under sway, through its IPC."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from friday_desktop.desktop.programs import text_of, to_install
from friday_desktop.desktop.protocols import BANNER_TITLE, Box, Window, WindowState
from friday_desktop.desktop.session import is_sway
from friday_desktop.errors import FridayError

Node = dict[str, Any]


def swaymsg(*words: str) -> Any:
    return json.loads(text_of("swaymsg", "--raw", *words))


class SwayWindows:
    _has_placed_banner = False

    def fits(self) -> bool:
        return is_sway()

    def missing(self) -> str:
        return to_install({"swaymsg": "sway"})

    def all(self) -> list[Window]:
        if not self._has_placed_banner:
            self._has_placed_banner = True
            _place_banner()
        return [
            Window(str(view["id"]), view["name"] or "", _app(view), view["pid"], _content(view), view["focused"])
            for view in _stack()
        ]

    def covering(self, window: Window) -> list[Box]:
        """Sway doesn't list panels and notifications, so those aren't among them."""
        showing = [view for view in _stack() if view["visible"]]
        ids = [str(view["id"]) for view in showing]
        if window.id not in ids:
            return [window.box]
        above = [_with_title(view) for view in showing[ids.index(window.id) + 1 :] if view["pid"] != window.pid]
        return [box for box in above if box.shared_with(window.box)]

    def screens(self) -> list[Box]:
        return sorted(_box(each["rect"]) for each in swaymsg("-t", "get_workspaces") if each["visible"])

    def focus(self, window: Window) -> None:
        _tell(window, "focus")

    def place(self, window: Window, where: Box | WindowState) -> None:
        if isinstance(where, Box):
            size, corner = f"{where.width} px {where.height} px", f"{where.left} px {where.top} px"
            _tell(window, f"fullscreen disable, floating enable, resize set {size}, move absolute position {corner}")
        elif where == "minimized":
            _tell(window, "move scratchpad")
        else:
            _tell(window, f"fullscreen {'enable' if where == 'maximized' else 'disable'}")

    def close(self, window: Window) -> None:
        _tell(window, "kill")  # sway's word for asking it to close


def _place_banner() -> None:
    """On Wayland a window can't place itself or decline the focus. The rules last until sway reloads its config."""
    banner, to_the_top = f'[title="^{BANNER_TITLE}$"]', "move position 35 ppt 0 ppt"
    swaymsg("--", f"no_focus {banner}")
    swaymsg("--", f"for_window {banner} {to_the_top}")
    with suppress(FridayError):  # it isn't up yet
        swaymsg("--", f"{banner} {to_the_top}")


def _tell(window: Window, command: str) -> None:
    swaymsg("--", f"[con_id={int(window.id)}] {command}")


def _stack() -> list[Node]:
    views = [view for view in _views(swaymsg("-t", "get_tree")) if view["name"] != BANNER_TITLE]
    return sorted(views, key=lambda view: (view["visible"], bool(view["fullscreen_mode"])))


def _views(node: Node) -> Iterator[Node]:
    if "pid" in node:
        yield node
    for child in (*node["nodes"], *node["floating_nodes"]):
        yield from _views(child)


def _app(view: Node) -> str:
    return str(view.get("app_id") or view.get("window_properties", {}).get("class", ""))


def _box(rect: Node) -> Box:
    return Box(rect["x"], rect["y"], rect["width"], rect["height"])


def _with_title(view: Node) -> Box:
    box, title = _box(view["rect"]), view["deco_rect"]["height"]
    return box._replace(top=box.top - title, height=box.height + title)


def _content(view: Node) -> Box:
    outer, inner = _box(view["rect"]), _box(view["window_rect"])
    return inner._replace(left=outer.left + inner.left, top=outer.top + inner.top)
