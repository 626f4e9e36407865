"""Finds the tasks, routines, chats and tools that fit what is typed in the bar."""

import asyncio
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QDate, QLocale, QObject

from friday_desktop.agent.request import Request
from friday_desktop.app.friday import Friday
from friday_desktop.errors import FridayError
from friday_desktop.gui import jobs
from friday_desktop.gui.chat.chat import Chat
from friday_desktop.gui.chat.conversation import OpenConversation
from friday_desktop.gui.chat.drafts import Draft
from friday_desktop.gui.chat.suggestions import MOST, Suggestion
from friday_desktop.gui.chat.window import ChatWindow
from friday_desktop.gui.widgets.status import state_look
from friday_desktop.language import tr, translated
from friday_desktop.memory.conversations import Conversation
from friday_desktop.memory.routines import Routine
from friday_desktop.storage import Damaged
from friday_desktop.tools.tool import Tool

T = TypeVar("T")
_LONGEST = 80  # characters; a longer text is a request, not a search
_RECALLED = 100


class Suggester(QObject):
    def __init__(self, friday: Friday, chat: Chat, window: ChatWindow) -> None:
        super().__init__(window)
        self._friday, self._chat, self._window, self._composer = friday, chat, window, window.composer
        self._looking: asyncio.Task[object] | None = None
        self._found: list[Suggestion] = []
        self._found_for: str | None = None
        self._composer.changed.connect(self._update)
        chat.changed.connect(self._update)

    async def refresh(self) -> None:
        """A terminal may have added to what there is to suggest and to recall."""
        self._found_for = None
        self._update()
        asked = await asyncio.to_thread(_or_none, partial(self._friday.history.requests, _RECALLED))
        self._composer.earlier = list(dict.fromkeys([*self._composer.earlier, *asked]))

    @property
    def _query(self) -> str | None:
        """None where nothing is to be suggested."""
        text = self._composer.input.typed.strip()
        is_search = len(text) <= _LONGEST and "\n" not in text and not self._chat.current.timeline.entries
        return text if is_search and not self._composer.attachments.files else None

    def _update(self) -> None:
        if (query := self._query) is None:
            self._found, self._found_for = [], None
        elif query != self._found_for and not self._looking and self._window.isVisible():
            self._looking = jobs.start(self, self._look(), self._composer.warn)
        tasks = list(map(self._task, self._chat.others)) if query == "" else []
        titles = {each.title for each in tasks}
        self._composer.suggest([*tasks, *(each for each in self._found if each.title not in titles)])

    async def _look(self) -> None:
        """One search at a time, however fast the typing."""
        try:
            if (query := self._query) is not None:
                self._found, self._found_for = await asyncio.to_thread(self._find, query), query
        finally:
            self._looking = None
        self._update()

    def _find(self, query: str) -> list[Suggestion]:
        friday = self._friday
        routines = _or_none(partial(friday.routines.containing, query, 3 if query else 2))
        tools = _or_none(partial(friday.tools.containing, query, 2)) if len(query) > 1 else []
        chats = _or_none(partial(friday.history.conversations, query, 2 * MOST))
        repeats = {routine.request for routine in routines}
        chats = [each for each in chats if each.is_pinned or len(each.turns) > 1 or each.title not in repeats]
        room = (MOST if query else MOST - 1) - len(routines) - len(tools)
        return [*map(self._routine, routines), *map(self._earlier, chats[:room]), *map(self._tool, tools)]

    def _task(self, task: OpenConversation) -> Suggestion:
        words, icon, tone = state_look(task.state)
        return Suggestion(task.title, "", words, icon, partial(self._chat.visit, task), tone=tone)

    def _routine(self, routine: Routine) -> Suggestion:
        draft = Draft(routine.request, tuple(map(Path, routine.attachments)))

        def run() -> None:
            self._composer.put(Draft())
            plans_first = self._window.plans_first
            self._chat.send(Request(draft.text, Path(routine.folder), draft.attachments, plan_first=plans_first))

        used = tr("Used {n:,} times, no model call", n=routine.uses) if routine.uses > 1 else tr("No model call")
        edit = partial(self._composer.put, draft)
        return Suggestion(routine.name, used, tr("Routine"), "repeat", run, edit, is_instant=True)

    def _earlier(self, chat: Conversation) -> Suggestion:
        key = chat.id

        def resume() -> None:
            self._composer.put(Draft())
            jobs.start(self, self._chat.resume(key), self._composer.complain)

        kind, icon = (tr("Pinned chat"), "push-pin") if chat.is_pinned else (tr("Recent chat"), "chat-text")
        edit = partial(self._composer.input.replace, chat.turns[0].request)
        return Suggestion(chat.title, _day(chat.updated), kind, icon, resume, edit)

    def _tool(self, tool: Tool) -> Suggestion:
        show = partial(self._window.settings_asked.emit, f"Tools/{tool.name}")
        use = partial(self._composer.input.replace, tr("Use {tool} to ", tool=tool.name))
        return Suggestion(tool.name, translated(tool.description), tr("Tool"), "wrench", show, use, is_code=True)


def _or_none(find: Callable[[], list[T]]) -> list[T]:
    """A failure is for its own pane to report, and must not get in the way of typing."""
    try:
        return find()
    except Damaged:  # the file has just been set aside, and nothing else will say so
        raise
    except (FridayError, OSError):
        return []


def _day(moment: float) -> str:
    day = date.fromtimestamp(moment)
    recent = {0: tr("Today"), 1: tr("Yesterday")}.get((date.today() - day).days)
    return recent or QLocale().toString(QDate(day.year, day.month, day.day), tr("d MMM yyyy"))
