"""The web application: a search page, rendered on the server, with all its state in the URL."""

import re
from dataclasses import asdict
from typing import Any

from flask import Flask, Response, abort, jsonify, render_template, request, url_for

from lexema.collection import Collection
from lexema.corpus.errors import LexemaError, UsageError
from lexema.search.results import marked_pieces

COMPLETIONS = 8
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

    @app.get("/complete")
    def complete() -> Response:
        try:
            found = collection.complete(request.args.get("q", ""), limit=COMPLETIONS)
        except LexemaError as error:
            abort(503, str(error))
        return jsonify([{**asdict(each), "url": _completion_url(each.term)} for each in found])

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(SECURITY_HEADERS)
        return response

    return app


def _completion_url(text: str) -> str:
    """A term is searched as a chosen concept, which gives its count and can be removed."""
    is_term = re.search(r"[\s'’-]", text)
    return url_for("search", q=text, refine=text if is_term else None)


def _refuse_foreign_host() -> None:
    """Otherwise any web site could read a local collection by pointing its name at loopback."""
    # Flask's TRUSTED_HOSTS cannot match an IPv6 address.
    if re.sub(r":\d+$", "", request.host).lower() not in LOOPBACK:
        abort(400, "This server answers only at localhost.")
