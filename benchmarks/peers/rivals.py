"""Codex CLI and Open Interpreter, each with its defaults but with telemetry and update checks off."""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.peers.model import TimedModel
from tests.support.desktop import running
from tests.support.scripted import Raw, event_stream

_CODEX_SETTINGS = """
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
model_providers.scripted = {{ name = "scripted", base_url = "{url}", wire_api = "responses" }}
analytics.enabled = false
feedback.enabled = false
otel = {{ exporter = "none", metrics_exporter = "none", trace_exporter = "none" }}
features = {{ plugins = false, remote_plugin = false, apps = false, daemon_updates = false, in_app_updates = false }}
"""


class Codex:
    def __init__(self, program: Path, model: TimedModel) -> None:
        self._program, self._model = program, model
        (folder := Path.home() / ".codex").mkdir()
        (folder / "config.toml").write_text(_CODEX_SETTINGS.format(url=model.url))

    def perform(self, request: str, *rounds: list[str]) -> str:
        """The commands of one round run at once. Returns what the last one printed."""
        calls = [
            _response(*(_call(f"{at}{n}", each) for n, each in enumerate(commands)))
            for at, commands in enumerate(rounds)
        ]
        answer = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
        self._model.script(*calls, _response(answer))
        command = [self._program, "exec", "--skip-git-repo-check", request]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=60)
        return self._model.requests[-1]["input"][-1]["output"].rpartition("Output:")[2].strip()


def _call(key: str, command: str) -> dict[str, str]:
    return {"type": "function_call", "call_id": key, "name": "exec_command", "arguments": json.dumps({"cmd": command})}


def _response(*items: object) -> Raw:
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    return event_stream(
        {"type": "response.created", "response": {"id": "r"}},
        *({"type": "response.output_item.done", "item": item} for item in items),
        {"type": "response.completed", "response": {"id": "r", "usage": usage}},
    )


class Interpreter:
    """At its prompt, in the terminal."""

    def __init__(self, process: "subprocess.Popen[bytes]", model: TimedModel) -> None:
        self.process, self._model = process, model

    def perform(self, request: str, command: str) -> str:
        self._model.script(_by_word(f"```shell\n{command}\n```"), _by_word("All done."))
        self.process.stdin.write(f"{request}\n".encode())
        self.wait_for(b"done.")
        return self._model.requests[-1]["messages"][-1]["content"]

    def wait_for(self, text: bytes) -> None:
        printed, deadline = b"", time.monotonic() + 120
        while text not in printed:
            more = os.read(self.process.stdout.fileno(), 65536)
            assert more and time.monotonic() < deadline, printed
            printed += more


@contextmanager
def interpreter(program: Path, model: TimedModel) -> Iterator[Interpreter]:
    options = f"--model openai/scripted --api_base {model.url} --api_key x --context_window 100000 --max_tokens 4000"
    command = [program, *options.split(), "--auto_run", "--plain", "--offline", "--disable_telemetry"]
    variables = os.environ | {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with running(command, env=variables, bufsize=0, **pipes) as process:
        (started := Interpreter(process, model)).wait_for(b"> ")
        yield started


def _by_word(text: str) -> Raw:
    """It finds a code block only in a reply that comes in pieces."""
    chunks = ({"choices": [{"index": 0, "delta": {"content": word}}]} for word in re.findall(r"`+|[^\s`]+|\s", text))
    return event_stream(*chunks, {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}, "data: [DONE]")
