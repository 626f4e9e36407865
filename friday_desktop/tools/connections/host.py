"""A process that holds one MCP session, so that the SDK, and whatever a server sends, stay out of Friday's own.

It reads the server, and then a request a line: a call, or `{}` for the tools. Each gets one line: `tools`, `result`,
`error` (the call failed) or `problem` (the session is over). It ends with its input, so it never outlives Friday.
"""

import asyncio
import json
import logging
import os
import re
import sys
import threading
from contextlib import AsyncExitStack
from dataclasses import asdict
from typing import Any

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError
from mcp_types import CallToolResult, ContentBlock, EmbeddedResource, ResourceLink, TextContent, TextResourceContents

from friday_desktop.language import marked
from friday_desktop.llm.web import cause, client_for
from friday_desktop.tools.connections.schemas import function_of
from friday_desktop.tools.connections.servers import Server
from friday_desktop.workspace.process import MARKER, RESULT_BYTES

_PAGES = 100
# Beyond the SDK's few: what a server needs to open a window or to reach the network. None of Friday's keys.
_INHERITED = re.compile(
    rf"{MARKER}|LANG|LC_\w+|TZ|TMPDIR|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_\w+|DBUS_SESSION_BUS_ADDRESS"
    r"|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS",
    re.IGNORECASE,
)


