"""The names that the server answers at, directly or behind a reverse proxy."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

from flask import Flask, Response, current_app, request
from werkzeug.middleware.proxy_fix import ProxyFix


def allow_hosts(app: Flask, names: Iterable[str]) -> None:
    app.config.setdefault("LEXEMA_HOSTS", {"localhost"}).update(map(_bare, names))


def trust_proxy(app: Flask) -> None:
    """Take the client's address, the scheme, the host and the path prefix from one proxy."""
    app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]


def refuse_foreign_host() -> Response | None:
    """Otherwise any web site could read a collection by pointing its own name at this server."""
    # Flask's TRUSTED_HOSTS cannot allow every numeric address, which no site can pose as.
    name = _bare(request.host)
    if name in current_app.config["LEXEMA_HOSTS"] or _is_address(name):
        return None
    message = "This server does not answer at that name. Allow it: lexema serve --allow-host NAME\n"
    return Response(message, 400, mimetype="text/plain")


def _bare(host: str) -> str:
    return re.sub(r":\d+$", "", host).lower().removesuffix(".")


def _is_address(name: str) -> bool:
    try:
        ip_address(name.removeprefix("[").removesuffix("]"))
    except ValueError:
        return False
    return True
