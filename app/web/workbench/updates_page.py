"""Reindexing: starting it, its progress, and what it changed."""

from typing import Any

from flask import render_template, request, url_for
from werkzeug import Response

from lexema.web.app_context import background, collection
from lexema.web.background import State
from lexema.web.i18n import _
from lexema.web.workbench.common import blueprint, see


@blueprint.get("/updates")
def updates() -> str:
    # Read first: a run that ends meanwhile must not be shown as done with the changes before it.
    work, terms = background().state, collection().terms
    listed = terms.updates()
    chosen = [each for each in listed if each.number == request.args.get("number", type=int)]
    shown = next(iter(chosen or listed), None)
    return render_template(
        "workbench/updates.html",
        work=work,
        stage=_stage(work),
        updates=listed,
        shown=shown,
        changes=shown and terms.changes(shown.number),
        new_terms=[] if work.indexing else terms.new(),  # which would wait for a lost cache
        is_behind=not work.indexing and not collection().texts.are_indexed(),
    )


@blueprint.post("/updates")
def reindex() -> Response:
    background().index(scan=True)
    return see(url_for("workbench.updates"))


@blueprint.post("/updates/dismiss")
def dismiss_new_terms() -> Response:
    """Only the terms of the updates that the page knew of."""
    collection().terms.dismiss_new(request.form.get("up_to", 0, int))
    return see(url_for("workbench.updates"))


@blueprint.get("/progress")
def progress() -> dict[str, Any]:
    work = background().state
    return {
        "indexing": work.indexing,
        "stage": _stage(work),
        "done": work.done,
        "total": work.total,
    }


def _stage(work: State) -> str:
    names = {
        "": _("Starting"),
        "Waiting for another writer": _("Waiting for another update"),
        "Reading files": _("Reading files"),
        "Indexing words": _("Indexing words"),
        "New text is searchable": _("New text is searchable"),
        "Parsing": _("Parsing"),
        "Indexing terms": _("Indexing terms"),
    }
    return names.get(work.stage, _("Finding terms"))
