"""The web application: a search page, rendered on the server, with all its state in the URL."""

import re
from typing import Any

from flask import Flask, Response, abort, render_template, request

from lexema.collection import Collection
from lexema.corpus.errors import LexemaError, UsageError
from lexema.search.results import marked_pieces

LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(collection: Collection, host: str = "127.0.0.1") -> Flask:
    app = Flask(__name__)
    if host.lower() in LOOPBACK or f"[{host}]" in LOOPBACK:
        app.before_request(_refuse_foreign_host)
    app.jinja_env.globals["marked_pieces"] = marked_pieces
    app.jinja_env.filters["thousands"] = lambda number: f"{number:,}".replace(",", "\u202f")

    @app.get("/")
    def search() -> tuple[str, int]:
        query, refine = request.args.get("q", "").strip(), request.args.getlist("refine")
        context: dict[str, Any] = {"query": query, "refine": refine}
        status = 200
        try:
            if query:
                page = request.args.get("page", 1, type=int)
                context["result"] = collection.search(query, refine=refine, page=page)
        except LexemaError as error:
            context["error"], status = error, 400 if isinstance(error, UsageError) else 503
        return render_template("search.html", **context), status

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(SECURITY_HEADERS)
        return response

    return app


def _refuse_foreign_host() -> None:
    """Otherwise any web site could read a local collection by pointing its name at loopback."""
    # Flask's TRUSTED_HOSTS cannot match an IPv6 address.
    if re.sub(r":\d+$", "", request.host).lower() not in LOOPBACK:
        abort(400, "This server answers only at localhost.")
