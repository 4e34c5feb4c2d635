"""Reindexing: starting it, its progress, and what it changed."""

from typing import Any

from flask import render_template, request, url_for
from werkzeug import Response

from lexema.web.app_context import background, collection
from lexema.web.i18n import translate
from lexema.web.workbench.common import blueprint, see_other

NEW_TERMS_SHOWN = 23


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
        updates=listed,
        shown=shown,
        changes=shown and terms.changes(shown.number),
        # While indexing, this would wait for a lost cache.
        new_terms=None if work.indexing else terms.browse_new(limit=NEW_TERMS_SHOWN),
        is_behind=not work.indexing and not collection().texts.are_indexed(),
    )


@blueprint.post("/updates")
def reindex() -> Response:
    background().index(scan=True)
    return see_other(url_for("workbench.updates"))


@blueprint.post("/updates/dismiss")
def dismiss_new_terms() -> Response:
    """Mark new terms as seen, up to the latest update that the page showed."""
    collection().terms.dismiss_new(request.form.get("up_to", 0, int))
    return see_other(url_for("workbench.updates"))


@blueprint.get("/progress")
def progress() -> dict[str, Any]:
    work = background().state
    stage = translate(work.stage)
    return {"indexing": work.indexing, "stage": stage, "done": work.done, "total": work.total}
