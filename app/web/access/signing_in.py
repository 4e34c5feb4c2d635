"""Signing in and out, and making the first account."""

from typing import Any

from flask import Blueprint, Flask, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import current_user

from lexema.classifier.learners.relearn import preload_learners
from lexema.managers.accounts import (
    LONGEST_PASSWORD,
    SHORTEST_PASSWORD,
    Identity,
    is_name,
    is_password,
    plain_name,
)
from lexema.web.access.curators import accounts, begin_sign_in, end_sign_in
from lexema.web.access.hosts import client_network, is_local_path
from lexema.web.access.unsent_forms import UnsentForm, carried_form, posted_form

FAILURES_BY_ADDRESS = "10 per 15 minutes"
# Higher, so that one address alone cannot lock a curator out.
FAILURES_BY_NAME = "100 per hour"

blueprint = Blueprint("access", __name__)


def register(app: Flask) -> None:
    """Add the routes, with limits on failed sign-ins that each application counts for itself."""
    app.register_blueprint(blueprint)
    limiter = Limiter(_address_key, app=app, storage_uri="memory://")
    view: Any = sign_in
    for rate, key in (FAILURES_BY_ADDRESS, _address_key), (FAILURES_BY_NAME, _name_key):
        limited = limiter.limit(
            rate, key_func=key, methods=["POST"], deduct_when=lambda r: r.status_code == 403
        )
        view = limited(view)
    app.view_functions["access.sign_in"] = view


@blueprint.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return _redirect_to_next() if current_user.is_authenticated else _sign_in_form()
    name, password = request.form.get("name", ""), request.form.get("password", "")
    if identity := accounts().by_password(name, password):
        return _sign_in_as(identity)
    return _sign_in_form("wrong"), 403


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    if current_user.is_authenticated:
        end_sign_in()
    return redirect(f"{request.script_root}/", 303)


@blueprint.route("/first-account", methods=["GET", "POST"])
def first_account() -> ResponseReturnValue:
    key = request.args.get("key", "")
    if not accounts().is_invited(key):
        return _sign_in_form("expired"), 403
    fault = None
    if request.method == "POST":
        name, password = request.form.get("name", ""), request.form.get("password", "")
        if not (fault := _fault(name, password, request.form.get("again", ""))):
            return _sign_in_as(accounts().add(name, password, invitation=key))
    lengths = {"shortest": SHORTEST_PASSWORD, "longest": LONGEST_PASSWORD}
    page = render_template("access/first_account.html", fault=fault, **lengths)
    return page, 400 if fault else 200


def answer_late_form() -> ResponseReturnValue | None:
    """Answer one of our own forms that was sent after its sign-in or CSRF token had ended."""
    is_signed_in = current_user.is_authenticated
    if request.endpoint == "access.sign_out":
        return None if is_signed_in else sign_out()
    if request.endpoint == "access.first_account":
        return None
    unsent = carried_form() if request.endpoint == "access.sign_in" else posted_form()
    if unsent is None:
        return _redirect_to_next() if is_signed_in else (_sign_in_form("stale"), 400)
    return (_send_again(unsent), 400) if is_signed_in else (_sign_in_form(unsent=unsent), 401)


@blueprint.errorhandler(429)
def _too_many_failures(_error: Exception) -> ResponseReturnValue:
    return _sign_in_form("limited"), 429


def _fault(name: str, password: str, again: str) -> str | None:
    checks = {
        "name": is_name(name),
        "long": len(password) <= LONGEST_PASSWORD,
        "password": is_password(password),
        "again": password == again,
    }
    return next((field for field, is_right in checks.items() if not is_right), None)


def _sign_in_form(fault: str | None = None, unsent: UnsentForm | None = None) -> str:
    preload_learners()  # for the workbench, while the password is typed
    return render_template(
        "access/sign_in.html",
        fault=fault,
        unsent=unsent or carried_form(),
        name=request.form.get("name", "") if request.blueprint == "access" else "",
        is_private=accounts().are_required,
        has_accounts=bool(accounts().list()),
    )


def _sign_in_as(identity: Identity) -> ResponseReturnValue:
    begin_sign_in(identity)
    return _send_again(unsent) if (unsent := carried_form()) else _redirect_to_next()


def _send_again(unsent: UnsentForm) -> str:
    return render_template("access/send_again.html", unsent=unsent)


def _redirect_to_next() -> ResponseReturnValue:
    """The argument `next` is a path within the application, without any prefix."""
    path = request.args.get("next", "")
    return redirect(request.script_root + (path if is_local_path(path) else "/"), 303)


def _address_key() -> str:
    return client_network(get_remote_address())


def _name_key() -> str:
    return f"name {plain_name(request.form.get('name', ''))[:64]}"
