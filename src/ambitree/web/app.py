"""The routes."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, get_args

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ambitree.errors import AmbitreeError
from ambitree.output import ParseFormat
from ambitree.web import requests
from ambitree.web.jobs import Jobs, exported
from ambitree.web.requests import Kind
from ambitree.web.scheduler import Job, Refusal, Scheduler

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")

_STATIC = Path(__file__).parent / "static"
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_JSON = "application/json"


def make_app(jobs: Jobs, scheduler: Scheduler, hosts: Sequence[str]) -> Starlette:
    """A request must name one of the `hosts`, or they are `*`.

    That check, and the demand for JSON, keep other sites' pages from using the server.
    """

    async def run(request: Request, job: Job[Any]) -> list[str]:
        scheduler.submit(job)
        result, departure = (
            asyncio.wrap_future(job.result),
            asyncio.ensure_future(request.receive()),
        )
        try:
            waited: list[asyncio.Future[Any]] = [result, departure]
            await asyncio.wait(waited, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientDisconnect
            return result.result()
        finally:
            result.cancel()
            departure.cancel()
            scheduler.end(job, ClientDisconnect())

    def listing(
        kind: type[Kind], make: Callable[[Kind, int], Job[Any]]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            texts = await run(request, make(*await requests.read(request, kind)))
            return Response(f'{{"sentences": [{", ".join(texts)}]}}', media_type=_JSON)

        return route

    async def entail(request: Request) -> Response:
        [text] = await run(request, jobs.entail(*await requests.read(request, requests.Entailing)))
        return Response(text, media_type=_JSON)

    async def export(request: Request) -> Response:
        body, n_bytes = await requests.read(request, requests.Exporting)
        document = await run_in_threadpool(
            exported, await run(request, jobs.export(body, n_bytes)), body.format
        )
        return Response(json.dumps({"document": document}), media_type=_JSON)

    async def page(_: Request) -> Response:
        return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def models(_: Request) -> Response:
        return JSONResponse(
            {
                "parsers": [*jobs.parsers],
                "realizers": [*jobs.realizers],
                "formats": get_args(ParseFormat),
            }
        )

    posts = {
        "parse": listing(requests.Parsing, jobs.parse),
        "correct": listing(requests.Correcting, jobs.correct),
        "interpret": listing(requests.Interpreting, jobs.interpret),
        "rewrite": listing(requests.Rewriting, jobs.rewrite),
        "realize": listing(requests.Realizing, jobs.realize),
        "entail": entail,
        "export": export,
    }
    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/models", models),
            *(Route(f"/api/{name}", route, methods=["POST"]) for name, route in posts.items()),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        exception_handlers=dict.fromkeys(
            [HTTPException, AmbitreeError, ClientDisconnect, Refusal], _refuse
        ),
    )


async def _refuse(_: Request, error: Exception) -> Response:
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, Refusal):
        status = error.status
    headers = {"Retry-After": "5"} if status in (429, 503) else None
    return Response(json.dumps({"error": message}), status, headers, _JSON)
