"""The review queue: one term at a time."""

from dataclasses import dataclass, field
from threading import Lock

from flask import abort, current_app, flash, render_template, request
from werkzeug import Response

from lexema.classifier.terms import Status, check_method
from lexema.review import Review
from lexema.web.context import background, collection
from lexema.web.i18n import _
from lexema.web.workbench.bench import author, blueprint, see, url_with

IDLE_SECONDS = 10
LEARNING_PATIENCE = 3  # seconds
LINES = 4
STEPS_SHOWN = 6
VERDICTS = {"accept": Status.ACCEPTED, "reject": Status.REJECTED, "skip": None}


@dataclass
class Sittings:
    """The open reviews, by curator, whether of new terms only, and method."""

    reviews: dict[tuple[str, bool, str], Review] = field(default_factory=dict)
    lock: Lock = field(default_factory=Lock)


@blueprint.get("/")
def review() -> str:
    with _sittings().lock:
        sitting = _sitting()
        term, steps = sitting.current(), sitting.steps[-STEPS_SHOWN:][::-1]
        counts = {action: sitting.count(status) for action, status in VERDICTS.items()}
    return render_template(
        "workbench/review.html",
        term=term,
        explanation=term and collection().terms.explain(term.term),
        steps=steps,
        counts=counts,
    )


@blueprint.post("/")
def review_step() -> Response:
    action = request.form.get("action")
    with _sittings().lock:
        sitting = _sitting()
        if action == "undo":
            sitting.undo()
        elif action == "restart":
            sitting.restart()
        elif action not in VERDICTS:
            abort(400)
        elif (term := sitting.current()) and term.term == request.form.get("term"):
            sitting.decide(VERDICTS[action])
        else:
            # A double click, or another tab: the decision must not fall on an unseen term.
            flash(_("The queue had moved on, so nothing was decided."), "error")
    background().learn(IDLE_SECONDS)
    return see(url_with())


@blueprint.post("/learn")
def learn() -> tuple[str, int]:
    """The review page calls this as the curator leaves it."""
    background().learn()
    return "", 204


def _sittings() -> Sittings:
    sittings: Sittings = current_app.extensions.setdefault("lexema.sittings", Sittings())
    return sittings


def _learn_now() -> None:
    """Wait a little for the new ranking, but never for an indexing."""
    background().learn()
    if not background().state.indexing:
        background().wait(LEARNING_PATIENCE)


def _sitting() -> Review:
    new, method = bool(request.args.get("new")), request.args.get("method") or "ranked"
    check_method(method)
    fresh = Review(
        collection().terms,
        method=method,
        lines=LINES,
        new=new,
        author=author(),
        learn=_learn_now,
    )
    sitting = _sittings().reviews.setdefault((author(), new, method), fresh)
    sitting.drop_outdated()
    return sitting
