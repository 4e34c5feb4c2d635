"""Runs the application in waitress."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from waitress.server import MultiSocketServer, create_server

from lexema.collection import Collection
from lexema.corpus.errors import LexemaError
from lexema.web import create_app
from lexema.web.access import LARGEST_REQUEST
from lexema.web.hosts import allow_hosts, trust_proxy

# Enough that a few curators who wait for a writer leave threads for searches. More would only
# take the interpreter's lock from a reindex in the same process.
THREADS = 6
_LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Server:
    address: str  # a URL that ends in a slash
    run: Callable[[], None]


def listen(
    collection: Collection, host: str, port: int, names: Iterable[str] = (), proxy: bool = False
) -> Server:
    app = create_app(collection, host)
    allow_hosts(app, names)
    if proxy:
        trust_proxy(app)
    # Otherwise each request that waits for a thread is logged as a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=THREADS,
            # Waitress reads a whole body first. The margin lets the application word a refusal.
            max_request_body_size=2 * LARGEST_REQUEST,
            clear_untrusted_proxy_headers=not proxy,
        )
    except (OSError, ValueError) as error:
        raise LexemaError(f"Cannot listen on {host}:{port}: {error}") from error
    # A name such as localhost may give several sockets, each with a free port of its own.
    if isinstance(server, MultiSocketServer):
        host, port = server.effective_listen[0]
    else:
        port = int(server.getsockname()[1])
    host = _LOOPBACK_OF_WILDCARD.get(host, host)
    if ":" in host:
        host = f"[{host}]"
    return Server(f"http://{host}:{port}/", server.run)
