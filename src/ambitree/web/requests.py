"""The fields of each request, and the reading of one."""

import json
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request

from ambitree.errors import AmbitreeError
from ambitree.output import ParseFormat
from ambitree.rewrite import Number, Tense, Voice
from ambitree.web.scheduler import Refusal

MAX_REQUEST_BYTES = 1_000_000
MAX_NBEST = 20


class Body(Struct, forbid_unknown_fields=True, kw_only=True):
    model: str | None = None


class Pictured(Body, kw_only=True):
    nbest: int = 1
    pictures: bool = False
    width: Annotated[int, Meta(ge=200, le=100_000)] | None = None
    """The pixels that a picture has to fit."""


class Parsing(Pictured, kw_only=True):
    text: str
    input: Literal["text", "lines", "tokens", "conllu", "supertags", "auto"] = "text"
    root: list[str] = []


class Correction(Struct, forbid_unknown_fields=True, kw_only=True):
    """One sentence, as its `text` or its `words`."""

    text: str = ""
    words: list[str] = []
    supertags: dict[int, str] = {}
    phrases: Annotated[list[tuple[int, int]], Meta(max_length=250)] = []
    reading: Annotated[int, Meta(ge=0, lt=MAX_NBEST)] = 0
    """For an export: which of its different readings to take, counted from 0."""


class Correcting(Pictured, kw_only=True):
    sentences: list[Correction]
    different: bool = False
    """Whether an alternative must have another UD tree."""


class Exporting(Body, kw_only=True):
    sentences: list[Correction]
    format: ParseFormat


class Interpreting(Body, kw_only=True):
    text: str
    input: Literal["text", "lines", "tokens"] = "text"


class Entailing(Body, kw_only=True):
    premises: list[str]
    hypothesis: str
    same_scene: bool = False


class Rewriting(Body, kw_only=True):
    text: str
    tense: Tense | None = None
    negate: bool = False
    question: bool = False
    voice: Voice | None = None
    subject: Number | None = None
    replace: dict[str, str] = {}


class Realizing(Pictured, kw_only=True):
    conllu: str
    input: Literal["conllu", "sr19"] = "conllu"
    keep_order: list[str] | str = []
    force: bool = False


Kind = TypeVar("Kind", bound=Body)


async def read(request: Request, kind: type[Kind]) -> tuple[Kind, int]:
    """The request's fields, and its size in bytes."""
    if (
        request.headers.get("content-type", "").partition(";")[0].strip().lower()
        != "application/json"
    ):
        raise Refusal(415, "send JSON, with the header Content-Type: application/json")
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_REQUEST_BYTES:
            raise Refusal(
                413, f"the request has over {MAX_REQUEST_BYTES:,} bytes. Send it in parts"
            )
    try:
        body = json.loads(data)  # unlike msgspec's reader, it lets half an emoji be text
    except (ValueError, RecursionError) as error:
        raise AmbitreeError(f"the request is not JSON: {error}") from None
    try:
        return msgspec.convert(body, kind, str_keys=True), len(data)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise AmbitreeError(
            f"{error}. Send an object with these fields: {', '.join(kind.__struct_fields__)}"
        ) from None
