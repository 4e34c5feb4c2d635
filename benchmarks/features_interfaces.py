"""The command line and the two servers, used from outside as a person or a program uses them."""

import html
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from lexema import Collection

CURATOR = {"name": "curator", "password": "only for this benchmark"}
MCP_VERSION = "2025-06-18"


class Command:
    def __init__(self, *arguments: str, keys: str = "") -> None:
        self._arguments, self._keys = arguments, keys

    def __call__(self, folder: Path) -> None:
        """Any file that it writes goes into the collection's folder."""
        command = _lexema(folder, *self._arguments)
        done = subprocess.run(command, input=self._keys.encode(), capture_output=True, cwd=folder)
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr.decode()}")


class Site:
    """A client that keeps cookies and follows redirects. Any error status is raised."""

    def __init__(self, address: str, token: str) -> None:
        self._address, self._token = address, token
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._csrf_token, self._last = "", b""

    def sign_in(self) -> None:
        self.get("sign-in")
        self._csrf_token = self.field("csrf_token")
        self.submit("sign-in", **CURATOR)
        self._csrf_token = self.field("csrf_token")

    def get(self, path: str, **parameters: object) -> None:
        self._open("GET", f"{path}?{urlencode(parameters, doseq=True)}")

    def send(self, method: str, path: str, body: object = None) -> None:
        self._open(method, path, json.dumps(body).encode(), "application/json")

    def submit(self, path: str, file: Path | None = None, **fields: str) -> None:
        files = {"file": FileStorage(file.open("rb"), file.name)} if file else {}
        boundary, body = encode_multipart({**fields, **files, "csrf_token": self._csrf_token})
        self._open("POST", path, body, f"multipart/form-data; boundary={boundary}")

    def field(self, name: str) -> str:
        """The value that a form on the last page has for it."""
        return html.unescape(re.search(f'name="{name}" value="(.*?)"', self._last.decode())[1])

    def _open(self, method: str, path: str, body: bytes | None = None, kind: str = "") -> None:
        headers = {"Content-Type": kind} if kind else {}
        if path.startswith("api/"):
            headers["Authorization"] = f"Bearer {self._token}"
        request = Request(self._address + path, body, headers, method=method)
        with self._opener.open(request) as response:
            self._last = response.read()


class Assistant:
    """A client of `lexema mcp`, whose messages are lines of JSON. Any error ends the run."""

    def __init__(self, server: subprocess.Popen) -> None:
        self._server, self._numbers = server, count()
        client = {"name": "benchmark", "version": "1"}
        self._ask("initialize", protocolVersion=MCP_VERSION, capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")

    def call(self, tool: str, /, **arguments: object) -> None:
        self._ask("tools/call", name=tool, arguments=arguments)

    def _ask(self, method: str, **parameters: object) -> None:
        self._send(id=next(self._numbers), method=method, params=parameters)
        answer = json.loads(self._server.stdout.readline())
        if "error" in answer or answer["result"].get("isError"):
            sys.exit(f"{method} {parameters} failed:\n{answer}")

    def _send(self, **message: object) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._server.stdin, flush=True)


class Feature(NamedTuple):
    name: str
    python: Callable[[Collection], object] | None = None
    command: Command | None = None
    route: Callable[[Site], object] | None = None
    page: Callable[[Site], object] | None = None
    tool: Callable[[Assistant], object] | None = None
    is_decision: bool = False  # so it is made once, and a server goes on to learn from it
    is_single: bool = False  # a second call would not do the same work


def get(path: str, **parameters: object) -> Callable[[Site], object]:
    return lambda site: site.get(path, **parameters)


def tool(tool_name: str, /, **arguments: object) -> Callable[[Assistant], object]:
    return lambda assistant: assistant.call(tool_name, **arguments)


def add_curator(folder: Path) -> str:
    """Returns an API token."""
    with Collection(folder) as collection:
        collection.accounts.add(**CURATOR)
        return collection.accounts.issue_token(CURATOR["name"])


@contextmanager
def serving(folder: Path, token: str) -> Iterator[Site]:
    """`lexema serve` on a free loopback port, from when it says that it is ready."""
    command = _lexema(folder, "serve", "--port=0")
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            if not (address := re.search(r"http://\S+", said := server.stderr.readline())):
                sys.exit(f"The server did not start:\n{said}{server.stderr.read()}")
            yield Site(address[0], token)
        finally:
            # It may be indexing, with workers that write in the folder.
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


@contextmanager
def assisting(folder: Path) -> Iterator[Assistant]:
    """`lexema mcp`, which ends when its input is closed."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(_lexema(folder, "mcp"), **pipes, encoding="utf-8") as server:
        yield Assistant(server)


def _lexema(folder: Path, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "lexema", "-c", str(folder), *arguments]
