"""Pictures of the screen on Wayland: by grim where the compositor allows it, and otherwise by the portal."""

import asyncio
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from friday_desktop.desktop.portal import Portal
from friday_desktop.desktop.programs import output_of, to_install
from friday_desktop.desktop.protocols import Box
from friday_desktop.desktop.session import is_sway, is_wayland, is_wlroots
from friday_desktop.errors import FridayError
from friday_desktop.language import marked

if TYPE_CHECKING:
    from PIL.Image import Image

_CONSENT_SECONDS = 120
_UNPLACED = "This Wayland desktop doesn't say where a window is, so it can't be pictured. Use its elements."


class GrimScreen:
    def fits(self) -> bool:
        return is_wlroots()

    def missing(self) -> str:
        return to_install({"grim": "grim"})

    def grab(self, box: Box | None = None) -> "Image":
        if box and not is_sway():
            raise FridayError(_UNPLACED)
        area = ("-g", f"{box.left},{box.top} {box.width}x{box.height}") if box else ()
        return _picture(output_of("grim", "-t", "ppm", *area, "-"))


class PortalScreen:
    def fits(self) -> bool:
        return is_wayland()

    def missing(self) -> str:
        if asyncio.run(Portal.offers("Screenshot")):
            return ""
        return marked("Install your desktop's portal, such as xdg-desktop-portal-gnome or -kde, and log in again.")

    def grab(self, box: Box | None = None) -> "Image":
        if box:
            raise FridayError(_UNPLACED)
        file = Path(unquote(urlsplit(asyncio.run(_screenshot())).path))
        try:
            return _picture(file.read_bytes())
        finally:
            file.unlink(missing_ok=True)  # the portal leaves it among the user's pictures


async def _screenshot() -> str:
    try:
        with await Portal.open() as portal:
            results = await asyncio.wait_for(portal.request("Screenshot.Screenshot", "s", ""), _CONSENT_SECONDS)
    except (FridayError, TimeoutError) as error:
        advice = "Allow Friday to take screenshots when the desktop asks, or in its privacy settings."
        raise FridayError(f"The desktop gave no screenshot. {str(error) or 'Nobody answered.'} {advice}") from error
    return str(results["uri"])


def _picture(content: bytes) -> "Image":
    from PIL import Image

    return Image.open(BytesIO(content)).convert("RGB")
