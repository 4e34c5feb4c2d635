"""The protections that every request passes, so that a new route is safe by default."""

from hashlib import sha256

from flask import Flask, Response, abort, current_app, request
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, current_user
from flask_wtf.csrf import CSRFError, CSRFProtect

from lexema.collection import Collection
from lexema.web.access import curators, signing_in
from lexema.web.access.hosts import allow_hosts, refuse_foreign_host
from lexema.web.access.unsent_forms import is_own_form
from lexema.web.i18n import _

LARGEST_REQUEST = 100 << 20
LARGEST_UNSENT_FORM = 16 << 20  # from a browser whose sign-in has ended
LARGEST_ANONYMOUS_REQUEST = 16 << 10
OPEN_ENDPOINTS = {"static", "access.sign_in", "access.first_account"}
READING_METHODS = {"GET", "HEAD", "OPTIONS"}
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Sessions(SecureCookieSessionInterface):
    """Restricts the session cookie to the path prefix, and to HTTPS where that is in use."""

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def protect(app: Flask, collection: Collection, host: str = "127.0.0.1") -> None:
    """Add accounts, the sign-in pages and all guards. Call it before adding other request hooks."""
    secret = collection.accounts.session_secret()
    app.config.update(
        SECRET_KEY=secret,
        # Cookies ignore ports, so two collections on one machine need different names.
        SESSION_COOKIE_NAME=f"lexema-{sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,  # a pasted text may be as long as a file
        WTF_CSRF_CHECK_DEFAULT=False,  # `_guard` checks, once it knows who is asking
        WTF_CSRF_TIME_LIMIT=None,  # a review may stay open for as long as its sign-in
    )
    app.session_interface = _Sessions()
    allow_hosts(app, [host])
    app.before_request(refuse_foreign_host)
    app.before_request(_guard)
    app.after_request(_add_headers)
    CSRFProtect(app)
    logins = LoginManager(app)
    logins.session_protection = None
    logins.user_loader(curators.curator_by_cookie)
    logins.request_loader(curators.curator_by_token)
    signing_in.register(app)


def largest_body() -> int:
    """Return the size limit in bytes for this sender's request body, from its headers alone."""
    if current_user.is_authenticated:
        return int(current_app.config["MAX_CONTENT_LENGTH"])
    if curators.was_signed_in() and not curators.is_api():
        return LARGEST_UNSENT_FORM
    return LARGEST_ANONYMOUS_REQUEST


def _guard() -> ResponseReturnValue | None:
    if request.endpoint == "static":
        return None
    curators.refuse_wrong_token()
    request.max_content_length = largest_body()
    is_too_large = (request.content_length or 0) > request.max_content_length
    is_change = request.method not in READING_METHODS and request.endpoint is not None
    if request.endpoint not in OPEN_ENDPOINTS and (is_change or curators.accounts().are_required):
        is_late = is_change and not is_too_large and not current_user.is_authenticated
        if is_late and (answer := _answer_late_form()):
            return answer
        curators.require_curator()
    if is_too_large:
        abort(413)
    # No other site can make a browser send a token, as it can a cookie.
    if is_change and not getattr(current_user, "has_token", False):
        try:
            current_app.extensions["csrf"].protect()
        except CSRFError:
            if curators.is_api():
                raise
            if answer := _answer_late_form():
                return answer
            raise CSRFError(_("The form has expired. Reload its page and try again.")) from None
    return None


def _answer_late_form() -> ResponseReturnValue | None:
    return signing_in.answer_late_form() if not curators.is_api() and is_own_form() else None


def _add_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    if request.endpoint != "static" and (
        request.blueprint in ("access", "workbench") or current_user.is_authenticated
    ):
        response.headers["Cache-Control"] = "no-store"
    return response
