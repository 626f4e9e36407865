"""How to reach a server, as an `mcpServers` block says it, and which parts of that are secret."""

import json
import os
import re
import shlex
import sys
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import TypeAdapter, ValidationError

from friday_desktop.errors import UsageError, explain
from friday_desktop.language import tr
from friday_desktop.text import printable

MAX_BLOCK_CHARS = 1_000_000
_PLAIN_PATH = re.compile(r"(/(mcp|sse|api|http|stream|v\d{1,2}))*/?")
_SECRET_NAME = r"(?:key|token|secret|pass(?:word|wd|phrase)?|pwd|credentials?)"
_SECRET_ARGUMENT = re.compile(
    rf"""
      (?: (?:api|access|secret)[_-]?key | token | secret | password )[=:][ ]?
      (?![$~./]) [^\s"']{{8}}
    | (?<!\S) --[\w-]*(?:api[_-]?key|token|secret|password)[ ] (?![-$~./]) [^\s"']{{8}}
    | \bbearer[ ] (?!\$) \S{{8}}
    | :// [^\s:/@]* : (?!\$) [^\s/@]+ @
    | :// \S* [?&] \w*{_SECRET_NAME} = (?!\$) \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EXAMPLE = '{"mcpServers": {"NAME": {"command": "…"}}}'


@dataclass(frozen=True, slots=True)
class Server:
    name: str
    command: str = ""
    args: list[str] = field(default_factory=list)
    cwd: str = ""
    env: dict[str, str] = field(default_factory=dict, repr=False)
    url: str = field(default="", repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    type: Literal["stdio", "http", "sse"] = "stdio"

    @property
    def public(self) -> "Server":
        """The server as it may be stored and shown. Any unusual part of an address counts as a secret."""
        parts = urlsplit(self.url)
        is_plain = "@" not in parts.netloc and not (parts.query or parts.fragment) and _PLAIN_PATH.fullmatch(parts.path)
        url = self.url if is_plain else f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/…"
        return replace(self, url=url, env=dict.fromkeys(self.env, ""), headers=dict.fromkeys(self.headers, ""))

    @property
    def summary(self) -> str:
        """Exactly what is started or reached, without the secrets."""
        public = self.public
        lines = [
            tr("Starts {value}", value=shlex.join([self.command, *self.args]))
            if self.command
            else tr("Connects to {url}", url=public.url)
        ]
        lines += [tr("in {cwd}", cwd=shlex.quote(self.cwd))] if self.cwd else []
        lines += [tr("with the variable {name}", name=name) for name in self.env]
        lines += [tr("with the header {name}", name=name) for name in self.headers]
        return "\n".join(printable(line).replace("\n", "\\n") for line in lines)

    def secrets(self, *, strictly: bool = False) -> list[str]:
        """What to strike from the server's words, longest first. Only strictly does a mere setting count."""
        parts = urlsplit(self.url)
        named = [*self.env.items(), *self.headers.items(), *parse_qsl(parts.query)]
        named += [("", segment) for segment in parts.path.split("/")]
        found = {value for name, value in named if strictly or _looks_secret(name, value)}
        found |= {value.split()[-1] for value in found if len(value.split()) == 2}  # the token after "Bearer"
        for password in re.findall(r"://[^\s:/@]*:([^\s/]+)@", " ".join([self.url, *self.env.values()])):
            found |= {password, unquote(password)}
        return sorted((secret for secret in found if len(secret) >= 6), key=len, reverse=True)


def read_block(file: Path | None) -> str:
    """A file's text, or with none, the standard input's."""
    try:
        with file.open("rb") if file else nullcontext(sys.stdin.buffer) as stream:
            content = stream.read(MAX_BLOCK_CHARS * 4)
        return content.decode(json.detect_encoding(content))
    except OSError as error:
        raise UsageError(
            tr("Friday can't read {file}: {cause}. Check the path.", file=file, cause=error.strerror)
        ) from error
    except UnicodeError:
        raise UsageError(f"{file or 'The input'} isn't JSON text. Give a file with an mcpServers block.") from None


def servers_in(block: str) -> list[Server]:
    """The servers of a block, or of a whole settings file that has one. No error quotes a value."""
    if len(block) > MAX_BLOCK_CHARS:
        raise UsageError(tr("This is too long for an mcpServers block. Give the block alone."))
    text = block.lstrip("\ufeff").strip()
    try:
        found = json.loads(f"{{{text.rstrip(',')}}}" if text.startswith('"') else text)
    except (ValueError, RecursionError) as error:
        raise UsageError(
            tr("This isn't valid JSON: {error}. It should look like {example}.", error=error, example=_EXAMPLE)
        ) from None
    entries = found.get("mcpServers", found.get("servers", found)) if isinstance(found, dict) else None
    if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
        raise UsageError(tr("There is no mcpServers block here. It should look like {example}.", example=_EXAMPLE))
    servers = [_server(name, entry) for name, entry in entries.items() if entry.get("disabled") is not True]
    if not servers:
        raise UsageError(
            tr("The block has no server that is switched on. It should look like {example}.", example=_EXAMPLE)
        )
    if len({server.name for server in servers}) < len(servers):
        raise UsageError(tr("The names of two servers differ only in punctuation. Rename one."))
    return servers


def _server(name: str, entry: dict[str, Any]) -> Server:
    name = re.sub(r"[^\w-]+", "_", name).strip("_-")[:40] or "server"
    url = entry.get("url") or entry.get("serverUrl") or entry.get("httpUrl") or ""
    kind = "stdio" if not url else "sse" if "sse" in (entry.get("type"), entry.get("transport")) else "http"
    wanted = ("command", "headers") if url else ("command", "args", "cwd", "env")
    fields = {key: _numbers_as_text(entry[key]) for key in wanted if entry.get(key) is not None}
    try:
        server = TypeAdapter(Server).validate_python({**fields, "name": name, "url": url, "type": kind})
        _check(server)
    except ValueError as error:
        problem = explain(error) if isinstance(error, ValidationError) else error
        raise UsageError(
            tr("The server “{name}” can't be added: {problem}. Correct it and try again.", name=name, problem=problem)
        ) from None
    return server


def _numbers_as_text(value: object) -> object:
    def text(item: object) -> object:
        return json.dumps(item) if isinstance(item, int | float) else item

    if isinstance(value, dict):
        return {key: text(item) for key, item in value.items()}
    return [text(item) for item in value] if isinstance(value, list) else value


def _check(server: Server) -> None:
    if bool(server.command) == bool(server.url):
        raise ValueError(tr('it needs either a "command" or a "url"'))
    if server.url and not _is_address(server.url):
        raise ValueError(tr('its "url" must look like https://example.com/mcp'))
    for name, value in {**server.env, **server.headers, "url": server.url}.items():
        if re.search(r"\$\{[\w:-]+\}", value):
            raise ValueError(f"{name} holds a ${{…}} placeholder, where Friday needs the value itself")
    if odd := [name for name, value in server.headers.items() if not re.fullmatch(r"[!-~]([ -~]*[!-~])?", value)]:
        raise ValueError(f"the header {odd[0]} is empty, or holds a stray space or an unusual character")
    if _SECRET_ARGUMENT.search(" ".join([server.command, *server.args])):
        raise ValueError(
            tr('its command line seems to hold a secret, which any program could read. That goes in "env"')
        )


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False


def _looks_secret(name: str, value: str) -> bool:
    if os.path.isabs(value) and os.path.exists(value):
        return False
    is_named_so = re.search(f"{_SECRET_NAME}|auth(?!or(?!iz))|cookie", name, re.IGNORECASE)
    return bool(is_named_so or re.fullmatch(r"(?=.*\d)[\w+=/.~-]{16,}", value))
