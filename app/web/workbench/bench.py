"""What the workbench's views share: the guard, the background thread and the open reviews."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from threading import Lock
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, current_app, flash, redirect, request, url_for
from flask.blueprints import BlueprintSetupState
from flask_login import current_user
from werkzeug import Response

from lexema.background import Background
from lexema.corpus.errors import InputError, UsageError
from lexema.review import Review
from lexema.web import context
from lexema.web.curators import require_curator

EXTENSION = "lexema.workbench"
ROWS = 50
LEARNING_PATIENCE = 3  # seconds

blueprint = Blueprint("workbench", __name__, url_prefix="/workbench")
blueprint.before_request(require_curator)


@dataclass
class Bench:
    background: Background
    reviews: dict[tuple[str, bool, str], Review] = field(default_factory=dict)
    lock: Lock = field(default_factory=Lock)  # over the reviews

    def learn_now(self) -> None:
        """Wait a little for the new ranking, but never for an indexing."""
        self.background.learn()
        if not self.background.state.indexing:
            self.background.wait(LEARNING_PATIENCE)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    folder = state.app.extensions[context.EXTENSION].folder
    state.app.extensions[EXTENSION] = Bench(Background(folder))


@blueprint.context_processor
def _template_values() -> dict[str, Any]:
    return {"work": bench().background.state, "url_with": url_with, "rows_per_page": ROWS}


@blueprint.app_template_filter()
def local_time(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M %Z}"


def bench() -> Bench:
    found: Bench = current_app.extensions[EXTENSION]
    return found


def author() -> str:
    return str(current_user.name)


def page_number() -> int:
    return max(request.args.get("page", 1, int), 1)


def url_with(**changes: object) -> str:
    """This page's address, with other values for some parameters. None drops one."""
    values = {**request.args.to_dict(), "lang": None, **changes}
    query = urlencode({name: value for name, value in values.items() if value is not None})
    return f"{url_for(request.endpoint or '')}?{query}".removesuffix("?")


def see(url: str) -> Response:
    return redirect(url, 303)


@contextmanager
def flashing_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, UsageError) as error:
        flash(str(error)[:500], "error")
