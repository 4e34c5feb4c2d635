"""What a view needs of the application that it runs in."""

from typing import cast

from flask import current_app

from lexema.collection import Collection

EXTENSION = "lexema.collection"


def collection() -> Collection:
    return cast(Collection, current_app.extensions[EXTENSION])
