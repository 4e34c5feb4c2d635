"""Errors under /api, as JSON: `{"error": {"status", "message"}}`."""

from flask import Response, jsonify
from werkzeug.exceptions import HTTPException

from lexema.corpus.errors import InputError, LexemaError, NotFoundError, UsageError
from lexema.corpus.ingest.uploads import NameTakenError
from lexema.web.access.curators import tellable

_STATUSES = {NotFoundError: 404, NameTakenError: 409, UsageError: 400, InputError: 422}


def refused(error: HTTPException) -> Response:
    response = _error(error.code or 500, error.description or error.name)
    response.headers.extend([each for each in error.get_headers() if each[0] != "Content-Type"])
    return response


def failed(error: LexemaError) -> Response:
    statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return _error(next(statuses, 503), str(tellable(error)))


def _error(status: int, message: str) -> Response:
    response = jsonify(error={"status": status, "message": message})
    response.status_code = status
    return response
