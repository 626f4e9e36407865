"""Stands where GNOME or Plasma would, behind the real xdg-desktop-portal, which checks every call on its way here."""

import asyncio

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus
from PIL import Image

NAME, PATH, PREFIX = (
    "org.freedesktop.impl.portal.desktop.test",
    "/org/freedesktop/portal/desktop",
    "org.freedesktop.impl.portal.",
)
INTERFACES = ";".join(PREFIX + name for name in ("GlobalShortcuts", "Screenshot", "Access"))
PORTAL_FILE = f"[portal]\nDBusName={NAME}\nInterfaces={INTERFACES}\nUseIn=GNOME\n"


class Backend:
    def __init__(self, picture):
        self.picture, self.bound, self.dialogs = picture, {}, 0
        self.answer = asyncio.Future()  # the user's, to a dialog: 0 allows and 1 cancels

    async def start(self):
        self.bus = await MessageBus().connect()
        self.bus.add_message_handler(self._handle)
        await self.bus.request_name(NAME)

    def press(self, trigger):
        if trigger in self.bound:
            body = [*self.bound[trigger], 0, {}]
            self.bus.send(Message.new_signal(PATH, f"{PREFIX}GlobalShortcuts", "Activated", "osta{sv}", body))

    def _handle(self, call):
        def respond(code, **results):
            self.bus.send(Message.new_method_return(call, "ua{sv}", [code, results]))

        if call.message_type is not MessageType.METHOD_CALL:
            return None
        match call.member:
            case "GetAll":
                return Message.new_method_return(call, "a{sv}", [{"version": Variant("u", 1)}])
            case "Close":
                self.bound = {trigger: each for trigger, each in self.bound.items() if each[0] != call.path}
                return Message.new_method_return(call)
            case "CreateSession" | "AccessDialog":
                respond(0)
            case "BindShortcuts":
                self.dialogs += 1
                _, session, shortcuts, *_ = call.body
                self.bound |= {each["preferred_trigger"].value: (session, name) for name, each in shortcuts}
                self.answer.add_done_callback(
                    lambda code: respond(code.result(), shortcuts=Variant("a(sa{sv})", shortcuts))
                )
            case "Screenshot":
                Image.new("RGB", (40, 30), "red").save(self.picture)
                self.answer.add_done_callback(
                    lambda code: respond(code.result(), uri=Variant("s", self.picture.as_uri()))
                )
            case _:
                return None
        return True
