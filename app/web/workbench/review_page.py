"""The classifier's sentences in the interface's language.

The review queue: one term at a time.

The form names the term and the last step that its page shows, so it means the same whatever other
tabs have done since, and after a restart.

The tree that the decisions so far give.
"""

from flask import abort, flash, render_template, request
from werkzeug import Response

from lexema.classifier.learners.training_set import FEWEST_OF_EACH
from lexema.classifier.terms.term import TermStatus
from lexema.corpus.messages import Message, english_number
from lexema.review import BATCH
from lexema.terminology.review_sessions import AlreadyDecidedError, ReviewSession
from lexema.web.app_context import background, collection
from lexema.web.i18n import _, decimal, translation
from lexema.web.workbench.common import author, blueprint, see, url_with


@blueprint.app_template_filter()
def translated(message: Message) -> str:
    values = {
        k: translated(v) if isinstance(v, Message) else v if isinstance(v, str) else _number(v)
        for k, v in message.values.items()
    }
    return translation(message.id) % values


def _number(value: float) -> str:
    return decimal(value, places=len(english_number(value).partition(".")[2]))


IDLE_SECONDS = 10
LEARNING_PATIENCE = 3  # seconds
LINES = 4
STEPS_SHOWN = 6
VERDICTS = {"accept": TermStatus.ACCEPTED, "reject": TermStatus.REJECTED, "skip": None}


@blueprint.get("/")
def review() -> str:
    sitting = _sitting()
    term, counts = sitting.current(LINES), sitting.counts()
    return render_template(
        "workbench/review.html",
        term=term,
        explanation=term and collection().terms.explain(term.term),
        reserved_until=sitting.reserved_until,
        others_review=not term and sitting.held_by_others(),
        steps=sitting.trail(request.args.get("step", type=int), STEPS_SHOWN),
        counts={action: counts[status] for action, status in VERDICTS.items()},
    )


@blueprint.post("/")
def review_step() -> Response:
    sitting, action = _sitting(), request.form.get("action")
    shown = sitting.trail(request.form.get("step", type=int), 1)
    last = shown[0].number if shown else 0
    if action == "undo":
        if not sitting.undo(request.form.get("step", 0, int)):
            flash(_("That step had already been undone."), "error")
    elif action == "restart":
        sitting.restart()
    elif action in VERDICTS:
        last = _decide(sitting, request.form["term"], VERDICTS[action], last)
    else:
        abort(400)
    background().learn(IDLE_SECONDS)
    return see(url_with(step=last))


@blueprint.post("/learn")
def learn() -> tuple[str, int]:
    """The review page calls this when it is hidden."""
    background().learn()
    return "", 204


@blueprint.post("/leave")
def leave() -> tuple[str, int]:
    """The review page calls this when it is closed or left."""
    _sitting().leave(request.form.get("reserved_until", 0.0, float))
    return "", 204


def _decide(sitting: ReviewSession, term: str, status: TermStatus | None, last: int) -> int:
    """Gives the page's last step afterwards."""
    try:
        step = sitting.decide(term, status, last)
    except AlreadyDecidedError as error:
        if error.status == TermStatus.ACCEPTED:
            told = _("“%(term)s” had already been accepted, so nothing was changed.", term=term)
        else:
            told = _("“%(term)s” had already been rejected, so nothing was changed.", term=term)
        flash(told, "error")
        return last
    if sitting.counts().total() % BATCH == 0:
        # Wait a little for the new ranking, but never for an indexing.
        background().learn()
        if not background().state.indexing:
            background().wait(LEARNING_PATIENCE)
    return step.number


def _sitting() -> ReviewSession:
    new, method = bool(request.args.get("new")), request.args.get("method") or "ranked"
    return collection().terms.review_session(
        f"curator {author()}", method=method, new=new, author=author()
    )


@blueprint.get("/tree")
def tree() -> str:
    definition = collection().terms.explain()
    return render_template("workbench/tree.html", definition=definition, fewest=FEWEST_OF_EACH)
