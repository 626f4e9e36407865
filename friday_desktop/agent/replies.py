"""The forms of the model's replies, and a reader that takes them however they are wrapped."""

import json
import re
import sys
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from friday_desktop.plan import Plan, Step

TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": TEXT}
_ANY_OBJECT = {"type": "object", "additionalProperties": True}  # some decoders would otherwise allow only {}
_OBJECT_START = re.compile(r'\{\s*"')
_STARTS_TRIED = 200


def form_of(required: list[str], **properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _with(form: dict[str, Any], **properties: Any) -> dict[str, Any]:
    return {**form, "properties": form["properties"] | properties}


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)
    form: ClassVar[dict[str, Any]]  # written out, because a generated schema would be several times as long

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, fields: Any) -> Any:
        return (
            {key: value for key, value in fields.items() if value is not None} if isinstance(fields, dict) else fields
        )

    @classmethod
    def read(cls, text: str) -> Self:
        """The last JSON object in the text that has one of this form's fields. Raises ValueError if there is none."""
        decoder, found, position, complaint = json.JSONDecoder(strict=False), None, 0, "it holds no JSON object"
        for _ in range(_STARTS_TRIED):
            if not (start := _OBJECT_START.search(text, position)):
                break
            try:
                value, position = decoder.raw_decode(text, start.start())
            except json.JSONDecodeError as error:
                # What lies inside a broken object is no reply.
                position, complaint = max(start.end(), error.pos), f"its JSON is broken ({error})"
                continue
            except RecursionError:
                raise ValueError("it is nested too deeply") from None
            if value.keys() & cls.model_fields.keys():
                found = value
        if found is None:
            raise ValueError(complaint)
        return cls.model_validate(found)


class PlannerReply(Reply):
    form = form_of(
        [],
        steps={
            "type": "array",
            "items": form_of(
                ["id", "title"],
                id=TEXT,
                title=TEXT,
                needs=_TEXTS,
                tool=TEXT,
                shell=TEXT,
                python=TEXT,
                **({"applescript": TEXT} if sys.platform == "darwin" else {}),
                args=_ANY_OBJECT,
                uses=_TEXTS,
                inputs=_TEXTS,
                packages=_TEXTS,
            ),
        },
        assumptions=_TEXTS,
        answer=TEXT,
        question=TEXT,
        cannot=TEXT,
    )

    revising_form: ClassVar = _with(form, drop=_TEXTS)
    remembering_form: ClassVar = _with(form, remember=_TEXTS, profile=_TEXTS, keywords=TEXT, forget=_TEXTS)

    steps: list[Step] = []
    drop: list[str] = []
    assumptions: list[str] = []
    answer: str = ""
    question: str = ""
    cannot: str = ""
    remember: list[str] = []
    profile: list[str] = []
    forget: list[str] = []
    keywords: str | list[str] = ""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.steps or self.drop or self.words or self.remember or self.profile or self.forget):
            raise ValueError("it has none of steps, answer, question and cannot")
        return self

    def empties(self, plan: Plan) -> bool:
        return not self.steps and {step.id for step in plan.steps} <= set(self.drop)

    @property
    def words(self) -> str:
        return self.cannot or self.question or self.answer


class Review(Reply):
    form = form_of(
        ["verdict"],
        verdict={"enum": ["done", "repair", "replan", "failed"]},
        step=TEXT,
        reason=TEXT,
        answer=TEXT,
    )

    verdict: Literal["done", "repair", "replan", "failed"]
    step: str = ""
    reason: str = ""
    answer: str = ""
    scores: dict[str, float] = {}
    # These are checked only when they are used, for they aren't worth failing finished work for.
    examples: Any = None
    again: Any = None
    notes: Any = None

    @classmethod
    def form_for(cls, *, may_score: bool, may_note: bool, may_repeat: bool) -> dict[str, Any]:
        scoring = {"scores": _ANY_OBJECT, "examples": _ANY_OBJECT} if may_score else {}
        return _with(
            cls.form, **({"again": TEXT} if may_repeat else {}), **({"notes": _TEXTS} if may_note else {}), **scoring
        )

    @field_validator("scores", mode="before")
    @classmethod
    def _drop_unusable(cls, scores: Any) -> dict[str, float]:
        """A score isn't worth failing finished work for."""
        given = scores.items() if isinstance(scores, dict) else ()
        numbers = {key: float(score) for key, score in given if re.fullmatch(r"\d\d?(\.\d+)?", str(score))}
        return {key: score for key, score in numbers.items() if score <= 10}
