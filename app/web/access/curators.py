"""Authentication: whether a request comes from a curator, by session cookie or API token."""

import re
from secrets import token_urlsafe
from time import time
from typing import cast

from flask import abort, g, redirect, request, session, url_for
from flask_login import UserMixin, current_user, login_user
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from lexema.corpus.errors import LexemaError, UsageError
from lexema.corpus.messages import Message, message_of
from lexema.managers.accounts import Accounts, Identity
from lexema.web.app_context import collection
from lexema.web.i18n import _

SIGN_IN_SECONDS = 7 * 24 * 3600
# An absolute path may have spaces, so it runs to the next colon or quotation mark.
_FULL_PATH = re.compile(r"""(?<![^\s'"(])(?:[A-Za-z]:)?[/\\][^:'"\n]+""")


class Curator(UserMixin):  # type: ignore[misc]
    def __init__(self, identity: Identity, has_token: bool = False) -> None:
        self.name, self.id, self.has_token = identity.name, identity.stamp, has_token


def accounts() -> Accounts:
    return collection().accounts


def require_curator() -> None:
    """Send an anonymous visitor to the sign-in form, or refuse if the request is not for a page."""
    if current_user.is_authenticated:
        return
    if is_api():
        raise _unauthorized("This needs the header Authorization: Bearer TOKEN.")
    if request.method in ("GET", "HEAD"):
        here = request.full_path.removesuffix("?")
        abort(redirect(url_for("access.sign_in", next=here)))
    raise _unauthorized(
        _(
            "Nothing was saved. Keep this page open, sign in from another tab, then reload this"
            " page to send the form again."
        )
    )


def begin_sign_in(identity: Identity) -> None:
    session.clear()  # a CSRF token that someone planted beforehand goes too
    g.pop("csrf_token", None)  # Flask-WTF's copy of it, for this request's page
    # The cookie's own date would not do: it is renewed whenever the session changes.
    session["until"] = time() + SIGN_IN_SECONDS
    session["sign_in"] = token_urlsafe(16)
    login_user(Curator(identity))


def end_sign_in() -> None:
    sign_in, until = session["sign_in"], session["until"]
    session.clear()
    session["until"] = 0  # for `was_signed_in`: other tabs may still have forms open
    accounts().sign_out(sign_in, until)


def was_signed_in() -> bool:
    """Whether the session cookie shows that a curator has signed in from this browser."""
    return "until" in session


def curator_by_cookie(stamp: str) -> Curator | None:
    is_valid = _token() is None and "sign_in" in session and time() < session["until"]
    identity = accounts().by_sign_in(stamp, session["sign_in"]) if is_valid else None
    return Curator(identity) if identity else None


def curator_by_token(_request: object) -> Curator | None:
    identity = accounts().by_token(token) if (token := _token()) else None
    return Curator(identity, has_token=True) if identity else None


def refuse_wrong_token() -> None:
    """Refuse a bad token even on public routes, so that a program learns at once of it."""
    if _token() is not None and not current_user.is_authenticated:
        raise _unauthorized("The token is unknown or was revoked.")


def visible_message(error: LexemaError) -> str:
    """Return the error's message, without the server's paths unless a curator is asking."""
    if current_user.is_authenticated or isinstance(error, UsageError):
        return message_of(error)
    return cast(str, _without_paths(message_of(error)))


def is_api() -> bool:
    """Whether the path is under /api. A request that matches no route has no blueprint to ask."""
    return f"{request.path}/".startswith("/api/")


def _without_paths(value: object) -> object:
    """Hide paths in a message's values, which covers every language that it is shown in."""
    if isinstance(value, Message):
        values = {name: _without_paths(each) for name, each in value.values.items()}
        return Message.of(value.id, value.plural, values)
    hidden = _FULL_PATH.sub("…", str(value).replace(str(collection().folder), "…"))
    return value if hidden == str(value) else hidden


def _token() -> str | None:
    given = request.authorization
    return (given.token or "") if given and given.type == "bearer" and is_api() else None


def _unauthorized(message: str) -> Unauthorized:
    return Unauthorized(message, www_authenticate=WWWAuthenticate("bearer", {"realm": "Lexema"}))
