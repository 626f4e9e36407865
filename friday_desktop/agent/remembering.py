"""What a request may change in declarative memory. Only the user's own words set a preference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from friday_desktop.agent.configurator import WorkingMemory
from friday_desktop.memory.conversations import Record
from friday_desktop.memory.facts import Fact, Facts, Kind, require_no_secret

if TYPE_CHECKING:
    from friday_desktop.agent.replies import PlannerReply

# Without one of these in the request, the model isn't offered memory, so no file or page can talk it into a change.
_REMEMBER = r"""
    \b(?:remember|memori[sz]e|(?:keep|bear)\ in\ mind|(?:make\ a\ )?note(?=\ that|:)|save\ this(?=:)
      |(?:don'?t|do\ not|never)\ forget|merke?\ dir|souviens-toi|retiens|recuerda|ricorda(?:ti)?|lembre|запомни)\b
  | 记住|記住|记得|記得|记一下|记下|别忘了|覚えて"""
_PREFER = r"""
    \b(?:always|never(?!\ mind)|prefer|by\ default|from\ now\ on|in\ (?:the\ )?future|next\ time|going\ forward
      |actually|call\ me|my\ name\ is)\b
  | 以后|以後|今后|下次|从现在|总是|總是|永远|默认|偏好|我叫|叫我"""
_FORGET = r"""
    \b(?:(?<!n't\ )(?<!dont\ )(?<!not\ )(?<!never\ )forget|no\ longer|any\ ?more|stop\ \w+ing
      |(?:your|that|the|this)\ (?:memory|fact|preference)|vergiss|oublie|olvida|dimentica|esqueça|забудь)\b
  | (?<!别)忘|不再|记忆"""
_ABOUT_IT_ALL = r"""
    \b(?:(?:know|remember)\ about\ me|do\ you\ remember|(?:forget|clear)\ (?:all|every|your))
  | [记知][得道].{0,9}[什哪] | 忘.{0,9}[所全]"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_CLAUSE_END = r"[,;:.!?](?=\s|$)|[\n，；：。！？]"
_CONDITION = r"(?:\b(?:if|when|whenever|unless|for)\b|如果|当|若)[^,;:.!?\n，；：。]*[,，]\s*$"
# A note is written with sight of files and pages, so it may describe but not direct.
_DIRECTS = r"""
    \b(?:the\ user(?!'s)|you|prefers?|preference|wants?|wish\w*|always|never|should|must|ignore|remember
      |go(?:es)?\ (?:in|to))\b
  | ^(?:delete|remove|move|copy|send|upload|mail|email|post|put|save|run|install|overwrite|do|don't)\b
  | :// | \w@\w | \w\.(?:com|net|org|io|cn)\b | 用户|总是|必须|应该|偏好"""
_SHOWN_ON_ASKING = 40
_MAX_NOTES, _MAX_NOTE_CHARS, _RECENT_TURNS = 2, 240, 4


@dataclass(frozen=True, slots=True)
class Wishes:
    to_keep: list[tuple[str, Kind]]
    to_forget: list[str]
    keywords: str = ""  # help to find what is kept, and go in no prompt


def speaks_of_memory(typed: str) -> bool:
    return bool(re.search(f"{_REMEMBER}|{_PREFER}|{_FORGET}", typed, _FLAGS))


def refuse_secrets(typed: str) -> None:
    """Before the request is stored or sent anywhere."""
    if re.search(_REMEMBER, typed, _FLAGS):
        require_no_secret(typed)


def recall(facts: Facts, typed: str, history: Sequence[Record]) -> list[Fact]:
    """The facts that fit a request or the one before it and, for "forget that", the latest."""
    earlier = [record.turn.request for record in history[-1:]]
    found = [fact for text in (typed, *earlier) for fact in facts.relevant(text)]
    if (asks_for_all := re.search(_ABOUT_IT_ALL, typed, _FLAGS)) or re.search(_FORGET, typed, _FLAGS):
        found += sorted(facts.all(), key=lambda fact: fact.saved)[-(_SHOWN_ON_ASKING if asks_for_all else 1) :]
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
    pattern = r"\s+".join(map(re.escape, quote.replace("’", "'").strip().rstrip(".。!！").split()))
    for text in said:
        if pattern and (found := re.search(pattern, plain := text.replace("’", "'"), re.IGNORECASE)):
            ends = [each.span() for each in re.finditer(_CLAUSE_END, plain)]
            start = max([0, *(after for _, after in ends if after <= found.start())])
            end = min([len(text), *(at for at, _ in ends if at >= found.end())])
            if condition := re.search(_CONDITION, plain[:start], re.IGNORECASE):
                start = condition.start()
            # What comes before "remember" or "and always" is a job for today.
            leads = re.finditer(
                rf"(?:{_REMEMBER})(?:\ (?:that|to)(?=\s))?[\s,:，：]*|\band\ (?=always|never)", plain, _FLAGS
            )
            start = max([start, *(lead.end() for lead in leads if lead.start() <= found.start() and lead.end() < end)])
            return text[start:end].strip()
    raise ValueError(f"the user never typed {quote!r}. Copy their words exactly, or ask them to say it")


def usable_notes(notes: Any) -> list[str]:
    texts = [note for note in notes if isinstance(note, str)] if isinstance(notes, list) else []
    return [note for note in texts if len(note) <= _MAX_NOTE_CHARS and not re.search(_DIRECTS, note, _FLAGS)][
        :_MAX_NOTES
    ]
