"""The web application: pages rendered on the server, with all their state in the URL."""

from flask import Flask

from lexema.collection import Collection
from lexema.search.results import marked_pieces
from lexema.web import access, api, context, errors, glossary, i18n, reading, search, workbench

BLUEPRINTS = [
    api.blueprint,
    search.blueprint,
    reading.blueprint,
    glossary.blueprint,
    workbench.blueprint,
]


def create_app(collection: Collection, host: str = "127.0.0.1") -> Flask:
    app = Flask(__name__)
    context.install(app, collection)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(marked_pieces=marked_pieces, endpoints=app.view_functions)
    access.protect(app, collection, host)
    i18n.install(app)
    errors.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
