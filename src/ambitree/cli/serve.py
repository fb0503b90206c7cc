"""`ambitree serve`"""

import ipaddress
import logging
import socket
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from ambitree.cli.options import Device, Model, Threads
from ambitree.errors import AmbitreeError, needing_extra
from ambitree.parallel import count_threads

logger = logging.getLogger(__name__)


def serve(
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    model: Model = None,
    realizer: str | None = None,
    device: Device = "cpu",
    threads: Threads = None,
) -> None:
    """Serve a page and a JSON API that parse, prove, rewrite and realize. This needs the `serve` extra.

    Parameters
    ----------
    host
        The address to listen on. Any but loopback opens the server to others, with no password.
    port
        The port, or 0 for any that is free.
    realizer
        A realizer to offer before the bundled ones.
    """
    with needing_extra("serve", "the server"):
        from ambitree.web.app import LOOPBACK
        from ambitree.web.server import run
    from ambitree.parse.parser import Parser
    from ambitree.realize.realizer import Realizer
    from ambitree.ud.tree import Tree
    from ambitree.ud.word import Word
    from ambitree.web.jobs import Jobs

    n_threads = count_threads(threads)
    parser = Parser.load(model, threads=1, device=device)
    parsers: dict[str, Callable[[], Parser]] = {Path(model or "en").name: lambda: parser}
    for name in ("en", "en-fast"):
        parsers.setdefault(name, cache(partial(Parser.load, name, threads=1)))
    names = [*filter(None, [realizer]), "en", "pt"]
    realizers = {name: Realizer.load(name, threads=1) for name in names}
    # The first call loads or compiles the search, which no visitor should wait for.
    parser("Dogs bark loudly, don't they?")
    realizers["en"](Tree([Word("Dogs", head=2), Word("bark")]))

    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise AmbitreeError(
            f"cannot listen on {host}, port {port} ({error}). Give another --port or --host"
        ) from None
    # asyncio sets this only on sockets of its own. Without it, an answer can wait for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address, port, *_ = listener.getsockname()
    shown = f"[{address}]" if ":" in address else address
    hosts = [*LOOPBACK, shown, host] if ipaddress.ip_address(address).is_loopback else ["*"]
    logger.info(f"Serving on http://{shown}:{port}/ until Ctrl-C")
    run(Jobs(parsers, realizers), listener, hosts, n_threads)
