"""A comparison's note in the user's language. It is written in a child process, in English, and the critic reads it."""

import re

from friday_desktop.language import marked, tr, translated

_NOUNS = (  # in the singular; each is translated as it would follow a number
    *(marked("sheet"), marked("row"), marked("formula"), marked("computed value"), marked("new error")),
    *(marked("chart"), marked("picture"), marked("shape"), marked("table"), marked("pivot table"), marked("comment")),
    *(marked("filter"), marked("conditional format"), marked("validation"), marked("frozen pane")),
    *(marked("merged range"), marked("named range"), marked("hyperlink"), marked("macro project")),
    *(marked("page"), marked("bookmark"), marked("slide"), marked("speaker note"), marked("footnote")),
    *(marked("equation"), marked("tracked insertion"), marked("tracked deletion"), marked("file format")),
)
_REMARKS = (
    *(marked("not compared"), marked("not compared, so losses would not show"), marked("compared in part")),
    *(marked("unreadable afterwards"), marked("only values were compared")),
)


def is_alarming(note: str) -> bool:
    return note.startswith(("LOSES ", "unreadable afterwards")) or " new error" in note


def in_users_words(note: str) -> str:
    return "; ".join(map(_finding, note.split("; ")))


def _finding(text: str) -> str:
    if text.startswith("LOSES "):
        things, _, more = text.removeprefix("LOSES ").removesuffix(" more").partition(" and ")
        things = tr(", ").join(map(_amount, things.split(", ")))
        return tr("LOSES {things}", things=tr("{name} and {more} more", name=things, more=more) if more else things)
    return translated(text) if text in _REMARKS else _amount(text)


def _amount(text: str) -> str:
    """Such as "2 formulas"."""
    found = re.fullmatch(r"([\d,]+) (.+?)s?", text)
    if found and found[2] in _NOUNS and (noun := translated(found[2])) != found[2]:
        return f"{found[1]} {noun}"
    return text
