"""Waitress's connections, changed so that no client can fill the disk or keep others out.

Waitress reads a whole body before the application sees a request, and stops accepting connections
at its limit. These subclasses use its internals, which is why its version is pinned.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any

from flask import Flask
from flask_login import current_user
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from lexema.corpus.errors import LexemaError
from lexema.web.access.guards import (
    LARGEST_ANONYMOUS_REQUEST,
    LARGEST_REQUEST,
    READING_METHODS,
    largest_body,
)
from lexema.web.access.hosts import client_network
from lexema.web.server.scheduling import Client

# A browser shows a refusal only if it could finish sending. So the rest of a refused body is read
# and dropped, if the whole is at most this many times what its sender is allowed.
DROPPED_PER_ALLOWED = 8
MOST_UNSENT_BYTES = 256 << 20  # of answers that wait on disk for slow readers
MOST_UNSENT_BEFORE_NEXT = 1 << 20


@dataclass(frozen=True)
class Site:
    app: Flask
    proxy: bool
    most_connections: int


class _Request(HTTPRequestParser):
    """Learns who is asking from the headers, and takes no more of the body than they may send."""

    headers: dict[str, str]

    def __init__(self, connection: "Connection") -> None:
        super().__init__(connection.adj)
        self._connection = connection
        self.client = connection.client
        self._largest_body = LARGEST_ANONYMOUS_REQUEST
        self._bytes_to_drop = 0

    def received(self, data: bytes) -> int:
        if self._bytes_to_drop:
            self._bytes_to_drop = max(self._bytes_to_drop - len(data), 0)
            self.completed = not self._bytes_to_drop
            return len(data)
        had_headers = self.headers_finished
        consumed = super().received(data)
        if self.headers_finished and not had_headers and not self.empty and not self.error:
            self._identify()
            self._connection.client = self.client
        if self.error:
            self.expect_continue = False  # or waitress would ask for the body all the same
        elif max(self.content_length, self.body_bytes_received) > self._largest_body:
            self._refuse_body()
            return consumed if self._bytes_to_drop else len(data)
        return consumed

    def _identify(self) -> None:
        site, address = self._connection.site, self._connection.addr[0]
        if site.proxy:
            address = self.headers.get("X_FORWARDED_FOR", "").rpartition(",")[2].strip() or address
        self.client = Client(client_network(address))
        has_cookie = site.app.config["SESSION_COOKIE_NAME"] in self.headers.get("COOKIE", "")
        if not has_cookie and "AUTHORIZATION" not in self.headers:
            return
        environ = WSGITask(self._connection, self).get_environment()  # type: ignore[arg-type]
        try:
            with site.app.request_context(environ):
                self._largest_body = largest_body()
                if current_user.is_authenticated:
                    is_change = environ["REQUEST_METHOD"] not in READING_METHODS
                    self.client = Client(self.client.address, current_user.name, is_change)
        except LexemaError:
            pass  # the application meets the same error, and reports it

    def _refuse_body(self) -> None:
        """The application gets no body and a length that nobody may send, and words the refusal."""
        is_small = self.content_length <= DROPPED_PER_ALLOWED * self._largest_body
        if is_small and not self.expect_continue:
            self._bytes_to_drop = self.content_length
        self.close()
        self.body_rcv, self.expect_continue = None, False
        self.headers.update(CONTENT_LENGTH=str(LARGEST_REQUEST + 1), CONNECTION="close")
        self.completed = not self._bytes_to_drop


class Connection(HTTPChannel):
    requests_lock: Lock
    _map: dict[int, Any]

    def __init__(self, site: Site, server: Any, sock: Any, addr: Any, adj: Any, map: Any) -> None:
        self.site, self.client = site, Client(client_network(addr[0]))
        self.parser_class = lambda _adjustments: _Request(self)  # type: ignore[assignment]
        super().__init__(server, sock, addr, adj, map)
        if len(map) > site.most_connections:
            self._close_one_of_greediest(lambda _: 1)

    def received(self, data: bytes) -> bool:
        is_taken = super().received(data)
        if self.requests and sum(map(_unsent, self._others())) > MOST_UNSENT_BYTES:
            self._close_one_of_greediest(_unsent)
        return is_taken

    def writable(self) -> bool:
        """A request's thread sends what it can itself. Waitress would spin until it had done so."""
        return not self.requests and bool(super().writable())

    def service(self) -> None:
        """A client that sends requests ahead without reading the answers has to send them again."""
        if self.total_outbufs_len <= MOST_UNSENT_BEFORE_NEXT:
            super().service()
            return
        with self.requests_lock:
            self.close_when_flushed, self.requests = True, []

    def _others(self) -> list["Connection"]:
        return [e for e in self._map.values() if isinstance(e, Connection) and e is not self]

    def _close_one_of_greediest(self, share: Callable[["Connection"], int]) -> None:
        """Of the address that holds the most: the longest silent, and an idle one if it has any."""
        by_address = defaultdict(list)
        for each in filter(share, self._others()):
            by_address[each.client.address].append(each)
        if held := max(by_address.values(), key=lambda e: sum(map(share, e)), default=None):
            min(held, key=lambda each: (bool(each.requests), each.last_activity)).handle_close()


def _unsent(connection: Connection) -> int:
    """A curator's export may be of any size."""
    return 0 if connection.client.curator else connection.total_outbufs_len
