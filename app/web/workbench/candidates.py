"""The table of candidates, decisions on many at once, and the log of all decisions."""

from flask import abort, flash, render_template, request
from werkzeug import Response

from lexema.classifier.terms import UNDECIDED, VALIDATED, Status
from lexema.web.context import collection
from lexema.web.i18n import _, ngettext
from lexema.web.workbench.bench import (
    ROWS,
    author,
    blueprint,
    flashing_errors,
    learn_after_page,
    page_number,
    see,
    url_with,
)

STATUS_GROUPS = {"": tuple(Status), "undecided": UNDECIDED, "validated": VALIDATED}
VERDICTS = {"accept": Status.ACCEPTED, "reject": Status.REJECTED, "withdraw": None}


@blueprint.get("/candidates")
def candidates() -> str:
    status, sort = request.args.get("status", ""), request.args.get("sort")
    method = request.args.get("method") or "ranked"
    sort = sort or ("expectation" if method == "senta" else "score")
    table = collection().terms.table(
        request.args.get("q", ""),
        status=STATUS_GROUPS.get(status, status),
        method=method,
        frequency=request.args.get("frequency", 1, int),
        sort=sort,
        reverse=bool(request.args.get("reverse")),
        limit=ROWS,
        page=page_number(),
    )
    return render_template("workbench/candidates.html", table=table, sort=sort, page=page_number())


@blueprint.post("/candidates")
def decide_many() -> Response:
    if (action := request.form.get("action", "")) not in VERDICTS:
        abort(400)
    typed = request.form.get("typed", "").splitlines()
    terms = [each for each in [*request.form.getlist("term"), *typed] if each.strip()]
    if not terms:
        flash(_("Choose some terms first."), "error")
        return see(url_with())
    with flashing_errors():
        collection().terms.record(terms, VERDICTS[action], author=author())
        learn_after_page()
        flash(
            ngettext("%(num)s decision saved.", "%(num)s decisions saved.", len(terms)), "success"
        )
    return see(url_with())


@blueprint.get("/history")
def history() -> str:
    found = collection().terms.history(
        request.args.get("q", ""),
        author=request.args.get("author") or None,
        limit=ROWS,
        page=page_number(),
    )
    return render_template("workbench/history.html", history=found, page=page_number())


@blueprint.post("/history")
def undo_batch() -> Response:
    number = request.form.get("number", 0, int)
    if not 0 < number < 1 << 63:
        abort(400)
    collection().terms.retract(number, author=author())
    learn_after_page()
    flash(_("Undone."), "success")
    return see(url_with())
