"""Taking something from beneath the window, when the user asks for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from PySide6.QtGui import QClipboard, QGuiApplication, QImage

from friday_desktop.errors import FridayError
from friday_desktop.gui.chat.panel import Panel
from friday_desktop.language import tr

_FADING_SECONDS = 0.3  # for the desktop to take the window away and redraw what was beneath it


async def screenshot(panel: Panel) -> QImage:
    """The screen that the window is on, without the window."""
    from friday_desktop.desktop import errands, session

    screen = panel.screen()
    async with _out_of_the_way(panel):
        if session.is_wayland():
            return await asyncio.to_thread(lambda: QImage.fromData(errands.wayland_screenshot()))
        return screen.grabWindow(0).toImage()


async def selected_text(panel: Panel) -> str:
    clipboard = QGuiApplication.clipboard()
    if clipboard.supportsSelection():
        text = "" if clipboard.ownsSelection() else clipboard.text(QClipboard.Mode.Selection)
    else:
        from friday_desktop.desktop import errands

        async with _out_of_the_way(panel):
            text = await asyncio.to_thread(errands.copied_selection)
    if not text.strip():
        raise FridayError(tr("No text is selected in another app. Select some, and try again."))
    return text


@asynccontextmanager
async def _out_of_the_way(panel: Panel) -> AsyncIterator[None]:
    panel.hide()
    try:
        await asyncio.sleep(_FADING_SECONDS)
        yield
    finally:
        panel.present()
