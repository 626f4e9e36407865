"""Pictures of the screen on X11, Windows and macOS."""

import sys
from typing import TYPE_CHECKING

from friday_desktop.desktop.protocols import Box
from friday_desktop.desktop.x11.connection import is_x11

if TYPE_CHECKING:
    from PIL.Image import Image


class MssScreen:
    def fits(self) -> bool:
        return sys.platform in ("win32", "darwin") or is_x11()

    def missing(self) -> str:
        return ""

    def grab(self, box: Box) -> "Image":
        """What lies off the screen is black."""
        from mss import MSS
        from PIL import Image

        with MSS() as camera:
            whole = Box(*(camera.monitors[0][side] for side in Box._fields))
            if not (part := box.shared_with(whole)):
                return Image.new("RGB", (box.width, box.height))
            shot = camera.grab(part._asdict())
        scale = shot.width / part.width
        picture = Image.new("RGB", (round(box.width * scale), round(box.height * scale)))
        corner = round((part.left - box.left) * scale), round((part.top - box.top) * scale)
        picture.paste(Image.frombytes("RGB", shot.size, shot.bgra, "raw", "BGRX"), corner)
        return picture
