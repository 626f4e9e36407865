"""A toolkit is a module of `builtin/`, whose public functions are tools, and the TOML file beside it."""

import ast
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from friday_desktop.tools.functions import Function, public_functions
from friday_desktop.workspace.job import Nature

_FOLDER = Path(__file__).with_name("builtin")


@dataclass(frozen=True)
class Toolkit:
    name: str
    nature: Nature
    when: str = ""  # a pattern that a request or its previews match if they may need it; if empty, it is always offered
    guide: str = ""  # told to the model along with the tools
    preload: dict[str, str] = field(default_factory=dict)  # for a library, a module to import before code that uses it
    is_importable: bool = True  # by generated code

    @property
    def module(self) -> str:
        return f"friday_desktop.tools.builtin.{self.name}"

    @cached_property
    def functions(self) -> list[Function]:
        return public_functions(self._code)

    def fits(self, text: str) -> bool:
        names = "|".join(function.name for function in self.functions)
        return bool(self.when and re.search(f"{self.when}|{names}", text, re.IGNORECASE))

    def source(self, tool: str) -> str:
        node = next(node for node in ast.parse(self._code).body if getattr(node, "name", "") == tool)
        return f"{ast.get_source_segment(self._code, node)}\n"

    @cached_property
    def _code(self) -> str:
        return (_FOLDER / f"{self.name}.py").read_text("utf-8")


@cache
def toolkits() -> list[Toolkit]:
    return [Toolkit(file.stem, **tomllib.loads(file.read_text("utf-8"))) for file in sorted(_FOLDER.glob("*.toml"))]


def toolkit_of(tool: str) -> Toolkit:
    return next(toolkit for toolkit in toolkits() if any(function.name == tool for function in toolkit.functions))
