"""What Friday knows of the user and the computer."""

import json
import re
import secrets
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from friday_desktop.errors import UsageError
from friday_desktop.language import tr
from friday_desktop.memory.shelf import Shelf
from friday_desktop.redaction import MARKER, redacted

if TYPE_CHECKING:
    from friday_desktop.retrieval.index import Index

# The profile is in every prompt, and a fact only where it fits. Both are the user's words; a note is Friday's own.
Kind = Literal["profile", "fact", "note"]
MAX_CHARS, MAX_PROFILE_CHARS = 500, 2000
_PROFILE = "p"  # starts the ids of the profile, which thus has a file to itself
_OFFERED, _KEYWORD_CHARS = 5, 300
_SECRETS = r"(?:pass(?:word|wd|phrase|code)|pin(?:\ code|\ number)?|cvv|(?:api|secret|private)\ key|token|seed\ phrase)"
# Stricter than redaction, which must leave a file's text usable.
_TELLS_A_SECRET = re.compile(
    rf"""\b{_SECRETS} (?:\ (?:for|to|of|on|at)\ [^,;\n]{{1,40}}?)? (?:\ is\ |['’]s\ |\ ?[:=]\ ?)
        (?!(?:in|kept|stored|saved|on)\b)\S
      | \S*\d\S*\ is\ (?:my|the|our)\ (?:\w+\ )?{_SECRETS}\b
      | (?:密码|密碼|口令|密钥|私钥|助记词) [是为為:：]
      | \b(?:(?:\d{{4}}[ -]?){{3}}\d{{3,4}} | \d{{4}}[ -]\d{{6}}[ -]\d{{5}})\b""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Fact:
    id: str
    text: str
    kind: Kind
    saved: float
    task: str = ""  # the one that it came from
    keywords: str = ""  # the model's, for the search alone


class Facts:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "memory"
        self._shelf = Shelf(self._folder, lambda document: Fact(**document))

    def all(self) -> list[Fact]:
        """The profile first, then the newest."""
        facts = (Fact(**document) for document in self._shelf.all())
        return sorted(facts, key=lambda fact: (fact.kind != "profile", -fact.saved))

    def get(self, key: str) -> Fact:
        if document := self._shelf.get(key):
            return Fact(**document)
        raise UsageError(tr("Friday remembers nothing with the id {key!r}. See `friday memory`.", key=key))

    def profile(self) -> list[Fact]:
        return [Fact(**document) for document in self._shelf.beside(_PROFILE)]

    def relevant(self, request: str) -> list[Fact]:
        """The profile, and the few others that fit."""
        if not self._folder.exists():
            return []
        found = (self._shelf.get(hit.key) for hit in self._index.related(request, _OFFERED))
        return [*self.profile(), *(Fact(**document) for document in found if document)]

    def containing(self, text: str) -> list[Fact]:
        words = text.casefold().split()
        return [fact for fact in self.all() if all(word in fact.text.casefold() for word in words)]

    def add(self, text: str, kind: Kind = "fact", task: str = "", keywords: str = "") -> Fact:
        """Saying the same again makes no second entry."""
        text = _checked(text)
        twins = [fact for fact in self.relevant(text) if fact.text.casefold() == text.casefold()]
        if twins and (twins[0].kind == kind or kind == "note"):
            return twins[0]
        keywords = keywords[:_KEYWORD_CHARS] if redacted(keywords) == keywords else ""
        return self._save(text, kind, task, twins[0] if twins else None, keywords)

    def edit(self, key: str, text: str, kind: Kind | None = None) -> Fact:
        """An edited note has become the user's words. A move to or from the profile changes the id."""
        old = self.get(key)
        return self._save(_checked(text), kind or ("fact" if old.kind == "note" else old.kind), "", old)

    def forget(self, key: str) -> Fact:
        fact = self.get(key)
        self._index.remove(key)
        self._shelf.remove(key)
        return fact

    def export(self) -> str:
        """As JSON."""
        rows = [asdict(fact) for fact in self.all()]
        for row in rows:
            del row["keywords"]
        return json.dumps(rows, ensure_ascii=False, indent=2) + "\n"

    def _save(self, text: str, kind: Kind, task: str, old: Fact | None, keywords: str = "") -> Fact:
        is_profile = kind == "profile"
        if is_profile and sum(len(each.text) for each in self.profile() if each != old) + len(text) > MAX_PROFILE_CHARS:
            raise UsageError(
                tr(
                    "The profile holds {max_profile_chars:,} characters. Shorten it, or save this as a fact.",
                    max_profile_chars=MAX_PROFILE_CHARS,
                )
            )
        stays = old and (old.kind == "profile") == is_profile
        key = old.id if old and stays else (_PROFILE * is_profile + secrets.token_hex(4))[:8]
        fact = Fact(key, text, kind, time.time(), task, keywords)
        self._shelf.put(asdict(fact))
        if not is_profile:
            self._index.put(*_entry(fact))
        if old and not stays:
            self.forget(old.id)
        return fact

    @cached_property
    def _index(self) -> "Index":
        from friday_desktop.retrieval.index import Index

        return Index(self._folder / "index", self._searchable)

    def _searchable(self) -> Iterable[tuple[str, str]]:
        return [_entry(Fact(**each)) for each in self._shelf.all() if each["kind"] != "profile"]


def _entry(fact: Fact) -> tuple[str, str]:
    return fact.id, f"{fact.text}\n{fact.keywords}".rstrip()


def _checked(text: str) -> str:
    text = " ".join(text.split())
    if not 0 < len(text) <= MAX_CHARS:
        raise UsageError(tr("A memory has 1 to {max_chars} characters. Split a longer one.", max_chars=MAX_CHARS))
    require_no_secret(text)
    return text


def require_no_secret(text: str) -> None:
    if redacted(text) != text or MARKER in text or _TELLS_A_SECRET.search(text):
        raise UsageError(tr("That looks like a secret, and Friday never stores those. Keep it in a password manager."))
