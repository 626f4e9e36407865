"""What an endpoint's complaint means: for the next attempt, and for the user."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from friday_desktop.errors import FridayError, ModelError, UsageError
from friday_desktop.language import tr
from friday_desktop.text import printable

_OVERFLOW = (
    r"context[ _](length|size|window)|(prompt|input) is too long|input token count.*exceeds|range of input length"
    r"|maximum model length|input tokens exceed"
)
_WINDOW = (
    r"(?:n_ctx\W+|context (?:length|size|window)\D{0,20}|tokens > |tokens allowed \(|should be \[1, "
    r"|model length of |limit of )(\d{3,})"
)
_NO_CREDIT = r"insufficient[_ ](quota|balance|credits)|credit balance|arrearage"
_BAD_KEY = r"(invalid|incorrect|valid)[ _]api[ _]key|api[ _]key (not valid|expired)|api_key_invalid"
_UNKNOWN_MODEL = (
    r"model_?not_?found|deploymentnotfound|(unknown|invalid|not a valid) model"
    r"|model\b[^,;]{0,80}\b(not found|not exist)"
)
_NOT_THE_REQUEST = f"{_BAD_KEY}|{_UNKNOWN_MODEL}|{_NO_CREDIT}|content_filter"
_NO_VISION = (
    r"(image|vision|multi-?modal).{0,60}(support|missing)|(not|n't|no |un).{0,30}support.{0,30}(image|vision|multi)"
    r"|not a multi-?modal|unknown variant .image_url|content.{0,30}must be a string|required for image"
)


class Complaint(Exception):
    """An error from an endpoint, whether it came as a status or inside a reply."""

    def __init__(self, status: int, body: object, headers: Mapping[str, str] | None = None) -> None:
        self.status, self._body, self._headers = status, body, headers or {}

    @classmethod
    def inside_reply(cls, error: object) -> "Complaint":
        code = str(error.get("code")) if isinstance(error, dict) else ""
        return cls(int(code) if re.fullmatch(r"[45]\d\d", code) else 500, error)

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(pattern, str(self._body), re.IGNORECASE))

    @property
    def is_overflow(self) -> bool:
        return self.status == 413 or (self.status != 429 and self.mentions(_OVERFLOW))

    @property
    def window(self) -> int | None:
        """The size of the context, if an overflow states it."""
        found = re.search(_WINDOW, str(self._body), re.IGNORECASE)
        return int(found[1]) if found else None

    @property
    def may_be_about_the_form(self) -> bool:
        """Whether a plainer request might pass. Many endpoints don't say which part they refuse."""
        if self.mentions(_NOT_THE_REQUEST):
            return False
        return self.status in (400, 422) or self.mentions(r"response_format|json_schema|json_object|grammar")

    @property
    def is_passing(self) -> bool:
        if self.status == 402:  # OpenRouter names a wait when the credit is only held by calls in flight.
            return self.retry_after is not None
        return (self.status in (408, 409, 429) or self.status >= 500) and not self.mentions(_NO_CREDIT)

    @property
    def retry_after(self) -> float | None:
        """The seconds that the endpoint asks us to wait."""
        for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
            if re.fullmatch(r"\d{1,9}(\.\d+)?", value := self._headers.get(name, "")):
                return float(value) * unit
        with suppress(ValueError):
            return max(0, parsedate_to_datetime(self._headers.get("retry-after", "")).timestamp() - time.time())
        return None

    @property
    def is_about_pictures(self) -> bool:
        is_refusal = self.status in (400, 404, 415, 422, 500, 501) and not self.mentions(_NOT_THE_REQUEST)
        return is_refusal and self.mentions(_NO_VISION)

    @property
    def is_about_transcribing(self) -> bool:
        """Whether a transcription failed for want of the API or of the model."""
        lacks_it = self.status in (200, 404, 405, 415, 501) or self.mentions(f"{_UNKNOWN_MODEL}|not support")
        return lacks_it and not self.mentions(f"{_BAD_KEY}|{_NO_CREDIT}")

    def quoted(self, key: str | None) -> str:
        """Its status and its words, to follow a clause."""
        words = " ".join(_message(self._body).split())
        words = printable(words.replace(key, "[key]") if key and len(key) > 3 else words)[:300].rstrip(".")
        return f" ({self.status}: {words})" if words and not words.startswith("<") else f" ({self.status})"

    def for_user(self, base_url: str, model: str, key: str | None) -> FridayError:
        said = self.quoted(key)
        if self.status == 402 or self.mentions(_NO_CREDIT):
            return UsageError(
                tr(
                    "The account at {address} has no credit{said}. Add some, or choose another model.",
                    address=base_url,
                    said=said,
                )
            )
        if self.status == 401 or self.mentions(_BAD_KEY):
            # Its words are left out, because they often quote a part of the key.
            problem = tr("{address} refused the API key.") if key else tr("{address} needs an API key.")
            advice = tr("Enter a valid one in Settings or with `friday setup`, or correct OPENAI_API_KEY.")
            return UsageError(f"{problem.format(address=base_url)} {advice}")
        if self.status == 403:
            return UsageError(
                tr(
                    "{address} denied access{said}. Check what the API key is allowed to use.",
                    address=base_url,
                    said=said,
                )
            )
        if model and self.mentions(_UNKNOWN_MODEL):
            return UsageError(
                tr(
                    "{address} has no model named {model}{said}. Choose another in Settings or with `friday setup`.",
                    address=base_url,
                    model=model,
                    said=said,
                )
            )
        if self.status in (404, 405) or self.status < 400:
            return UsageError(
                tr(
                    "{address} has no such API or model{said}. "
                    "Check the model's name and the address, which usually ends in /v1, in Settings or with `friday "
                    "setup`.",
                    address=base_url,
                    said=said,
                )
            )
        if self.status == 429:
            wait = tr("in {n:.0f} seconds", n=self.retry_after) if self.retry_after else tr("in a minute")
            return ModelError(
                tr("{address} is limiting requests{said}. Try again {wait}.", address=base_url, said=said, wait=wait)
            )
        if self.is_passing:
            return ModelError(
                tr("The model service at {address} failed{said}. Try again later.", address=base_url, said=said)
            )
        return ModelError(
            tr("{address} refused the request{said}. Reword it, or choose another model.", address=base_url, said=said)
        )


def _message(body: object) -> str:
    """The sentence in an error body, which may be a text, an object or a list of either."""
    if isinstance(body, list) and body:
        return _message(body[0])
    if isinstance(body, dict):
        return _message(body.get("error") or body.get("message") or body.get("detail") or body.get("msg"))
    return str(body or "")
