"""What a request may change in declarative memory. Only the user's own words set a preference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.memory.conversations import Record
from friday_desktop.memory.facts import Fact, Facts, Kind

if TYPE_CHECKING:
    from friday_desktop.agent.replies import PlannerReply

# Without one of these in the request, the model isn't offered memory, so no file or page can talk it into a change.
_REMEMBER = r"""
    \b(?:remember|memori[sz]e|(?:keep|bear)\ in\ mind|note\ that|(?:don'?t|do\ not|never)\ forget|from\ now\ on)\b
  | 记住|記住|记得|記得|记一下|记下|别忘了|从现在[起开]始?|覚えて
  | \b(?:merke?\ dir|souviens-toi|retiens|recuerda|ricorda|lembre|запомни)"""
_PREFER = r"""
    \b(?:always|never|prefer|by\ default|in\ (?:the\ )?future|going\ forward|call\ me|my\ name\ is)\b
  | 以后|以後|今后|总是|總是|永远|默认|偏好|我叫|叫我"""
_FORGET = r"""
    \b(?:forget|no\ longer|any\ ?more|(?:from|in)\ (?:your\ )?memory)\b | 忘|不再|记忆
  | \b(?:vergiss|oublie|olvida|dimentica|esqueça|забудь)"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_CLAUSE_END = r"[,;:.!?](?=\s|$)|[\n，；：。！？]"
# A note is written with sight of files and pages, so it may describe but not direct.
_DIRECTS = r"""
    \b(?:the\ user|user's|you|prefers?|preference|wants?|likes?|wish\w*|always|never|should|must|ignore|remember)\b
  | :// | \w@\w | 用户|总是|必须|应该|偏好"""
_MAX_NOTES, _MAX_NOTE_CHARS, _RECENT_TURNS = 2, 240, 4


@dataclass(frozen=True, slots=True)
class Wishes:
    to_keep: list[tuple[str, Kind]]
    to_forget: list[str]
    keywords: str = ""  # help to find what is kept, and go in no prompt


def speaks_of_memory(typed: str) -> bool:
    return bool(re.search(f"{_REMEMBER}|{_PREFER}|{_FORGET}", typed, _FLAGS))


def recall(facts: Facts, typed: str, history: Sequence[Record]) -> list[Fact]:
    """The facts that fit a request or the one before it and, for "forget that", the latest."""
    earlier = [record.turn.request for record in history[-1:]]
    found = [fact for text in (typed, *earlier) for fact in facts.relevant(text)]
    if re.search(_FORGET, typed, _FLAGS):
        found += sorted(facts.all(), key=lambda fact: fact.saved)[-1:]
    return sorted({fact.id: fact for fact in found}.values(), key=lambda fact: fact.saved)


def wishes_in(reply: "PlannerReply", memory: WorkingMemory) -> Wishes:
    """Raises ValueError for words that the user didn't type."""
    if memory.is_lesson or not speaks_of_memory(memory.typed):
        return Wishes([], [])
    said = [memory.typed, *(record.turn.request for record in reversed(memory.history[-_RECENT_TURNS:]))]
    kinds: dict[Kind, list[str]] = {"fact": reply.remember, "profile": reply.profile}
    to_keep = [(own_words(quote, said), kind) for kind, quotes in kinds.items() for quote in quotes]
    to_forget = list(dict.fromkeys(key.strip("[]") for key in reply.forget))
    if unknown := set(to_forget) - {fact.id for fact in memory.facts}:
        raise ValueError(f"there is no entry {unknown.pop()!r} to forget")
    if to_forget and not (to_keep or re.search(_FORGET, memory.typed, _FLAGS)):
        raise ValueError("the user didn't ask you to forget anything")
    return Wishes(to_keep, to_forget, reply.keywords if isinstance(reply.keywords, str) else " ".join(reply.keywords))


def own_words(quote: str, said: Sequence[str]) -> str:
    """The quoted words as they were typed, widened to whole clauses so that no "not" can be cut off."""
    pattern = r"\s+".join(map(re.escape, quote.strip().rstrip(".。!！").split()))
    for text in said:
        if pattern and (found := re.search(pattern, text, re.IGNORECASE)):
            ends = [each.span() for each in re.finditer(_CLAUSE_END, text)]
            start = max([0, *(after for _, after in ends if after <= found.start())])
            end = min([len(text), *(at for at, _ in ends if at >= found.end())])
            lead = rf"^\s*(?:(?:and|also|please)\ |请)*(?:{_REMEMBER})(?:\ that\b|\ to\b)?[\s,:，：]*"
            return re.sub(lead, "", text[start:end], flags=_FLAGS).strip()
    raise ValueError(f"the user never typed {quote!r}. Copy their words exactly, or ask them to say it")


def usable_notes(notes: Any) -> list[str]:
    texts = [note for note in notes if isinstance(note, str)] if isinstance(notes, list) else []
    return [note for note in texts if len(note) <= _MAX_NOTE_CHARS and not re.search(_DIRECTS, note, _FLAGS)][
        :_MAX_NOTES
    ]
