"""The search page."""

import re
from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for

from lexema.corpus.errors import LexemaError, UsageError
from lexema.web.context import collection

COMPLETIONS = 8
blueprint = Blueprint("search", __name__)


@blueprint.get("/")
def page() -> tuple[str, int]:
    query, refine = request.args.get("q", "").strip(), request.args.getlist("refine")
    context: dict[str, Any] = {"query": query, "refine": refine}
    status = 200
    try:
        if query:
            page = request.args.get("page", 1, type=int)
            context["result"] = collection().search(query, refine=refine, page=page)
    except LexemaError as error:
        context["error"], status = error, 400 if isinstance(error, UsageError) else 503
    return render_template("pages/search.html", **context), status


@blueprint.get("/complete")
def complete() -> Response:
    try:
        found = collection().complete(request.args.get("q", ""), limit=COMPLETIONS)
    except LexemaError as error:
        abort(503, str(error))
    return jsonify([{**asdict(each), "url": _completion_url(each.term)} for each in found])


def _completion_url(text: str) -> str:
    """A term is searched as a chosen concept, which gives its count and can be removed."""
    is_term = re.search(r"[\s'’-]", text)
    return url_for("search.page", q=text, refine=text if is_term else None)
