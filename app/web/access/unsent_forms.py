"""Gives a curator back a form that came too late for its sign-in or its CSRF token.

The server keeps nothing: the fields travel in the pages, through the sign-in form if need be, and
take effect only when the curator sends them again with a new token.
"""

import json
from dataclasses import asdict, dataclass
from urllib.parse import urlsplit

from flask import abort, request

from lexema.web.access.hosts import is_local_path

# What a page fills in by itself, and so is not shown as the curator's words.
_INTERNAL_FIELDS = {"action", "form_id"}


@dataclass(frozen=True)
class UnsentForm:
    path: str  # within the application, with its query
    fields: list[tuple[str, str]]
    files: list[tuple[str, str]]  # each field and file name: no page can fill in a file

    @property
    def packed(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @property
    def entered(self) -> str:
        """The text that was typed and ticked. A box with no value of its own sends `on`."""
        values = (value for name, value in self.fields if name not in _INTERNAL_FIELDS)
        return "\n".join(value for value in values if value not in ("", "on"))


def is_own_form() -> bool:
    """Whether one of our pages sent it. Another site's form is never offered for sending."""
    if site := request.headers.get("Sec-Fetch-Site"):
        is_same_origin = site == "same-origin"
    else:  # browsers leave that header out over plain HTTP, but always name a form's origin
        is_same_origin = request.origin is None or urlsplit(request.origin).netloc == request.host
    return is_same_origin and bool(request.form.get("csrf_token"))


def posted_form() -> UnsentForm:
    return UnsentForm(
        request.full_path.removesuffix("?"),
        [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"],
        [(name, file.filename) for name, file in request.files.items(multi=True) if file.filename],
    )


def carried_form() -> UnsentForm | None:
    """Return the unsent form that the sign-in form carries, if any."""
    if "unsent" not in request.form:
        return None
    try:
        given = json.loads(request.form["unsent"])
        fields, files = ([(str(a), str(b)) for a, b in given[key]] for key in ("fields", "files"))
        form = UnsentForm(str(given["path"]), fields, files)
        form.packed.encode()  # JSON can spell half a character, which no page can hold
    except (ValueError, TypeError, KeyError, RecursionError):
        abort(400)
    if not is_local_path(form.path):
        abort(400)
    return form
