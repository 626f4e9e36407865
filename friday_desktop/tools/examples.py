"""A tool's test: an example with an expected result."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Example(BaseModel):
    model_config = ConfigDict(frozen=True)

    setup: str = ""  # Python that makes files in an empty folder
    args: dict[str, Any] = {}
    check: str  # Python that asserts on `result` and the files
