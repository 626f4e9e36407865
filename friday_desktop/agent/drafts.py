"""Reads the steps' titles from a plan that the model is still writing."""

from collections.abc import Callable
from contextlib import suppress

import jiter

from friday_desktop.text import printable


class Titles:
    def __init__(self, on_titles: Callable[[list[str]], None]) -> None:
        self._on_titles, self._keys_read = on_titles, 0

    def read(self, text: str) -> None:
        """It parses only when there is another title to be had."""
        if (keys := text.count('"title"')) == self._keys_read:
            return
        self._keys_read, before = keys, self._keys_read
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # the whole reply is checked later
            steps = jiter.from_json(text[text.find("{") :].encode(), partial_mode=True)["steps"]
            if "title" in steps[-1]:
                self._on_titles([printable(str(step.get("title", ""))) for step in steps])
            else:
                self._keys_read = before
