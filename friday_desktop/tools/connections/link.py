"""Friday's end of one session, which `host` holds in a child process."""

import asyncio
import json
import os
import subprocess
import sys
import uuid
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from friday_desktop.errors import FridayError
from friday_desktop.language import marked, tr, translated
from friday_desktop.text import printable
from friday_desktop.tools.connections.servers import Server
from friday_desktop.workspace.process import MARKER, RESULT_BYTES, end_marked

START_SECONDS = 60  # npx and uvx may have to download the server first
_PARTING_SECONDS, _STOPPING_SECONDS = 6, 0.3


class Unreachable(FridayError):
    """The server didn't start, or its session is over."""


class Link:
    """It starts with the first request. Secrets reach the host through a pipe, so no file or command line has them."""

    def __init__(self, server: Server) -> None:
        self._server, self._marker = server, f"connection-{uuid.uuid4().hex}"
        self._host: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()

    async def tools(self) -> list[dict[str, Any]]:
        return list((await self._ask({}))["tools"])

    async def call(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Either {"result": ...} or {"error": ...}."""
        return await self._ask({"tool": tool, "arguments": arguments})

    async def close(self, *, at_once: bool = False) -> None:
        """Let the server end by itself, and failing that, kill it with all that it started."""
        host, self._host = self._host, None
        if host is None or host.stdin is None:
            return
        host.stdin.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(host.wait(), _STOPPING_SECONDS if at_once else _PARTING_SECONDS)
        finally:
            if at_once or host.returncode != 0:
                await asyncio.to_thread(end_marked, self._marker)
                await host.communicate()

    async def _ask(self, request: dict[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:
            try:
                reply = await self._exchange(request)
                if "problem" in reply:
                    problem = translated(reply["problem"]).format_map(reply)
                    problem += tr(" It said: {words}", words=reply["said"]) if reply.get("said") else ""
                    message = tr("The connection “{name}” {problem}", name=self._server.name, problem=problem)
                    raise Unreachable(printable(message))
            except BaseException:  # Stop and the time limit too
                await self.close(at_once=True)
                raise
            return reply

    async def _exchange(self, request: dict[str, Any]) -> dict[str, Any]:
        lines = [request]
        if self._host is None:
            lines.insert(0, {"server": asdict(self._server), "start_seconds": START_SECONDS})
            self._host = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", f"{__package__}.host"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, MARKER: self._marker},
                limit=RESULT_BYTES + 2,
                start_new_session=True,  # no controlling terminal, so nothing can prompt
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        assert self._host.stdin and self._host.stdout
        self._host.stdin.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())
        line = await self._host.stdout.readline()
        return (
            dict(await asyncio.to_thread(json.loads, line)) if line else {"problem": marked("was cut off. Try again.")}
        )
