"""Marks wording for translation. The window plugs Qt's translator in; the terminal stays in English."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def use(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """`text` is a literal, and a whole phrase. Its {fields} are filled after it is translated."""
    return _translate(text).format(**values) if values else _translate(text)
