"""Carries out actions, checking each against the live window."""

from collections.abc import Callable

from friday_desktop.desktop.driver import finality
from friday_desktop.desktop.driver.actions import Action, FinalAct, Place, Surprise
from friday_desktop.desktop.driver.elements import FIELDS, PRESSABLE, field_for, is_in_a_page, plain, under
from friday_desktop.desktop.driver.finder import Finder
from friday_desktop.desktop.driver.hands import Hands
from friday_desktop.desktop.driver.target import QUIET_SECONDS, Target
from friday_desktop.desktop.driver.typist import PAUSE_SECONDS, Typist
from friday_desktop.desktop.driver.waiting import until
from friday_desktop.desktop.handlers import Handlers
from friday_desktop.desktop.protocols import Element

_WAITING_SECONDS = 10
_NOTCHES = {"up": (0, -5), "down": (0, 5), "left": (-5, 0), "right": (5, 0)}


class Performer:
    """`ask` puts a final act to the user, and returns only if the answer is yes."""

    def __init__(self, handlers: Handlers, target: Target, hands: Hands, ask: Callable[[FinalAct], None]) -> None:
        self._target, self._hands, self._ask = target, hands, ask
        self._finder = Finder(target, hands)
        self.typist = Typist(handlers, target, hands, self._confirm)
        self._said_to_be_final: FinalAct | None = None

    def perform(self, action: Action) -> None:
        if action.do != "switch":
            is_blind = bool(action.at) or not (action.is_given or action.do == "wait")
            self._target.check(self._target.front(), must_be_expected=is_blind)
        self._said_to_be_final = _as_final(action) if action.final else None
        getattr(self, f"_{action.do}")(action)
        self._target.settle(QUIET_SECONDS)

    def _click(self, action: Action) -> None:
        element = None if action.at else self._finder.find(action)
        self._confirm_pressing(element or action)
        if element and action.button == "left" and action.count == 1:
            self._press(element, by_tree=element.role in PRESSABLE and is_in_a_page(self._finder.elements, element))
            self._finder.require_toggled(element)
        else:
            self._finder.point_at(element or action)
            self._hands.click(action.button, action.count)

    def _fill(self, action: Action) -> None:
        tree, element = self._target.tree, self._enter(action)
        self._confirm(None)
        if element and "editable" not in element.states:
            raise Surprise("it isn't a field that takes text")
        if element and element.role == "cell":
            if action.text:
                self.typist.type(action.text)
            else:
                self.typist.press(["delete"])
            return
        self.typist.has_typed_a_password |= bool(element and element.role == "password")
        if not (element and tree and tree.set_text(element, action.text)):
            self.typist.replace(action.text)
        if element and element.role == "field":
            self._finder.require_value(element, action.text)
        self._target.settle(PAUSE_SECONDS)

    def _choose(self, action: Action) -> None:
        """The user is asked before the menu opens, since answering would close it."""
        element = chooser = self._finder.find(action)
        is_whole = any(plain(each.name) == plain(action.text) for each in self._finder.options(element))
        path = [action.text] if is_whole else [part.strip() for part in action.text.split(">")]
        self._confirm(finality.of_pressing(path[-1], []))
        by_tree = is_in_a_page(self._finder.elements, element) or not self._hands.can_act
        for depth, name in enumerate(path, 1):
            if not by_tree and (depth > 1 or "selected" not in element.states):
                self._press(element)
            try:
                element = self._finder.option(element, name)
            except Surprise:
                if not by_tree:
                    self.typist.press(["esc"])
                raise
        self._press(element, by_tree=by_tree)
        if chooser.role == "combo box" and chooser.value:
            self._finder.require_value(chooser, element.name)

    def _type(self, action: Action) -> None:
        if action.is_given:
            self._enter(action)
        self._confirm(None)
        self.typist.type(action.text)
        self._target.settle(PAUSE_SECONDS)

    def _keys(self, action: Action) -> None:
        if action.is_given:
            self._enter(action)
        for chord in action.chords * action.count:
            self._target.check(self._target.front(), must_be_expected=True)
            self.typist.press(chord)

    def _scroll(self, action: Action) -> None:
        self._finder.point_at(action if action.is_given else Place(at=self._target.middle()))
        self._hands.scroll(*(notches * action.count for notches in _NOTCHES[action.text]))

    def _drag(self, action: Action) -> None:
        assert action.to
        self._confirm(_as_final(action) if finality.sounds_final(action.to.name) else None)
        self._hands.drag(self._finder.point_at(action), self._finder.locate(action.to))

    def _wait(self, action: Action) -> None:
        def shows() -> bool:
            words = [text for each in self._finder.read() for text in (each.name, each.value)]
            return any(plain(action.text) in plain(text) for text in (self._target.front().title, *words))

        if action.is_given:
            self._finder.find(action, _WAITING_SECONDS)
        if not until(shows, _WAITING_SECONDS):
            raise Surprise("that didn't show")
        self._target.expect(self._target.front())

    def _switch(self, action: Action) -> None:
        if not (windows := [each for each in self._target.windows() if plain(action.text) in plain(each.title)]):
            raise Surprise("the app has no window with that title")
        self._target.expect(self._target.bring_forward(windows[-1]))

    def _enter(self, place: Place) -> Element | None:
        """Give the keyboard to an element, or to what is at a point."""
        element = None if place.at else self._finder.find(place)
        element = element and field_for(self._finder.elements, element)
        if not (element and (self._finder.focus(element) or not self._hands.can_act)):
            if not (element and element.role in FIELDS):
                self._confirm_pressing(element or place)
            self._tap(element or place)
        return element

    def _press(self, element: Element, *, by_tree: bool = False) -> None:
        """The tree can't miss, but GTK stops answering while a dialog that was opened through it is up."""
        tree, by_tree = self._target.tree, by_tree or not element.box or not self._hands.can_act
        is_cell = element.role == "cell" and "editable" in element.states
        if self._finder.focus(element) if is_cell else by_tree and tree and tree.press(element):
            self._target.settle(QUIET_SECONDS)
        else:
            self._tap(element)

    def _tap(self, place: Place | Element) -> None:
        self._finder.point_at(place)
        self._hands.click("left", 1)
        self._target.settle(QUIET_SECONDS)

    def _confirm_pressing(self, place: Place | Element) -> None:
        """At a point, what the tree has there counts as well as what the model calls it."""
        names = [place.name]
        if isinstance(place, Place) and place.at:
            names += [each.name for each in under(self._finder.read(), *self._target.on_screen(place.at))]
        self._confirm(next(filter(None, (finality.of_pressing(name, self._finder.elements) for name in names)), None))

    def _confirm(self, act: FinalAct | None) -> None:
        act, self._said_to_be_final = act or self._said_to_be_final, None
        if act:
            window = self._target.front()
            self._ask(act)
            if (now := self._target.bring_forward()).id != window.id or now.box != window.box:
                raise Surprise("the window changed while the user was being asked")


def _as_final(action: Action) -> FinalAct:
    if action.to:
        return FinalAct(action.to.name or action.to.role, dragged=action.name or action.role)
    if action.do in ("keys", "type", "fill"):
        return FinalAct(keys=action.text[:200].replace("\n", " enter "))
    return FinalAct(action.text or action.name or action.role)
