"""A scripted model with no latency, which notes when each request came and each reply went."""

import json
import time
from dataclasses import dataclass
from typing import Any

from tests.support.scripted import Raw, ScriptedModel

_PROMPT_FIELDS = ("messages", "instructions", "input", "tools", "functions", "response_format", "text")


@dataclass(frozen=True)
class Exchange:
    at: float
    characters: int


class TimedModel(ScriptedModel):
    def __init__(self) -> None:
        super().__init__()
        self.exchanges: list[Exchange] = []

    def script(self, *replies: Any) -> None:
        for record in (self.replies, self.requests, self.exchanges):
            record.clear()
        self.will_say(*replies)

    def answer(self, request: dict[str, Any]) -> Raw:
        self.exchanges.append(Exchange(time.perf_counter(), _characters(request)))
        return super().answer(request)

    @property
    def gap(self) -> float:
        """Seconds from the first reply to the second request."""
        return self.exchanges[1].at - self.exchanges[0].at


def _characters(request: dict[str, Any]) -> int:
    """The messages' text, and the tools and schemas as JSON."""
    texts = [message.get("content") or json.dumps(message) for message in request.get("messages", ())]
    texts += [request[field] for field in _PROMPT_FIELDS[1:] if field in request]
    return sum(len(text if isinstance(text, str) else json.dumps(text)) for text in texts)
