"""Runs the application in waitress."""

import gc
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from lexema.collection import Collection
from lexema.corpus.errors import LexemaError
from lexema.web import create_app
from lexema.web.access.hosts import allow_hosts, trust_proxy
from lexema.web.app_context import background
from lexema.web.background import Background
from lexema.web.server.connections import Connection, Site
from lexema.web.server.scheduling import Dispatcher

MOST_CONNECTIONS = 400  # Windows can watch 512 sockets
# A search gives up the interpreter's lock many times, and beside a busy thread it waits this long
# each time to get it back. Python's own 5 ms would make it a hundred times slower.
SWITCH_SECONDS = 0.0001
_LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Server:
    address: str  # a URL that ends in a slash
    run: Callable[[], None]
    background: Background


def listen(
    collection: Collection, host: str, port: int, names: Iterable[str] = (), proxy: bool = False
) -> Server:
    app = create_app(collection, host)
    allow_hosts(app, names)
    if proxy:
        trust_proxy(app)
    sockets: dict[int, Any] = {}
    try:
        server = create_server(
            app,
            sockets,
            _dispatcher=Dispatcher(),  # type: ignore[arg-type]
            host=host,
            port=port,
            clear_untrusted_proxy_headers=not proxy,
            asyncore_use_poll=True,
            # `Connection` has its own limits for these three. At waitress's, all clients would
            # wait for a connection, a thread would wait for a slow reader, and a refusal would
            # be in plain English text.
            connection_limit=sys.maxsize,
            outbuf_high_watermark=sys.maxsize,
            max_request_body_size=sys.maxsize,
        )
    except (OSError, ValueError) as error:
        raise LexemaError(f"Cannot listen on {host}:{port}: {error}") from error
    site = Site(app, proxy, _most_connections())
    for listener in sockets.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = partial(Connection, site)  # type: ignore[assignment]
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # or each full collection stops all requests, to go through every imported module
    # A name such as localhost may give several sockets, each with a free port of its own.
    if isinstance(server, MultiSocketServer):
        host, port = server.effective_listen[0]
    else:
        port = int(server.getsockname()[1])
    host = _LOOPBACK_OF_WILDCARD.get(host, host)
    if ":" in host:
        host = f"[{host}]"
    with app.app_context():
        return Server(f"http://{host}:{port}/", server.run, background())


def _most_connections() -> int:
    """Each may need a temporary file besides its socket, and the collection needs files too."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MOST_CONNECTIONS if files < 0 else min(MOST_CONNECTIONS, files // 3)
