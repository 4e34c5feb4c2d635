"""The collection's texts: listing, uploading, pasting, deleting and restoring."""

from pathlib import PureWindowsPath

from flask import abort, flash, render_template, request, url_for
from werkzeug import Response

from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.readers.files import SUFFIXES
from lexema.corpus.uploads import NameTakenError
from lexema.web.context import background, collection
from lexema.web.i18n import _, ngettext
from lexema.web.problems import explain
from lexema.web.workbench.bench import (
    ROWS,
    blueprint,
    flashing_errors,
    page_number,
    see,
    url_with,
)


@blueprint.get("/texts")
def texts() -> str:
    return _page([])


@blueprint.post("/texts")
def change_texts() -> Response:
    """Erasing an upload cannot be undone, so it is asked about first."""
    stored, ids = collection().texts, request.form.getlist("id")
    if (action := request.form.get("action")) not in ("delete", "erase", "restore"):
        abort(400)
    if not ids:
        flash(_("Choose some texts first."), "error")
        return see(url_with())
    uploads = [each for each in stored.list(uploaded=True, limit=0).texts if each.id in ids]
    if action == "delete" and uploads:
        page = render_template("workbench/erase.html", ids=ids, uploads=uploads)
        return Response(page, mimetype="text/html")
    with flashing_errors():
        if action == "restore":
            stored.restore(ids)
        else:
            stored.delete(ids)
        return _index()
    return see(url_with())


@blueprint.post("/texts/add")
def add_texts() -> Response | tuple[str, int]:
    # Some browsers send a file's whole path.
    given: list[tuple[str, bytes | str]] = [
        (PureWindowsPath(file.filename).name, file.read())
        for file in request.files.getlist("files")
        if file.filename
    ]
    if "text" in request.form:
        given.append((request.form.get("name", ""), request.form["text"]))
    count = 0
    errors = [] if given else [_("Choose a file first.")]
    for name, content in given:
        try:
            added = collection().texts.add(name, content, replace="replace" in request.form)
        except NameTakenError:
            errors.append(_("%(name)s was added before. Rename it, or tick “Replace”.", name=name))
        except (InputError, UsageError) as error:
            errors += explain(error).split("\n")
        else:
            count += len(added.ids)
            errors += map(explain, added.problems)
    if count:
        flash(ngettext("%(num)s text saved.", "%(num)s texts saved.", count), "success")
        indexing = _index()
        if not errors:
            return indexing
    # No redirect, so that a pasted text is still in its box.
    return _page(errors), 200 if count else 400


def _index() -> Response:
    background().index()
    return see(url_for("workbench.updates"))


def _page(errors: list[str]) -> str:
    stored, shown = collection().texts, request.args.get("show")
    listed = stored.list(
        request.args.get("q", ""),
        uploaded=shown == "uploaded" or None,
        removed=shown == "removed" or None,
        limit=ROWS,
        page=page_number(),
    )
    return render_template(
        "workbench/texts.html",
        listed=listed,
        page=page_number(),
        errors=errors,
        skipped=stored.skipped(),
        suffixes=SUFFIXES,
    )
