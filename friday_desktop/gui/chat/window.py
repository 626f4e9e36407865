"""The bar, which grows into the chat and gives way to a card. It only shows; `Chat` decides."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from friday_desktop.gui.chat.card import CardView
from friday_desktop.gui.chat.cards import QuestionView
from friday_desktop.gui.chat.composer import Composer
from friday_desktop.gui.chat.conversation import OpenConversation
from friday_desktop.gui.chat.input import is_attachable
from friday_desktop.gui.chat.panel import Panel
from friday_desktop.gui.chat.timeline import Timeline
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.labels import Key, Label, Line, Logo, plain_tip, set_look
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, hidden, row, shortcut
from friday_desktop.gui.widgets.status import state_look
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr


class ChatWindow(Panel):
    stop_asked = Signal()
    new_chat_asked = Signal()
    pin_asked = Signal()
    tasks_asked = Signal()
    actions_asked = Signal()
    settings_asked = Signal(str)  # a place, as `SettingsWindow.present` takes it
    quit_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.card: CardView | None = None
        self._timeline: Timeline | None = None
        self._is_chatting: bool | None = None
        self.composer, self._problem = Composer(self), Banner()
        self._problem.content.addWidget(Button(tr("Settings"), partial(self.settings_asked.emit, "General")))
        self._problem_area = hidden(frame("", column(self._problem, margins=(16, 0, 16, 12))))
        self._header, self._footer = self._make_header(), self._make_footer()
        self._timeline_area, self._card_area = column(), column()
        self.content.addWidget(self._header)
        self.content.addLayout(self._timeline_area, 1)
        self.content.addLayout(self._card_area)
        for part in (self.composer, self._problem_area, self._footer):
            self.content.addWidget(part)
        self.setAcceptDrops(True)
        self.composer.offered.connect(self._hints.setVisible)
        shortcut(self, lambda: self.card.escape() if self.card else self.hide(), "Esc")

    @property
    def plans_first(self) -> bool:
        return self.plan_first.isChecked()

    @property
    def actions_button(self) -> QWidget:
        return self._more if self._is_chatting else self._actions

    def present(self) -> None:
        super().present()
        (self.card or self.composer).setFocus()

    def show_setup(self, model: str, problem: str) -> None:
        self._model.rename(model or tr("Choose a model"))
        self._problem.say(problem, "warning")
        self._problem_area.setVisible(bool(problem) and not self._is_chatting)

    def display(self, shown: OpenConversation, others: Sequence[OpenConversation]) -> None:
        """Moves the focus only within this window, which stays hidden or inactive if it is."""
        chatting, busy, card = bool(shown.timeline.entries), bool(shown.running), shown.card
        is_new = (shown.timeline, card) != (self._timeline, self.card)
        if is_new:
            self._swap(shown.timeline, card)
        if chatting != self._is_chatting:
            self._is_chatting = chatting
            self.composer.set_following_up(chatting)
            set_look(self._footer, "joined" * chatting)
        self.composer.set_busy(busy)
        self._title.setText(shown.title)
        self._show_pin(shown.is_pinned)
        self._show_others(others)
        for widget, is_visible in {
            self._header: chatting,
            shown.timeline: chatting and (not card or isinstance(card, QuestionView)),
            self.composer: not card,
            self._footer: not card,
            self._problem_area: not chatting and not self._problem.isHidden(),
            self._stop_card: bool(card),
            self._stop: busy,
            self._new: chatting,
            self._actions: not chatting,
            self._close: not chatting,
        }.items():
            widget.setVisible(is_visible)
        if is_new:
            (card or self.composer).setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        has_moved, focused = super().focusNextPrevChild(forward), self.focusWidget()
        if self._timeline and focused and self._timeline.isAncestorOf(focused):
            self._timeline.bring_into_view(focused)
        return has_moved

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.card and (is_attachable(event.mimeData()) or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete its own
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.composer.input.insertFromMimeData(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.activateWindow()

    def _swap(self, timeline: Timeline, card: CardView | None) -> None:
        if self.card:
            self.card.typed.disconnect()
        if card:
            card.typed.connect(self.composer.input.insertPlainText)
        _put_in(self._timeline_area, self._timeline, timeline)
        _put_in(self._card_area, self.card, card)
        self._timeline, self.card = timeline, card
        if card:
            card.show()

    def _show_pin(self, is_pinned: bool) -> None:
        self._pin.rename(name := tr("Unpin this chat") if is_pinned else tr("Pin this chat"))
        self._pin.setToolTip(plain_tip(name))
        self._pin.symbol.become(*(("push-pin-fill", "accent") if is_pinned else ("push-pin", "second")))

    def _show_others(self, others: Sequence[OpenConversation]) -> None:
        self.tasks_button.setVisible(bool(others))
        if others:
            state = min((each.state for each in others), key=lambda state: (state != "needs_you", state != "running"))
            name = tr("{n} other tasks", n=len(others)) if len(others) > 1 else tr("1 other task")
            self.tasks_button.rename(tr("Another task needs you") if state == "needs_you" else name)
            self.tasks_button.symbol.become(*state_look(state)[1:])

    def _make_header(self) -> QWidget:
        self._title = Line("", "title")
        self.tasks_button = _quiet("", self.tasks_asked.emit, icon="circle")
        self._stop_card = _quiet(tr("Stop"), self.stop_asked.emit, icon="stop-fill")
        self._pin = IconButton("", self.pin_asked.emit, "push-pin")
        self._more = IconButton(tr("Actions"), self.actions_asked.emit, "dots-three-bold")
        buttons = row(self.tasks_button, self._stop_card, self._pin, self._more, gap=2)
        header = frame("header", row(Logo(), self._title, STRETCH, buttons, margins=(16, 0, 12, 0), gap=12))
        header.setFixedHeight(48)
        return header

    def _make_footer(self) -> QWidget:
        self._model = _quiet("", partial(self.settings_asked.emit, "Model"), icon="cpu")
        self._model.setMaximumWidth(200)
        self._model.setAccessibleDescription(tr("The model. Press to choose another."))
        self.plan_first = _quiet(tr("Plan first"), lambda: None, icon="square")
        self.plan_first.setCheckable(True)
        self.plan_first.setToolTip(tr("Edit or drop the steps before any of them runs (Ctrl+P)"))
        self.plan_first.toggled.connect(self._show_plan_first)
        self._hints = hidden(frame("", row(Label(tr("Select"), "meta"), 2, Key("↑"), Key("↓"), 4, gap=4)))
        self._stop = Button(tr("Stop"), self.stop_asked.emit, icon="stop-fill", key="Ctrl+.")
        self._stop.setFixedHeight(28)
        self._new = _quiet(tr("New chat"), self.new_chat_asked.emit, key="Ctrl+N")
        self._actions = _quiet(tr("Actions"), self.actions_asked.emit, key="Ctrl+K")
        self._close = _quiet(tr("Close"), self.hide, key="Esc")
        right = self._hints, self._new, self._stop, self._actions, self._close
        return frame("footer", row(self._model, self.plan_first, STRETCH, *right, gap=2, margins=(6, 6, 10, 6)))

    def _show_plan_first(self, is_on: bool) -> None:
        self.plan_first.symbol.become(*(("check-square-fill", "accent") if is_on else ("square", "third")))


def _quiet(text: str, action: Callable[[], object], icon: str = "", key: str = "") -> Button:
    button = Button(text, action, icon=icon, key=key, look="quiet", tone="compact third")
    button.setFixedHeight(28)
    return button


def _put_in(area: QBoxLayout, old: QWidget | None, new: QWidget | None) -> None:
    if old and old is not new:
        old.hide()
        area.removeWidget(old)
    if new and new is not old:
        area.addWidget(new)
