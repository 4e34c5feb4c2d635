"""The table of candidates, decisions on many at once, and the log of all decisions."""

from collections.abc import Sequence
from textwrap import shorten

from flask import abort, flash, render_template, request
from werkzeug import Response

from lexema.classifier.terms.term import UNDECIDED, VALIDATED, TermStatus
from lexema.corpus.errors import LexemaError
from lexema.corpus.messages import message_of
from lexema.web.app_context import collection
from lexema.web.i18n import _, ngettext
from lexema.web.workbench.common import (
    ROWS,
    author,
    blueprint,
    learn_after_page,
    page_number,
    see_other,
    url_with,
)

STATUS_GROUPS = {"": tuple(TermStatus), "undecided": UNDECIDED, "validated": VALIDATED}
VERDICTS = {"accept": TermStatus.ACCEPTED, "reject": TermStatus.REJECTED, "withdraw": None}
NAMED_CHARACTERS = 200  # a flashed message must fit in a cookie


@blueprint.get("/candidates")
def candidates(unsaved: Sequence[str] = (), problems: Sequence[str] = (), saved: int = 0) -> str:
    """After an error, the `unsaved` terms are ticked or in the box again."""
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
    ticked = set(request.form.getlist("term")).intersection(unsaved)
    return render_template(
        "workbench/candidates.html",
        table=table,
        sort=sort,
        page=page_number(),
        ticked=ticked,
        typed="\n".join(each for each in unsaved if each not in ticked),
        problems=problems,
        saved=saved,
    )


@blueprint.post("/candidates")
def decide_many() -> Response | tuple[str, int]:
    if (action := request.form.get("action", "")) not in VERDICTS:
        abort(400)
    typed = request.form.get("typed", "").splitlines()
    terms = [each for each in dict.fromkeys(request.form.getlist("term") + typed) if each.strip()]
    if not terms:
        flash(_("Choose some terms first."), "error")
        return see_other(url_with())
    faults = collection().terms.faults(terms)
    if good := [each for each in terms if each not in faults]:
        try:
            collection().terms.record(good, VERDICTS[action], author=author())
        except LexemaError as error:
            return candidates(terms, [message_of(error)]), 503
        learn_after_page()
        flash(ngettext("%(num)s decision saved.", "%(num)s decisions saved.", len(good)), "success")
    if faults:
        return candidates(list(faults), list(faults.values()), len(good)), 200 if good else 400
    return see_other(url_with())


@blueprint.get("/history")
def history() -> str:
    found = collection().terms.history(
        request.args.get("q", ""),
        author=request.args.get("author", "").strip() or None,
        number=request.args.get("number", type=int),
        group_imports=True,
        limit=ROWS,
        page=page_number(),
    )
    return render_template("workbench/history.html", history=found, page=page_number())


@blueprint.post("/history")
def undo_batch() -> Response:
    number = request.form.get("number", 0, int)
    if not 0 < number < 1 << 63:
        abort(400)
    if not (undone := collection().terms.retract(number, author=author())):
        flash(_("There was nothing left to undo."), "error")
        return see_other(url_with())
    learn_after_page()
    flash(_("Undone."), "success")
    if still := undone.still_decided:
        message = ngettext(
            "Another decision still stands on %(num)s term: %(terms)s",
            "Other decisions still stand on %(num)s terms: %(terms)s",
            len(still),
            terms=shorten("; ".join(still[:NAMED_CHARACTERS]), NAMED_CHARACTERS, placeholder="…"),
        )
        flash(message, "warning")
    return see_other(url_with())