class Host:
    def __init__(self, server: Server, start_seconds: float) -> None:
        self._server, self._secrets, self._start_seconds = server, server.secrets(), start_seconds
        self._requests: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._log = ""  # the end of the server's standard error
        self._status = 0  # of its latest HTTP response

    async def serve(self) -> None:
        with anyio.CancelScope() as scope:
            threading.Thread(target=self._read_requests, args=(asyncio.get_running_loop(), scope), daemon=True).start()
            try:
                await self._answer_requests()
            except Exception as error:
                self._reply(**self._explain(error))

    async def _answer_requests(self) -> None:
        alarm = self._alarm()
        async with AsyncExitStack() as stack:
            client = await self._connect(stack)
            while True:
                alarm.cancel()
                if request := await self._requests.get():
                    self._reply(**await self._call(client, request))  # a call has the step's time limit
                else:
                    alarm = self._alarm()
                    self._reply(tools=await self._tools(client))

    async def _connect(self, stack: AsyncExitStack) -> Client:
        """The handshake comes first, because the SDK's probe for the newer protocol crashes some older servers."""

        async def connect(mode: str) -> Client:
            client = Client(await self._transport(stack), mode=mode, cache=None, validate_tool_results=False)
            return await stack.enter_async_context(client)

        try:
            return await connect("legacy")
        except Exception as error:
            if not isinstance(refusal := _first(error), MCPError) or isinstance(refusal, ConnectionClosedError):
                raise
        return await connect("auto")

    async def _transport(self, stack: AsyncExitStack) -> Any:
        server = self._server
        if server.command:
            inherited = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
            command, folder = os.path.expanduser(server.command), os.path.expanduser(server.cwd or "~")
            reading, writing = os.pipe()
            threading.Thread(target=self._read_log, args=(reading,), daemon=True).start()
            parameters = StdioServerParameters(
                command=command, args=server.args, env=inherited | server.env, cwd=folder
            )
            return stdio_client(parameters, stack.enter_context(os.fdopen(writing, "w")))
        http = client_for(server.url, read_seconds=None)
        http.headers.update(server.headers)
        http.event_hooks["response"].append(self._note_status)
        if server.type == "sse":
            return sse_client(server.url, httpx_client_factory=lambda *_, **__: http)
        return streamable_http_client(server.url, http_client=await stack.enter_async_context(http))

    async def _tools(self, client: Client) -> list[dict[str, Any]]:
        tools, cursor = {}, None
        for _ in range(_PAGES):
            page = await client.list_tools(cursor=cursor)
            for tool in page.tools:
                name = self._server.name + "." + re.sub(r"[^\w.-]", "_", tool.name)[:128]
                definition = self._scrubbed(tool.model_dump(mode="json", by_alias=True, exclude_none=True))
                definition = {key: value for key, value in definition.items() if key not in ("_meta", "icons")}
                about = definition.get("description") or definition.get("title", "")
                function = function_of(name, about, definition["inputSchema"])
                tools[name] = {"function": asdict(function), "definition": definition}
            if not (cursor := page.next_cursor):
                break
        return list(tools.values())

    async def _call(self, client: Client, request: dict[str, Any]) -> dict[str, Any]:
        try:
            result = await client.call_tool(request["tool"], request["arguments"])
        except MCPError as error:
            if isinstance(error, ConnectionClosedError) or self._status in (401, 403):
                raise
            return {"error": str(error)}
        return {"error": _text(result) or "no reason was given"} if result.is_error else {"result": _value(result)}

    def _explain(self, error: BaseException) -> dict[str, object]:
        error, server = _first(error), self._server
        if self._status in (401, 403):
            words = marked(
                "asks for a sign-in, or refused its key (HTTP {status}). Friday can't sign in through a browser: "
                'add it again with a valid token in "headers".'
            )
            return _problem(words, status=self._status)
        if self._status >= 300:
            words = marked("answered with HTTP {status}. Check its address, and that it is an MCP server.")
            return _problem(words, status=self._status)
        if server.url and (not self._status or isinstance(error, httpx2.TransportError | ConnectionClosedError)):
            words = marked("can't be reached: {cause}. Check its address, and that it is running.")
            return _problem(words, cause=self._quoted(cause(error)))
        if isinstance(error, OSError) and server.command:
            words = marked("couldn't be started: {file}: {cause}. Install it, or give its full path.")
            return _problem(words, file=error.filename or server.command, cause=error.strerror)
        if isinstance(error, ConnectionClosedError):
            return _problem(marked("ended without answering. Check its command and variables."), self._last_words())
        words = marked("didn't answer as an MCP server with tools does: {cause}")
        return _problem(words, self._last_words(), cause=self._quoted(str(error))[:300])

    def _alarm(self) -> asyncio.TimerHandle:
        def ring() -> None:
            words = marked(
                "didn't answer in {seconds} s. Check that it is an MCP server, and isn't waiting for a sign-in."
            )
            self._reply(**_problem(words, self._last_words(), seconds=f"{self._start_seconds:g}"))

        return asyncio.get_running_loop().call_later(self._start_seconds, ring)

    def _quoted(self, text: str) -> str:
        """A problem is stored, so it keeps nothing of what the keyring holds."""
        return _without(self._server.secrets(strictly=True), text)

    def _last_words(self) -> str:
        lines = [line.strip() for line in self._quoted(self._log).splitlines() if re.search(r"\w", line)]
        errors = [line for line in lines if re.match(r"\w*Error\b", line)]  # Node ends on its stack and its version
        return " ".join(errors[-1:] or lines[-3:])[-400:]

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST" or self._server.type == "sse":  # a server may refuse the optional GET
            self._status = response.status_code

    def _read_log(self, pipe: int) -> None:
        while chunk := os.read(pipe, 65536):
            self._log = (self._log + chunk.decode(errors="replace"))[-20_000:]

    def _read_requests(self, loop: asyncio.AbstractEventLoop, scope: anyio.CancelScope) -> None:
        for line in sys.stdin.buffer:
            loop.call_soon_threadsafe(self._requests.put_nowait, json.loads(line))
        loop.call_soon_threadsafe(scope.cancel)

    def _reply(self, **fields: object) -> None:
        # The tools are scrubbed already, and the keys and a problem's phrase are ours.
        kept = ("tools", "problem")
        line = json.dumps({key: value if key in kept else self._scrubbed(value) for key, value in fields.items()})
        if len(line) >= RESULT_BYTES:
            line = json.dumps(
                _problem(marked("sent more than {n} MB at once. Ask it for less."), n=RESULT_BYTES // 1_000_000)
            )
        print(line, flush=True)

    def _scrubbed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._scrubbed(key): self._scrubbed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._scrubbed(item) for item in value]
        return _without(self._secrets, value) if isinstance(value, str) else value


def _problem(phrase: str, said: str = "", **values: object) -> dict[str, object]:
    """Friday translates the phrase and fills its fields from the rest."""
    return {"problem": phrase, "said": said, **{name: str(value) for name, value in values.items()}}


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _without(secrets: list[str], text: str) -> str:
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return text


def _value(result: CallToolResult) -> Any:
    match result.structured_content:
        case None:
            return _text(result)
        case {"result": value, **others} if not others:  # how servers wrap a value that isn't an object
            return value
    return result.structured_content


def _text(result: CallToolResult) -> str:
    return "\n".join(map(_block_text, result.content))


def _block_text(block: ContentBlock) -> str:
    match block:
        case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
            return text
        case ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out: Friday passes on only text and structured results]"


if __name__ == "__main__":
    logging.disable()  # the SDK's messages quote addresses
    order = json.loads(sys.stdin.buffer.readline())
    asyncio.run(Host(Server(**order["server"]), order["start_seconds"]).serve())
    os._exit(0)  # a thread may still be reading
