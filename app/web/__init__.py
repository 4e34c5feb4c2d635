"""The web application: pages rendered on the server, with all their state in the URL."""

import re

from flask import Flask, Response, abort, request

from lexema.collection import Collection
from lexema.search.results import marked_pieces
from lexema.web import context, errors, i18n, search

BLUEPRINTS = [
    search.blueprint,
]
LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(collection: Collection, host: str = "127.0.0.1") -> Flask:
    app = Flask(__name__)
    app.extensions[context.EXTENSION] = collection
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(marked_pieces=marked_pieces, endpoints=app.view_functions)
    i18n.install(app)
    errors.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    if host.lower() in LOOPBACK or f"[{host}]" in LOOPBACK:
        app.before_request(_refuse_foreign_host)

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
