"""What a workspace runs, and what comes of it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from friday_desktop.plan import Capability

# `code` could do anything. The rest are built-in tools: they read or edit files, report facts, or use the web.
# A `connected` tool is an MCP server's, and one that `drives` operates apps.
Nature = Literal["code", "reads", "edits", "facts", "web", "connected", "drives"]


@dataclass(frozen=True, slots=True)
class Job:
    language: Literal["python", "shell", "applescript"]
    code: str
    function: str | None = None  # called with the arguments; without one, they are variables
    arguments: dict[str, Any] = field(default_factory=dict)
    nature: Nature = "code"
    uses: Sequence[Capability] = ()
    inputs: Sequence[str] = ()  # absolute
    mentions: Sequence[str] = ()  # the paths in its code and arguments
    host: str = ""  # the one that a web tool is held to
    is_typed: bool = False  # it only fetches an address that the user typed
    environment: dict[str, str] = field(default_factory=dict)
    packages: str = ""  # the folder of libraries installed for steps
    preload: Sequence[str] = ()  # modules to import first
    importable: dict[str, str] = field(default_factory=dict)  # each name in `from friday import ...`, and its module
    folders: dict[str, str] = field(default_factory=dict)  # skills' folders to read, by the variable for each
    libraries: Sequence[str] = ()  # the distributions that a kept tool needs
    perform: "Callable[[], Awaitable[Outcome]] | None" = None  # runs it in a process that outlasts the step


@dataclass(frozen=True, slots=True)
class Outcome:
    error: str = ""  # empty on success
    output: str = ""  # both streams and then `returned`, bounded
    returned: str = ""  # the return value, as bounded text
    result: Any = None  # the function's return value, or else the standard output
    printed: str = ""  # the standard output and the return value, as text
    warnings: str = ""  # the last lines of standard error
    is_cut: bool = False  # the result is too large to pass on
    wanted: Sequence[Capability] = ()  # what it tried to reach from the sandbox
    collided: bool = False  # a step beside it changed the same files, so it must run again
    as_step: dict[str, Any] | None = None  # the tool and args that would do the same again with no model
    as_tool: str = ""  # the same as a function to keep, with its particulars as arguments
