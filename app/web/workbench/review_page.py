"""The review queue, one term at a time, and the decision tree learnt from the decisions.

The review form names its term and the last step that its page shows, so it means the same whatever
other tabs have done since, and after a restart.
"""

from flask import abort, flash, render_template, request
from werkzeug import Response

from lexema.classifier.learners.training_set import FEWEST_OF_EACH
from lexema.classifier.terms.term import TermStatus
from lexema.review import BATCH
from lexema.terminology.review_sessions import AlreadyDecidedError, ReviewSession
from lexema.web.app_context import background, collection
from lexema.web.i18n import _, translate
from lexema.web.workbench.common import author, blueprint, see_other, url_with

IDLE_SECONDS = 10
LEARNING_PATIENCE = 3  # seconds
LINES = 4
STEPS_SHOWN = 6
VERDICTS = {"accept": TermStatus.ACCEPTED, "reject": TermStatus.REJECTED, "skip": None}


@blueprint.get("/")
def review() -> str:
    session = _session()
    term, counts = session.current(LINES), session.counts()
    return render_template(
        "workbench/review.html",
        term=term,
        explanation=term and collection().terms.explain(term.term),
        reserved_until=session.reserved_until,
        others_review=not term and session.held_by_others(),
        steps=session.trail(request.args.get("step", type=int), STEPS_SHOWN),
        counts={action: counts[status] for action, status in VERDICTS.items()},
    )


@blueprint.post("/")
def review_step() -> Response:
    session, action = _session(), request.form.get("action")
    shown = session.trail(request.form.get("step", type=int), 1)
    last = shown[0].number if shown else 0
    if action == "undo":
        if not session.undo(request.form.get("step", 0, int)):
            flash(_("That step had already been undone."), "error")
    elif action == "restart":
        session.restart()
    elif action in VERDICTS:
        last = _decide(session, request.form["term"], VERDICTS[action], last)
    else:
        abort(400)
    background().learn(IDLE_SECONDS)
    return see_other(url_with(step=last))


@blueprint.post("/learn")
def learn() -> tuple[str, int]:
    """The review page calls this when it is hidden."""
    background().learn()
    return "", 204


@blueprint.post("/leave")
def leave() -> tuple[str, int]:
    """The review page calls this when it is closed or left."""
    _session().leave(request.form.get("reserved_until", 0.0, float))
    return "", 204


def _decide(session: ReviewSession, term: str, status: TermStatus | None, last: int) -> int:
    """Record a decision, and return the number of the page's last step."""
    try:
        step = session.decide(term, status, last)
    except AlreadyDecidedError as error:
        flash(translate(error), "error")
        return last
    if session.counts().total() % BATCH == 0:
        # Wait a little for the new ranking, but never for an indexing.
        background().learn()
        if not background().state.indexing:
            background().wait(LEARNING_PATIENCE)
    return step.number


def _session() -> ReviewSession:
    new, method = bool(request.args.get("new")), request.args.get("method") or "ranked"
    return collection().terms.review_session(
        f"curator {author()}", method=method, new=new, author=author()
    )


@blueprint.get("/tree")
def tree() -> str:
    definition = collection().terms.explain()
    return render_template("workbench/tree.html", definition=definition, fewest=FEWEST_OF_EACH)
