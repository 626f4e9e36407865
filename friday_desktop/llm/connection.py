"""Single requests to one endpoint, through the `openai` client. Importing this is slow."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urljoin

import httpx2
import openai

from friday_desktop.errors import FridayError, ModelError
from friday_desktop.language import tr
from friday_desktop.llm.addresses import is_loopback, is_the_environments
from friday_desktop.llm.failures import Complaint
from friday_desktop.llm.keys import checked
from friday_desktop.llm.model import OnText
from friday_desktop.llm.providers import Provider
from friday_desktop.llm.reply import Reply
from friday_desktop.llm.web import cause, client_for

_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}


class Dropped(ModelError):
    """The connection broke before any reply, as one that was kept open may."""


class Connection:
    """`patience` is how many seconds the endpoint may stay silent."""

    def __init__(self, base_url: str, key: str | None, provider: Provider, patience: float) -> None:
        self.base_url, self.provider, self._patience = base_url, provider, patience
        self._key = checked(key) if key else None
        http = client_for(base_url, None)
        http.event_hooks = {"request": [self._sign]}
        self._client = openai.AsyncOpenAI(
            base_url=base_url, api_key="unused", http_client=http, timeout=http.timeout, max_retries=0
        )

    async def chat(self, request: dict[str, Any], on_text: OnText | None = None) -> Reply:
        """Raises a Complaint for whatever the endpoint itself calls an error."""
        reply = Reply()
        async with self._guarded() as silence:
            # Plain dictionaries: providers stray from the typed chunks, which are also slow to import and build.
            stream = await self._client.post(
                "/chat/completions", body=request, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
            )
            async with stream:
                kind = stream.response.headers.get("content-type", "")
                if "application/json" in kind or "html" in kind or not request.get("stream"):
                    reply.add(json.loads(await stream.response.aread()))
                    return reply
                with suppress(openai.APIConnectionError):  # Whether the reply is whole shows in its finish reason.
                    async for chunk in stream:
                        reply.add(chunk)
                        if on_text:
                            on_text(reply.content)
                        silence.reschedule(asyncio.get_running_loop().time() + self._patience)
        return reply

    async def transcription(self, model: str, mp3: bytes) -> str:
        async with self._guarded():
            response = await self._client.post(
                "/audio/transcriptions",
                body={"model": model},
                files=[("file", ("sound.mp3", mp3, "audio/mpeg"))],
                options={"headers": {"Content-Type": "multipart/form-data"}},
                cast_to=httpx2.Response,
            )
            reply = response.json()
        if not isinstance(reply, dict) or not isinstance(reply.get("text"), str):
            raise Complaint(response.status_code, reply)  # Some servers answer an unknown path with 200.
        return str(reply["text"]).strip()

    def quote(self, complaint: Complaint) -> str:
        return complaint.quoted(self._key)

    async def models(self) -> list[str]:
        """The endpoint's chat models, the best guess first. Not every endpoint lists them."""
        try:
            rows = await self._rows(f"{self.base_url}/models")
        except Complaint as complaint:
            if complaint.status in (404, 405, 501):
                return []
            raise self.explain(complaint) from None
        return self.provider.ranked([row["id"] for row in rows if isinstance(row.get("id"), str)])

    async def loaded_window(self, model: str) -> int | None:
        """The context size that a local server has given a model, if it tells."""
        with suppress(Complaint, FridayError):
            for row in await self._rows(urljoin(self.base_url, self.provider.loaded_models_path)):
                if row.get("name") in (model, f"{model}:latest") and isinstance(row.get("context_length"), int):
                    return int(row["context_length"])
        return None

    def explain(self, complaint: Complaint, model: str = "") -> FridayError:
        return complaint.for_user(self.base_url, model, self._key)

    async def close(self) -> None:
        await self._client.close()

    async def _rows(self, url: str) -> list[dict[str, Any]]:
        async with self._guarded():
            listing = (await self._client.get(url, cast_to=httpx2.Response)).json()
        rows = listing.get("data") or listing.get("models") if isinstance(listing, dict) else listing
        return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []

    async def _sign(self, request: httpx2.Request) -> None:
        """`openai` adds headers from OPENAI_* variables, which no other endpoint may see."""
        if not is_the_environments(self.base_url):
            for name in set(request.headers) - _PLAIN_HEADERS:
                del request.headers[name]
        if self._key:
            headers = {"authorization": "Bearer {key}", **self.provider.headers}
            request.headers.update({name: value.format(key=self._key) for name, value in headers.items()})

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[asyncio.Timeout]:
        try:
            async with asyncio.timeout(self._patience) as silence:
                yield silence
        except TimeoutError:
            raise ModelError(
                tr(
                    "{address} sent nothing for {patience:g} seconds. "
                    "Try again, or raise model_timeout in the settings.",
                    address=self.base_url,
                    patience=self._patience,
                )
            ) from None
        except openai.APIStatusError as error:
            raise Complaint(error.status_code, error.body, error.response.headers) from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            advice = tr("Start the model's server") if is_loopback(self.base_url) else tr("Check the network")
            broke = isinstance(error.__cause__, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError)
            message = tr(
                "Friday can't reach {address}: {error}. {advice}, or correct the address.",
                address=self.base_url,
                error=cause(error),
                advice=advice,
            )
            raise (Dropped if broke else ModelError)(message) from None
        except openai.APIError as error:
            raise Complaint.inside_reply(error.body) from None
        except ValueError:
            raise ModelError(
                tr(
                    "{address} sent something other than a model's reply, such as a web page. "
                    "Check the address, which usually ends in /v1.",
                    address=self.base_url,
                )
            ) from None
