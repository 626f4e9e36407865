"""The hotkey on Wayland, where only the compositor sees the keys: by the portal, or else a binding of the user's."""

import asyncio
import logging
import os
import shlex
import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING

from friday_desktop.desktop.keys import Combination
from friday_desktop.desktop.launcher import command
from friday_desktop.desktop.portal import BusError, Portal, new_token
from friday_desktop.desktop.session import desktop_names, is_wayland
from friday_desktop.errors import UsageError
from friday_desktop.language import tr

if TYPE_CHECKING:
    from dbus_fast import Message

_SESSION_SECONDS = 5
_DIALOG_SECONDS = 1  # after this the user is being asked, and Friday goes on starting


class WaylandHandler:
    def __init__(self) -> None:
        self._refused: dict[Combination, str] = {}  # so that the desktop's dialog doesn't come back

    def fits(self) -> bool:
        return is_wayland()

    def has_refused(self, keys: Combination) -> bool:
        return keys in self._refused

    async def missing(self, keys: Combination) -> str:
        if await Portal.offers("GlobalShortcuts"):
            return ""
        return tr("This Wayland desktop lets no app set a hotkey. {keys}", keys=_by_hand(keys))

    async def grab(self, keys: Combination, pressed: Callable[[], None]) -> Callable[[], None]:
        if problem := self._refused.get(keys) or await self.missing(keys):
            raise UsageError(problem)
        portal = await Portal.open()
        try:
            session = await asyncio.wait_for(_open_session(portal, pressed), _SESSION_SECONDS)
        except (BusError, TimeoutError) as error:
            portal.close()
            advice = tr("It may need Friday's launcher: run `friday launcher on`. Or set it yourself.")
            raise UsageError(
                tr(
                    "The desktop gave no hotkey. {error} {advice} {keys}",
                    error=error,
                    advice=advice,
                    keys=_by_hand(keys),
                )
            ) from error
        binding = asyncio.create_task(self._bind(portal, session, keys))
        await asyncio.wait([binding], timeout=_DIALOG_SECONDS)

        def release() -> None:
            binding.cancel()
            portal.close()

        if keys in self._refused:
            release()
            raise UsageError(self._refused[keys])
        return release

    async def _bind(self, portal: Portal, session: str, keys: Combination) -> None:
        from dbus_fast import Variant

        held = ("LOGO" if name == "Super" else name.upper() for name in keys.modifiers)
        trigger = "+".join((*held, keys.keysym))
        details = {"description": Variant("s", tr("Show or hide Friday")), "preferred_trigger": Variant("s", trigger)}
        # A desktop keeps the keys that it first gave to an id, so other keys get another.
        shortcuts = [(f"toggle-{'-'.join((*keys.modifiers, keys.key)).lower()}", details)]
        try:
            results = await portal.request("GlobalShortcuts.BindShortcuts", "oa(sa{sv})s", session, shortcuts, "")
            if results.get("shortcuts") == []:
                raise BusError("It bound no keys.")
        except BusError as error:
            self._refused[keys] = tr(
                "The desktop didn't give Friday {keys}. {error} {other_keys}",
                keys=keys,
                error=error,
                other_keys=_by_hand(keys),
            )
            logging.getLogger(__name__).warning(self._refused[keys])


async def _open_session(portal: Portal, pressed: Callable[[], None]) -> str:
    created = await portal.request("GlobalShortcuts.CreateSession", "", session_handle_token=new_token())
    session = str(created["session_handle"])

    def activated(message: "Message") -> None:
        if message.body[0] == session:
            if token := message.body[3].get("activation_token"):
                os.environ["XDG_ACTIVATION_TOKEN"] = token.value  # with which Qt may take the focus
            pressed()

    await portal.listen("GlobalShortcuts.Activated", activated)
    return session


def _by_hand(keys: Combination) -> str:
    installed = shutil.which("friday", path="/usr/local/bin:/usr/bin")  # a compositor's PATH may hold no more
    toggle = "friday toggle" if installed else shlex.join([*command(), "toggle"])
    names = desktop_names()
    if "sway" in names or os.environ.get("SWAYSOCK"):
        chord = "+".join((*keys.modifiers, keys.keysym)).replace("Alt", "Mod1").replace("Super", "Mod4")
        return tr(
            "To run `friday toggle` with {keys}, add this line to ~/.config/sway/config: bindsym {chord} exec {toggle}",
            keys=keys,
            chord=chord,
            toggle=toggle,
        )
    if "gnome" in names:
        place = tr("Settings > Keyboard > View and Customize Shortcuts > Custom Shortcuts")
    else:
        place = tr("System Settings > Shortcuts") if "kde" in names else tr("your desktop's keyboard settings")
    if installed:
        return tr("In {place}, have {keys} run `friday toggle`.", place=place, keys=keys)
    return tr(
        "In {place}, have {keys} run `friday toggle`, which here is: {command}", place=place, keys=keys, command=toggle
    )
