"""The host names that the server answers at, reverse proxies, and clients' addresses."""

import re
from collections.abc import Iterable
from ipaddress import IPv6Address, ip_address, ip_network

from flask import Flask, Response, current_app, request
from werkzeug.middleware.proxy_fix import ProxyFix

# Browsers read a backslash as a slash and drop control characters: `/\host` is another site.
_LOCAL_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f\x7f]*")
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def allow_hosts(app: Flask, names: Iterable[str]) -> None:
    app.config.setdefault("LEXEMA_HOSTS", {"localhost"}).update(map(_host_name, names))


def trust_proxy(app: Flask) -> None:
    """Take the client's address, the scheme, the host and the path prefix from one proxy."""
    app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]


def refuse_foreign_host() -> Response | None:
    """Refuse an unknown Host header, so that no site can read a collection by DNS rebinding."""
    # Flask's TRUSTED_HOSTS cannot allow every numeric address, which no site can pose as.
    name = _host_name(request.host)
    if name in current_app.config["LEXEMA_HOSTS"] or _is_address(name):
        return None
    message = "This server does not answer at that name. Allow it: lexema serve --allow-host NAME\n"
    return Response(message, 400, mimetype="text/plain")


def is_local_path(path: str) -> bool:
    return bool(_LOCAL_PATH.fullmatch(path))


def client_network(address: str) -> str:
    """Return the address that limits count by: in IPv6 its /64, which one machine can use whole."""
    if with_port := _WITH_PORT.fullmatch(address):  # as some proxies forward it
        address = with_port[1] or with_port[2] or ""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed.packed, 64), strict=False))
    return address


def _host_name(host: str) -> str:
    return re.sub(r":\d+$", "", host).lower().removesuffix(".")


def _is_address(name: str) -> bool:
    try:
        ip_address(name.removeprefix("[").removesuffix("]"))
    except ValueError:
        return False
    return True
