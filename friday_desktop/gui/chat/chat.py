"""The conversations that are open, and which of them the window shows."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from friday_desktop.agent.request import Request
from friday_desktop.app.friday import Friday
from friday_desktop.errors import FridayError
from friday_desktop.gui import jobs
from friday_desktop.gui.chat.conversation import OpenConversation
from friday_desktop.gui.chat.drafts import Draft, Drafts
from friday_desktop.gui.chat.window import ChatWindow
from friday_desktop.language import tr
from friday_desktop.memory.conversations import new_id
from friday_desktop.plan import Plan


class Chat(QObject):
    """A conversation stays open while it is shown, runs a task, or has an outcome that the user hasn't seen."""

    changed = Signal()
    state_changed = Signal(str)  # "idle", "working" or "needs_you"
    missed = Signal(OpenConversation)  # it called while the user was elsewhere
    driving = Signal(OpenConversation, str)
    show_asked = Signal()

    def __init__(self, friday: Friday, window: ChatWindow) -> None:
        super().__init__(window)
        self._friday, self._window, self._composer = friday, window, window.composer
        self._drafts, self._state = Drafts(friday.data_folder, self), "idle"
        self._open: list[OpenConversation] = []
        self.current = self._opened(new_id())
        self._composer.submitted.connect(self._submit)
        self._composer.changed.connect(lambda: self._drafts.put(self._draft_key, self._composer.draft))
        self._show(self.current)

    @property
    def tasks(self) -> list[OpenConversation]:
        """The conversations that are running or unread."""
        return [each for each in self._open if each.running or each.is_unread]

    @property
    def others(self) -> list[OpenConversation]:
        return [each for each in self.tasks if each is not self.current]

    def send(self, request: Request, plan: Plan | None = None) -> None:
        """Start a request in a conversation of its own, and show it."""
        conversation = self._opened(new_id())
        conversation.start(request, plan)
        self.visit(conversation)
        self.show_asked.emit()

    def run(self, plan: Plan, text: str) -> None:
        """The same with no model. `text` names the turn."""
        self.send(Request(text, Path.home()), plan)

    async def resume(self, conversation: str) -> None:
        """Show an earlier conversation, ready for a follow-up."""
        found = next((each for each in self._open if each.id == conversation), None)
        if not found:
            found = self._opened(conversation)
            try:
                await found.load()
            except BaseException:
                self._close(found)
                raise
        self.visit(found)
        self.show_asked.emit()

    def visit(self, conversation: OpenConversation) -> None:
        if conversation is not (earlier := self.current) and conversation in self._open:
            self._show(conversation)
            if earlier not in self.tasks:
                self._close(earlier)

    def start_anew(self) -> None:
        if self.current.timeline.entries:
            self.visit(self._opened(new_id()))

    def visit_next(self) -> None:
        at = self._open.index(self.current)
        if following := [each for each in self._open[at + 1 :] + self._open[:at] if each in self.tasks]:
            self.visit(following[0])

    def turn_to_a_card(self) -> None:
        """Show a conversation that needs the user, unless they were in the middle of something."""
        if not (self.current.card or self._composer.draft):
            self.visit(next((each for each in self.tasks if each.card), self.current))

    def drop(self, conversation: str | None = None) -> None:
        """Let go of a conversation, or of all, before it is deleted."""
        doomed = [each for each in self._open if conversation in (None, each.id)]
        if any(each.running for each in doomed):
            raise FridayError(tr("A task is running in that chat. Stop it or let it finish first."))
        if self.current in doomed:
            self.start_anew()
        for each in doomed:
            if each is not self.current and each in self._open:
                self._close(each)
        self._drafts.forget(conversation)
        self._composer.earlier.clear()
        self._update()

    async def restore(self) -> None:
        """Take up what the last run left."""
        await self._drafts.load()
        if not self._composer.draft and (draft := self._drafts.get(self._draft_key)):
            self._composer.put(draft)
        await asyncio.to_thread(self._composer.attachments.clips.sweep)

    async def refresh(self) -> None:
        self.current.is_unread = False
        self._update()
        await asyncio.wait([jobs.start(self.current, self.current.refresh(), self._composer.complain)])

    async def close(self) -> None:
        for each in self._open:
            each.stop()
        await asyncio.gather(*(each.running for each in self._open if each.running), return_exceptions=True)
        await asyncio.to_thread(self._composer.attachments.clips.close)
        await self._drafts.save()

    @property
    def _draft_key(self) -> str:
        return self.current.id if self.current.timeline.entries else ""

    def _opened(self, key: str) -> OpenConversation:
        self._open.append(conversation := OpenConversation(self._friday, key, self))
        conversation.changed.connect(self._update)
        conversation.called.connect(partial(self._hear, conversation))
        conversation.driving.connect(partial(self.driving.emit, conversation))
        conversation.settings_asked.connect(self._window.settings_asked)
        conversation.edit_asked.connect(self._composer.put)
        conversation.retried.connect(self._take_back)
        conversation.given_back.connect(partial(self._give_back, conversation))
        return conversation

    def _close(self, conversation: OpenConversation) -> None:
        self._open.remove(conversation)
        conversation.close()

    def _show(self, conversation: OpenConversation) -> None:
        self.current, conversation.is_unread = conversation, False
        self._update()
        self._composer.put(self._drafts.get(self._draft_key))
        self._composer.input.document().clearUndoRedoStacks()

    def _update(self) -> None:
        self._window.display(self.current, self.others)
        states = {each.state for each in self._open if each.running}
        state = "needs_you" if "needs_you" in states else "working" if states else "idle"
        self.changed.emit()
        if state != self._state:
            self._state = state
            self.state_changed.emit(state)

    def _hear(self, conversation: OpenConversation) -> None:
        is_shown = conversation is self.current and self._window.isVisible()
        conversation.is_unread = not (is_shown or conversation.running)
        if not self._window.has_keyboard and not (is_shown and not conversation.card):
            self.missed.emit(conversation)

    def _submit(self) -> None:
        draft = self._composer.take()
        self.current.start(Request(draft.text, Path.home(), draft.attachments, plan_first=self._window.plans_first))

    def _take_back(self, draft: Draft) -> None:
        if self._composer.draft == draft:
            self._composer.put(Draft())

    def _give_back(self, conversation: OpenConversation, draft: Draft) -> None:
        """Unless another request is being typed."""
        if conversation is self.current and not self._composer.draft:
            self._composer.put(draft)
            self._composer.input.selectAll()
