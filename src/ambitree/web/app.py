"""The routes, and the checks on each request."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ambitree.errors import AmbitreeError, checked_nbest
from ambitree.files import lines_of
from ambitree.parallel import map_batches
from ambitree.parse.parser import BATCH_SIZE, Parser
from ambitree.realize.realizer import Realizer
from ambitree.text.sentences import sentences_of_text
from ambitree.ud import conllu
from ambitree.web import answers

MAX_REQUEST_BYTES = 1_000_000
MAX_NBEST = 20
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")

_STATIC = Path(__file__).parent / "static"
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


def make_app(
    parser: Parser, realizers: Mapping[str, Realizer], n_threads: int, hosts: Sequence[str]
) -> Starlette:
    """The first realizer is the default. A request must name one of the `hosts`, or they are `*`.

    That check, and the demand for JSON, keep other sites' pages from using the server.
    """

    # All requests share these threads, and take turns at them a batch at a time.
    pool = ThreadPoolExecutor(n_threads)

    async def answer(work: Callable[..., Iterable[object]], items: Iterable[object]) -> Response:
        results = map_batches(
            lambda batch: map(json.dumps, work(batch)),
            enumerate(items),
            batch_size=BATCH_SIZE,
            n_threads=n_threads,
            pool=pool,
        )
        content = await run_in_threadpool(", ".join, results)
        return Response(f'{{"sentences": [{content}]}}', media_type="application/json")

    async def page(_: Request) -> Response:
        return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def models(_: Request) -> Response:
        return JSONResponse({"realizers": [*realizers]})

    async def parse(request: Request) -> Response:
        body = await _read(request)
        sentences = sentences_of_text(
            _field(body, "text", "", required=True), parser.config.language
        )
        return await answer(partial(answers.parse, parser, *_options(body)), sentences)

    async def realize(request: Request) -> Response:
        body = await _read(request)
        name = _field(body, "model", next(iter(realizers)))
        if name not in realizers:
            raise AmbitreeError(f"the model must be one of: {', '.join(realizers)}")
        trees = conllu.read(lines_of(_field(body, "conllu", "", required=True), "conllu"), "conllu")
        return await answer(partial(answers.realize, realizers[name], *_options(body)), trees)

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/models", models),
            Route("/api/parse", parse, methods=["POST"]),
            Route("/api/realize", realize, methods=["POST"]),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        exception_handlers=dict.fromkeys([HTTPException, AmbitreeError, ClientDisconnect], _refuse),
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


def _options(body: dict[str, Any]) -> tuple[int, bool]:
    return checked_nbest(_field(body, "nbest", 1), MAX_NBEST), _field(body, "pictures", False)


def _refuse(_: Request, error: Exception) -> Response:
    status, message = (
        (error.status_code, error.detail) if isinstance(error, HTTPException) else (400, str(error))
    )
    return Response(json.dumps({"error": message}), status, media_type="application/json")
