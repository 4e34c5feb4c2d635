"""Clients search a loopback server, while its own process reindexes without a pause.

Each reindex adds or removes the same part of the corpus, so only two states are whole. A result is
partial if its total and its hits are those of neither. Then they search beside one
greedy address: see `contention`.
"""

import json
import multiprocessing
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import numpy as np

from benchmarks import contention
from benchmarks.data import read_records, shared_file, write_records
from benchmarks.report import print_table
from lexema import Collection
from lexema.web.server.listening import listen

CORPUS = "corpora/br_core.jsonl"
LARGE_CORPUS = "corpora/br_laws.jsonl.xz"
CLIENTS = 16
QUERIES = ["crime", "prazo", "lei", "contrato trabalho", '"ministério público"', "pena OU multa"]
TIMEOUT_SECONDS = 60


class Answer(NamedTuple):
    seconds: float
    outcome: str  # "with", "without", "partial" or "error"


def add_options(parser) -> None:
    parser.add_argument(
        "--serving-seconds",
        type=float,
        default=60,
        metavar="SECONDS",
        help="how long clients search during reindexing; a third of it for each load (default: 60)",
    )


def run(options: Namespace) -> None:
    _beside_reindexing(options.serving_seconds)
    with TemporaryDirectory() as name:
        texts = write_records(Path(name, "laws.jsonl"), read_records(shared_file(LARGE_CORPUS)))
        with Collection(Path(name, "collection")) as collection:
            collection.index(texts)
            collection.accounts.add("ana", token_hex())
        contention.measure(collection.folder, options.serving_seconds / 3)


def _beside_reindexing(seconds: float) -> None:
    context = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as name:
        folder = Path(name)
        states = _prepare(folder)
        ours, theirs = context.Pipe()
        server = context.Process(target=_serve, args=(folder, theirs))
        server.start()
        theirs.close()
        with ours:  # closing it ends the server
            address = ours.recv()
            idle = _load(address, states, seconds / 6)
            ours.send("reindex")
            busy = _load(address, states, seconds)
            ours.send("stop")
            ours.recv()
        server.join()
    if not {"with", "without"} <= {answer.outcome for answer in busy}:
        raise SystemExit("No reindex ended while the clients searched. Raise --serving-seconds.")
    print_table(
        "",
        ["Server", "Searches", "Errors", "Partial results", "Median", "95th percentile"],
        [_row(f"Idle, {seconds / 6:.0f} s", idle), _row(f"Reindexing, {seconds:.0f} s", busy)],
    )


def _prepare(folder: Path) -> dict[str, dict[tuple, str]]:
    """By query: the name of the state that each right result belongs to."""
    records = list(read_records(shared_file(CORPUS)))
    (folder / "texts").mkdir()
    write_records(folder / "texts/kept.jsonl", (r for n, r in enumerate(records) if n % 4))
    write_records(folder / "moving.jsonl", records[::4])
    states = {query: {} for query in QUERIES}
    with Collection(folder / "collection") as collection:
        for state in "with", "without":
            _move(folder)
            collection.index(folder / "texts")
            for query in QUERIES:
                page = collection.search(query)
                states[query][page.total, *(hit.id for hit in page.hits)] = state
    return states


def _move(folder: Path) -> None:
    inside, outside = folder / "texts/moving.jsonl", folder / "moving.jsonl"
    inside.rename(outside) if inside.exists() else outside.rename(inside)


def _serve(folder: Path, pipe) -> None:
    collection = Collection(folder / "collection")
    server = listen(collection, "127.0.0.1", 0)
    Thread(target=server.run, daemon=True).start()
    pipe.send(server.address)
    pipe.recv()
    while not pipe.poll():
        _move(folder)
        collection.index()
    pipe.recv()
    pipe.send("stopped")


def _load(address: str, states: dict, seconds: float) -> list[Answer]:
    end = time.perf_counter() + seconds

    def client(number: int) -> list[Answer]:
        answers, queries = [], islice(cycle(QUERIES), number, None)
        link = HTTPConnection(urlsplit(address).netloc, timeout=TIMEOUT_SECONDS)
        with closing(link):
            while (start := time.perf_counter()) < end:
                outcome = _search(link, query := next(queries), states[query])
                answers.append(Answer(time.perf_counter() - start, outcome))
        return answers

    with ThreadPoolExecutor(CLIENTS) as pool:
        return [answer for answers in pool.map(client, range(CLIENTS)) for answer in answers]


def _search(link: HTTPConnection, query: str, states: dict[tuple, str]) -> str:
    try:
        link.request("GET", f"/api/search?{urlencode({'q': query})}")
        response = link.getresponse()
        page = json.loads(response.read())
    except (OSError, HTTPException, ValueError):
        link.close()
        return "error"
    if response.status != 200:
        return "error"
    return states.get((page["total"], *(hit["id"] for hit in page["hits"])), "partial")


def _row(name: str, answers: list[Answer]) -> list[object]:
    times, outcomes = zip(*answers, strict=True)
    return [
        *(name, f"{len(answers):,}", outcomes.count("error"), outcomes.count("partial")),
        *(f"{1000 * each:.0f} ms" for each in np.percentile(times, [50, 95])),
    ]
