"""The pages for what goes wrong. A blueprint's own error handlers come before these."""

from flask import Flask, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from lexema.corpus.errors import LexemaError, UsageError
from lexema.web.access.curators import is_api, tellable
from lexema.web.api import json_errors
from lexema.web.i18n import _
from lexema.web.problems import explain


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(LexemaError, _failed)


def error_page(status: int, detail: str | None = None) -> tuple[str, int]:
    headings = {
        400: _("This request could not be understood"),
        401: _("This page is not open to you"),
        403: _("This page is not open to you"),
        404: _("Nothing is at this address"),
        413: _("This is too large to send"),
        429: _("Too many attempts: wait a little"),
        503: _("The collection is not available"),
    }
    heading = headings.get(status, _("Something went wrong"))
    return render_template("error.html", heading=heading, detail=detail, status=status), status


def _refused(error: HTTPException) -> ResponseReturnValue:
    if is_api():
        return json_errors.refused(error)
    # Werkzeug's stock descriptions are English, and say no more than the heading.
    detail = None if error.description == type(error).description else error.description
    page, status = error_page(error.code or 500, detail)
    return page, status, error.get_headers()


def _failed(error: LexemaError) -> ResponseReturnValue:
    if is_api():
        return json_errors.failed(error)
    return error_page(400 if isinstance(error, UsageError) else 503, explain(tellable(error)))
