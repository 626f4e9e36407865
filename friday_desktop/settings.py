"""The user's settings, kept in `settings.toml`."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from friday_desktop.errors import UsageError, explain
from friday_desktop.language import tr
from friday_desktop.storage import locked, write_atomically

_VARIABLES = {"base_url": "OPENAI_BASE_URL", "model": "FRIDAY_MODEL"}


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    base_url: str = ""
    model: str = ""
    model_timeout: float = Field(180, gt=0)
    context_tokens: int = Field(0, ge=0)  # 0: find out
    tools_only: bool | None = None  # unset: for small models
    transcription_model: str = ""  # one at the endpoint, or such as "built-in:whisper-base"; empty: find out
    hotkey: str = "Ctrl+Alt+Space"
    theme: Literal["system", "light", "dark"] = "system"
    language: Literal["system", "en", "zh_CN"] = "system"
    step_time_limit: float = Field(120, gt=0)
    task_call_limit: int = Field(20, gt=0)
    task_dollar_limit: float = Field(0.5, gt=0)
    routines: bool = True
    tools_off: list[str] = []  # built-in toolkits, such as "spreadsheets"
    search_url: str = ""
    rehearse: bool = True
    private_folders: list[str] = []
    undo_days: int = Field(30, gt=0)
    undo_gigabytes: float = Field(5, gt=0)


def overridden() -> dict[str, str]:
    """The settings that environment variables decide, by name."""
    return {name: value for name, variable in _VARIABLES.items() if (value := os.environ.get(variable))}


class SettingsFile:
    """Read on every use, because another process or an editor may have changed it."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / "settings.toml"

    def load(self) -> Settings:
        return self._parse(self._text()).model_copy(update=overridden())

    def update(self, **values: Any) -> None:
        """Change some settings, keeping the rest of the file and its comments."""
        import tomlkit

        with locked(self.path):
            self._parse(text := self._text())
            document = tomlkit.parse(text)
            document.update(values)
            self._parse(text := tomlkit.dumps(document))
            write_atomically(self.path, text)

    def _text(self) -> str:
        return self.path.read_text("utf-8-sig", "replace") if self.path.exists() else ""

    def _parse(self, text: str) -> Settings:
        try:
            return Settings.model_validate(tomllib.loads(text))
        except (tomllib.TOMLDecodeError, ValidationError) as error:
            problem = explain(error) if isinstance(error, ValidationError) else error
            raise UsageError(
                tr("A setting in {path} is wrong: {problem}. Correct or remove it.", path=self.path, problem=problem)
            ) from error
