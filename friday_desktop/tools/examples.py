"""A tool's test: an example with an expected result."""

import ast
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator


class Example(BaseModel):
    model_config = ConfigDict(frozen=True)

    setup: str = ""  # Python that makes files in an empty folder
    args: dict[str, Any] = {}
    check: str  # Python that asserts on `result` and the files

    @field_validator("setup", "check", mode="before")
    @classmethod
    def _join_lines(cls, code: Any) -> Any:
        return "\n".join(map(str, code)) if isinstance(code, list) else code or ""

    @field_validator("check")
    @classmethod
    def _asserts(cls, code: str) -> str:
        try:
            nodes = list(ast.walk(ast.parse(code)))
        except (SyntaxError, RecursionError, MemoryError) as error:
            raise ValueError("it isn't valid Python") from error
        if not any(isinstance(node, ast.Assert) for node in nodes):
            raise ValueError("it asserts nothing")
        return code
