"""The JSON API. `openapi.json` declares each view's parameters and what it returns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, Response, request
from flask_login import current_user

from lexema.corpus.errors import UsageError
from lexema.serialising import to_json
from lexema.web.api_input import description, read_body, read_parameters
from lexema.web.context import collection
from lexema.web.curators import curators_only

blueprint = Blueprint("api", __name__, url_prefix="/api")

View = Callable[..., Any]


def _operation(method: str, path: str, status: int = 200) -> Callable[[View], View]:
    def register(view: View) -> View:
        @wraps(view)
        def answer() -> Response:
            result = view(**read_parameters(path))
            return Response(to_json(result), status, mimetype="application/json")

        return blueprint.route(path, methods=[method])(answer)

    return register


@_operation("GET", "/openapi.json")
def openapi() -> Any:
    return description() | {"servers": [{"url": f"{request.script_root}/api"}]}


@_operation("GET", "/search")
def search(q: str, **options: Any) -> Any:
    return collection().search(q, **options)


@_operation("GET", "/suggest")
def suggest(q: str, **options: Any) -> Any:
    return collection().suggest(q, **options)


@_operation("GET", "/complete")
def complete(q: str, **options: Any) -> Any:
    return collection().complete(q, **options)


@_operation("GET", "/documents")
def show_document(id: str) -> Any:
    return collection().show(id)


@_operation("POST", "/documents", 201)
def add_document(replace: bool) -> Any:
    if request.mimetype != "multipart/form-data":
        body = read_body(name=str, text=str)
        return collection().add(body["name"], body["text"], replace=replace)
    if len(files := request.files.getlist("file")) != 1:
        raise UsageError("Send one file, in the form field `file`.")
    return collection().add(files[0].filename or "", files[0].read(), replace=replace)


@_operation("DELETE", "/documents")
def delete_document(id: str) -> Any:
    return collection().delete(id)


@_operation("GET", "/terms")
def list_terms(status: list[str], method: str, limit: int, page: int) -> Any:
    terms = collection().terms.list(status or None, method=method, limit=limit * page)
    return terms[limit * (page - 1) :] if limit or page == 1 else []


@_operation("GET", "/terms/show")
def show_term(term: str, lines: int) -> Any:
    return collection().terms.show(term, lines=lines)


@_operation("POST", "/terms/accept")
def accept() -> Any:
    return collection().terms.accept(read_body(terms=list)["terms"], author=current_user.name)


@_operation("POST", "/terms/reject")
def reject() -> Any:
    return collection().terms.reject(read_body(terms=list)["terms"], author=current_user.name)


@_operation("POST", "/terms/undo")
def undo() -> Any:
    return collection().terms.undo(read_body(terms=list)["terms"], author=current_user.name)


@_operation("GET", "/status")
@curators_only  # it names the server's folders
def status() -> Any:
    return collection().status()
