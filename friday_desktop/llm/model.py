"""What the agent needs of a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Protocol, TypedDict, runtime_checkable

from friday_desktop.errors import ModelError, UsageError
from friday_desktop.language import tr

OnText = Callable[[str], None]  # given all of a reply so far, each time that it grows


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str
    pictures: NotRequired[list[str]]  # as data URLs


@dataclass(frozen=True, slots=True)
class Recording:
    mp3: bytes
    seconds: float


@dataclass(frozen=True, slots=True)
class Completion:
    text: str  # without any thinking
    input_tokens: int
    output_tokens: int
    dollars: float | None


class ContextOverflow(ModelError):
    """The prompt didn't fit. The model's `context_tokens` is now lower, so a refitted prompt may."""


class Blind(UsageError):
    def __init__(self, said: str = "") -> None:
        super().__init__(
            tr(
                "This model can't see pictures{said}. Choose one with vision in Settings or with `friday setup`.",
                said=said,
            )
        )


class Deaf(UsageError):
    """The endpoint doesn't transcribe. The message is only the cause, for the caller to add what can be done."""


class Model(Protocol):
    @property
    def context_tokens(self) -> int:
        """The best current knowledge of the window, which prompt and reply share."""

    @property
    def is_small(self) -> bool:
        """Whether the model should only choose tools, and write no code."""

    async def complete(
        self, messages: Sequence[Message], schema: dict[str, Any], on_text: OnText | None = None
    ) -> Completion:
        """Ask for JSON in the given form, or for text if that is empty.

        Raises UsageError for a wrong set-up and ModelError for a failure.
        """


@runtime_checkable
class Transcriber(Protocol):
    def hearing(self, model: str) -> str:
        """The model to transcribe with: the one given, or else the endpoint's usual one. Raises Deaf if it has none."""

    async def transcribe(self, recording: Recording, model: str) -> Completion: ...
