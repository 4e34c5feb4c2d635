"""A form takes effect once: sent again unchanged, it gets the answer of the first time."""

from collections import OrderedDict
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Event, Lock
from typing import Any

from flask import Blueprint, Response, current_app, flash, g, message_flashed, request, session
from flask_login import current_user

from lexema.web.i18n import _

FORMS_REMEMBERED = 200  # for each curator


@dataclass
class _Submission:
    digest: bytes
    finished: Event = field(default_factory=Event)
    message_kinds: set[str] = field(default_factory=set)
    response: Response | None = None
    # The session has the messages for the next page. A browser that was clicked twice never
    # reads the first answer's cookie.
    session: dict[str, Any] = field(default_factory=dict)

    @property
    def has_failed(self) -> bool:
        is_refused = self.response is None or self.response.status_code >= 400
        return self.finished.is_set() and (is_refused or self.message_kinds == {"error"})


@dataclass
class _Submissions:
    """What each form last sent, by curator and then by form id, oldest first."""

    by_curator: dict[str, OrderedDict[str, _Submission]] = field(default_factory=dict)
    lock: Lock = field(default_factory=Lock)


def take_forms_once(blueprint: Blueprint) -> None:
    blueprint.before_request(_answer_repeat)
    blueprint.after_request(_keep_answer)
    blueprint.teardown_request(_finish)
    message_flashed.connect(_note_message)


def _answer_repeat() -> Response | None:
    # A script that sends its token as a header has no form, and means each request.
    if not (form_id := request.form.get("form_id") or request.form.get("csrf_token")):
        return None
    known: _Submissions = current_app.extensions.setdefault("lexema.submissions", _Submissions())
    digest = _digest()
    with known.lock:
        forms = known.by_curator.setdefault(current_user.name, OrderedDict())
        first = forms.get(form_id)
        if first is None or first.digest != digest or first.has_failed:
            forms[form_id] = g.submission = _Submission(digest)
            forms.move_to_end(form_id)
            if len(forms) > FORMS_REMEMBERED:
                forms.popitem(last=False)
            return None
        is_latest = form_id == next(reversed(forms))
    first.finished.wait()
    if first.response is None:
        return _answer_repeat()
    if is_latest:
        session.update(deepcopy(first.session))
    else:  # its "Saved" may no longer be true
        flash(_("That form had been sent before, so nothing was done this time."), "error")
    return _copy(first.response)


def _digest() -> bytes:
    """Hash all that was sent, and the sign-in, since the kept answer carries its session."""
    files = []
    for name, file in request.files.items(multi=True):
        files.append((name, file.filename, sha256(file.read()).digest()))
        file.stream.seek(0)
    sent = request.full_path, list(request.form.items(multi=True)), files, session["sign_in"]
    return sha256(repr(sent).encode()).digest()


def _note_message(_app: object, category: str, **_message: object) -> None:
    if "submission" in g:
        g.submission.message_kinds.add(category)


def _keep_answer(response: Response) -> Response:
    """Keep the response for a repeat, unless it is a 204: a script's beacon may come often."""
    if "submission" in g and response.status_code != 204 and not response.is_streamed:
        g.submission.response, g.submission.session = _copy(response), deepcopy(dict(session))
    return response


def _finish(_error: BaseException | None) -> None:
    if "submission" in g:
        g.submission.finished.set()


def _copy(response: Response) -> Response:
    return Response(response.get_data(), response.status, list(response.headers))
