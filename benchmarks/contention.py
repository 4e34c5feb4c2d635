"""Clients on several loopback addresses search, while one address does its worst.

The one address has its own process, so that its threads take no time from the clients that are
being timed.
"""

import multiprocessing
import re
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from threading import Thread
from urllib.parse import urlencode, urlsplit

import numpy as np

from benchmarks.report import print_table
from lexema import Collection
from lexema.web.server.listening import listen

GREEDY = "127.0.0.2"
OTHERS = ["127.0.0.3", "127.0.0.4", "127.0.0.5"]
QUERIES = ["prazo", "crime", "contrato trabalho", "licença", "servidor público", "pena OU multa"]
PAUSE_SECONDS = 0.1  # a steady pace, or quiet moments would give most of the searches
TIMEOUT_SECONDS = 60
COMMON_WORDS = "de a o e do da que em para no os na dos por ou com as ao das se"
COSTLY_QUERIES = [
    " OU ".join(f"={word}" for word in COMMON_WORDS.split()),
    " OU ".join(f"*{first}{second}" for first in "aeiou" for second in "aeosrmlz"),
    "*ção *mento",
    "de PROX1000 de",
]
SEARCHES = [f"/api/search?{urlencode({'q': each, 'limit': 100})}" for each in COSTLY_QUERIES]
EXPORTS = ["/export.csv?q=de", "/export.json?q=lei", "/api/documents?id=lei+10406"]
# What the one address does: on how many connections, to which paths, and whether it reads.
LOADS = {
    "Nothing": (0, [], True),
    "The costliest searches, 32 at once": (32, SEARCHES, True),
    "Exports and whole codes, 32 at once": (32, EXPORTS, True),
    "The same, never read": (32, EXPORTS, False),
    "Result pages, 32 at once": (32, ["/?q=lei"], True),
    "Wrong passwords, 32 at once": (32, ["/sign-in"], True),
    "600 silent connections": (600, [], False),
}


def measure(folder: Path, seconds: float) -> None:
    """Each load meets a new server of the collection in `folder`, for `seconds`."""
    rows = []
    for name, load in LOADS.items():
        with _process(_serve, folder) as address, _process(_press, address, *load):
            with ThreadPoolExecutor(len(OTHERS)) as pool:
                clients = [pool.submit(_search, address, each, seconds) for each in OTHERS]
            times, are_right = zip(*(e for each in clients for e in each.result()), strict=True)
        percentiles = (f"{1000 * each:.1f} ms" for each in np.percentile(times, [50, 95]))
        rows.append([name, f"{len(times):,}", are_right.count(False), *percentiles])
    headings = ["One address sends", "Others' searches", "Errors", "Median", "95th percentile"]
    print_table("", headings, rows)


@contextmanager
def _process(target, *arguments) -> Iterator:
    """Gives what the process sends when it is ready, and ends it afterwards."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        process.kill()
        process.join()


def _serve(pipe, folder: Path) -> None:
    collection = Collection(folder)
    for query in QUERIES:
        collection.search(query)
    server = listen(collection, "127.0.0.1", 0)
    pipe.send(urlsplit(server.address).netloc)
    server.run()


def _connect(address: str, source: str) -> HTTPConnection:
    return HTTPConnection(address, timeout=TIMEOUT_SECONDS, source_address=(source, 0))


def _press(pipe, address: str, connections: int, paths: list[str], reads: bool) -> None:
    def repeat(link: HTTPConnection, number: int) -> None:
        for path in islice(cycle(paths), number, None):
            try:
                link.request("GET", path)
                if not reads:
                    return
                page = (response := link.getresponse()).read()
                if path == "/sign-in":
                    _guess_password(link, page, response.headers.get("Set-Cookie", ""))
            except (OSError, HTTPException):
                link.close()

    links = [_connect(address, GREEDY) for _ in range(connections)]
    for number, link in enumerate(links):
        link.connect()
        if not reads:
            link.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        Thread(target=repeat, args=(link, number), daemon=True).start()
    pipe.send("started")
    with suppress(EOFError):
        pipe.recv()


def _guess_password(link: HTTPConnection, page: bytes, cookie: str) -> None:
    token = re.search(rb'name="csrf_token" value="(.*?)"', page)[1]
    headers = {"Cookie": cookie.split(";")[0], "Content-Type": "application/x-www-form-urlencoded"}
    link.request("POST", "/sign-in", b"name=ana&password=wrong&csrf_token=" + token, headers)
    link.getresponse().read()


def _search(address: str, source: str, seconds: float) -> list[tuple[float, bool]]:
    """Each search's seconds, and whether it succeeded. Each has a new connection."""
    answers, queries = [], cycle(QUERIES)
    time.sleep(PAUSE_SECONDS * OTHERS.index(source) / len(OTHERS))
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        is_right = False
        with suppress(OSError, HTTPException), closing(_connect(address, source)) as link:
            link.request("GET", f"/api/search?{urlencode({'q': next(queries)})}")
            response = link.getresponse()
            is_right = bool(response.read()) and response.status == 200
        answers.append((taken := time.perf_counter() - start, is_right))
        time.sleep(max(PAUSE_SECONDS - taken, 0))
    return answers
