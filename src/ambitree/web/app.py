"""The routes, and the checks on each request."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ambitree.ccg.parser import Parser
from ambitree.errors import AmbitreeError
from ambitree.realize.realizer import Realizer
from ambitree.web import answers

MAX_REQUEST_BYTES = 1_000_000
MAX_NBEST = 20
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")

_STATIC = Path(__file__).parent / "static"
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


def make_app(
    parser: Parser, realizers: Mapping[str, Realizer], hosts: Sequence[str] = LOOPBACK
) -> Starlette:
    """The first realizer is the default. A request must name one of the `hosts`, or they are `*`.

    That check, and the demand for JSON, keep other sites' pages from using the server.
    """

    async def page(_: Request) -> Response:
        return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def models(_: Request) -> Response:
        return JSONResponse({"realizers": [*realizers]})

    async def parse(request: Request) -> Response:
        return await _answer(answers.parse, parser, await _read(request), "text")

    async def realize(request: Request) -> Response:
        body = await _read(request)
        name = _field(body, "model", next(iter(realizers)))
        if name not in realizers:
            raise AmbitreeError(f"the model must be one of: {', '.join(realizers)}")
        return await _answer(answers.realize, realizers[name], body, "conllu")

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/models", models),
            Route("/api/parse", parse, methods=["POST"]),
            Route("/api/realize", realize, methods=["POST"]),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        exception_handlers={HTTPException: _refuse, AmbitreeError: _refuse},
    )


async def _read(request: Request) -> dict[str, Any]:
    if (
        request.headers.get("content-type", "").partition(";")[0].strip().lower()
        != "application/json"
    ):
        raise HTTPException(415, "send JSON, with the header Content-Type: application/json")
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_REQUEST_BYTES:
            raise HTTPException(
                413, f"the request has over {MAX_REQUEST_BYTES:,} bytes. Send it in parts"
            )
    try:
        body = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise AmbitreeError(f"the request is not JSON: {error}") from None
    if not isinstance(body, dict):
        raise AmbitreeError('the request must be an object, such as {"text": "Dogs bark."}')
    return body


def _field(body: dict[str, Any], name: str, default: Any, required: bool = False) -> Any:
    value = body.get(name, None if required else default)
    if type(value) is not type(default):
        kind = {str: "a string", int: "a whole number", bool: "true or false"}[type(default)]
        raise AmbitreeError(f"{name} must be {kind}")
    return value


async def _answer(
    compute: Callable[..., object], model: object, body: dict[str, Any], source: str
) -> Response:
    text, nbest = _field(body, source, "", required=True), _field(body, "nbest", 1)
    if not 1 <= nbest <= MAX_NBEST:
        raise AmbitreeError(f"nbest must be from 1 to {MAX_NBEST}")
    with_pictures = _field(body, "pictures", False)
    content = await run_in_threadpool(
        lambda: json.dumps(compute(model, text, nbest, with_pictures))
    )
    return Response(content, media_type="application/json")


def _refuse(_: Request, error: Exception) -> Response:
    status, message = (
        (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    )
    return Response(json.dumps({"error": message}), status, media_type="application/json")
