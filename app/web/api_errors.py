"""Errors under /api, as JSON: `{"error": {"status", "message"}}`."""

from flask import Response, current_app, jsonify
from flask_login import current_user
from werkzeug.exceptions import HTTPException

from lexema.corpus.errors import InputError, LexemaError, NotFoundError, UsageError
from lexema.corpus.uploads import NameTakenError

_STATUSES = {NotFoundError: 404, NameTakenError: 409, UsageError: 400, InputError: 422}


def refused(error: HTTPException) -> Response:
    response = _error(error.code or 500, error.description or error.name)
    response.headers.extend([each for each in error.get_headers() if each[0] != "Content-Type"])
    return response


def failed(error: LexemaError) -> Response:
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return _error(status, str(error))
    current_app.logger.error("%s", error)
    # The cause names the server's files.
    is_trusted = current_user.is_authenticated
    return _error(503, str(error) if is_trusted else "The collection is not available.")


def _error(status: int, message: str) -> Response:
    response = jsonify(error={"status": status, "message": message})
    response.status_code = status
    return response
