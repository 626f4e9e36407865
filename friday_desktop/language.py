"""Marks wording for translation. The window plugs Qt's translator in; the terminal stays in English."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_translator: Callable[[str], str] = str
_is_english = ContextVar("is_english", default=False)


def use(translator: Callable[[str], str]) -> None:
    global _translator
    _translator = translator


def tr(text: str, /, **values: object) -> str:
    """`text` is a literal, and a whole phrase. Its {fields} are filled after it is translated."""
    return translated(text).format(**values) if values else translated(text)


def marked(text: str, /) -> str:
    """Puts a literal in the catalogue and leaves it in English, as a constant or a child process must."""
    return text


def translated(text: str) -> str:
    """For what was `marked`. Any other text comes back as it is."""
    return text if _is_english.get() else _translator(text)


@contextmanager
def in_english() -> Iterator[None]:
    """For wording that goes in a prompt, which must not sway the language of the answer."""
    token = _is_english.set(True)
    try:
        yield
    finally:
        _is_english.reset(token)
