"""The collection and the background worker of the application that serves the request."""

from typing import cast

from flask import Flask, current_app

from lexema.collection import Collection
from lexema.web.background import Background

_COLLECTION, _BACKGROUND = "lexema.collection", "lexema.web.background"


def install(app: Flask, served: Collection) -> None:
    app.extensions.update({_COLLECTION: served, _BACKGROUND: Background(served.folder)})


def background() -> Background:
    return cast(Background, current_app.extensions[_BACKGROUND])


def collection() -> Collection:
    return cast(Collection, current_app.extensions[_COLLECTION])
