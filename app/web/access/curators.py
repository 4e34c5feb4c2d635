"""Who is asking: a curator, by cookie or by token, or nobody."""

import re
from collections.abc import Callable
from functools import wraps
from secrets import token_urlsafe
from time import time
from typing import ParamSpec, TypeVar

from flask import abort, g, redirect, request, session, url_for
from flask_login import UserMixin, current_user, login_user
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from lexema.corpus.errors import LexemaError, UsageError
from lexema.managers.accounts import Accounts, Identity
from lexema.web.app_context import collection
from lexema.web.i18n import _

SIGN_IN_SECONDS = 7 * 24 * 3600
# It may have spaces, so it runs to the colon or quotation mark that follows it in a message.
_FULL_PATH = re.compile(r"""(?<![^\s'"(])(?:[A-Za-z]:)?[/\\][^:'"\n]+""")

P = ParamSpec("P")
R = TypeVar("R")


class Curator(UserMixin):  # type: ignore[misc]
    def __init__(self, identity: Identity, has_token: bool = False) -> None:
        self.name, self.id, self.has_token = identity.name, identity.stamp, has_token


def accounts() -> Accounts:
    return collection().accounts


def curators_only(view: Callable[P, R]) -> Callable[P, R]:
    """A route that changes something needs a curator even without this."""

    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        require_curator()
        return view(*args, **kwargs)

    return guarded


def require_curator() -> None:
    """A page leads to the sign-in form, and back. Anything else is refused."""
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
    """Whether this server's signature shows that the browser has been a curator's."""
    return "until" in session


def curator_by_cookie(stamp: str) -> Curator | None:
    counts = _token() is None and "sign_in" in session and time() < session["until"]
    identity = accounts().by_sign_in(stamp, session["sign_in"]) if counts else None
    return Curator(identity) if identity else None


def curator_by_token(_request: object) -> Curator | None:
    identity = accounts().by_token(token) if (token := _token()) else None
    return Curator(identity, has_token=True) if identity else None


def refuse_wrong_token() -> None:
    """Even where none is needed, so that a program learns at once that its token has ended."""
    if _token() is not None and not current_user.is_authenticated:
        raise _unauthorized("The token is unknown or was revoked.")


def tellable(error: LexemaError) -> LexemaError:
    """Strangers are not told where the collection, or any other file, lies on the server."""
    if current_user.is_authenticated or isinstance(error, UsageError):
        return error
    return LexemaError(_FULL_PATH.sub("…", str(error).replace(str(collection().folder), "…")))


def is_api() -> bool:
    """By path, since a request that matches no route has no blueprint."""
    return f"{request.path}/".startswith("/api/")


def _token() -> str | None:
    given = request.authorization
    return (given.token or "") if given and given.type == "bearer" and is_api() else None


def _unauthorized(message: str) -> Unauthorized:
    return Unauthorized(message, www_authenticate=WWWAuthenticate("bearer", {"realm": "Lexema"}))
