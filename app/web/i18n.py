"""The interface's language. Messages are written in English, and translated in `translations/`.

Each TOML file there maps a message to its translation, or a singular to a list of two forms.
Values go in as `%(name)s`, and a plural's number as `%(num)s`.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, current_app, has_request_context, request, url_for

from lexema.corpus.text.dates import known_date

LANGUAGES = {"pt": "Português", "en": "English"}
DEFAULT = "pt"
COOKIE = "lexema_lang"
COOKIE_SECONDS = 365 * 24 * 3600


def install(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.globals.update(language=language, languages=LANGUAGES, language_url=language_url)
    app.jinja_env.filters.update(thousands=thousands, decimal=decimal, day=day)
    # These wrap the two functions so that values are escaped in a page.
    install_callables = app.jinja_env.install_gettext_callables  # type: ignore[attr-defined]
    install_callables(translation, plural_translation, newstyle=True)
    app.after_request(_remember_language)


def language() -> str:
    """The one chosen with the switch, now or before; else the browser's."""
    if not has_request_context():
        return "en"
    for chosen in (request.args.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return chosen
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((code for code in wanted if code in LANGUAGES), DEFAULT)


def language_url(code: str) -> str:
    """This page in another language."""
    pages = current_app.url_map.bind("")
    if not request.endpoint or not pages.test(request.path, "GET"):
        return url_for("search.page", lang=code)
    kept = [(name, value) for name, value in request.args.items(multi=True) if name != "lang"]
    path = url_for(request.endpoint, **request.view_args or {})
    return f"{path}?{urlencode([*kept, ('lang', code)])}"


@cache
def catalogue(code: str) -> dict[str, Any]:
    files = sorted((Path(__file__).parent / "translations" / code).glob("*.toml"))
    merged: dict[str, Any] = {}
    for file in files:
        for key, value in tomllib.loads(file.read_text("utf-8")).items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return merged


def translation(message: str) -> str:
    return str(catalogue(language()).get(message, message))


def plural_translation(singular: str, plural: str, number: int) -> str:
    return str(catalogue(language()).get(singular, (singular, plural))[bool(number != 1)])


def _(message: str, **values: object) -> str:
    return translation(message) % values


def ngettext(singular: str, plural: str, number: int, **values: object) -> str:
    return plural_translation(singular, plural, number) % {"num": thousands(number), **values}


def day(iso: str) -> str:
    iso = known_date(iso)
    return iso if language() == "en" else "/".join(iso.split("-")[::-1])


def thousands(number: int) -> str:
    return decimal(number, 0)


def decimal(number: float, places: int = 2) -> str:
    english = f"{number:,.{places}f}"
    return english if language() == "en" else english.replace(",", "\u202f").replace(".", ",")


def _remember_language(response: Response) -> Response:
    if (chosen := request.args.get("lang")) in LANGUAGES:
        path = request.script_root or "/"
        response.set_cookie(
            COOKIE, chosen, COOKIE_SECONDS, path=path, httponly=True, samesite="Lax"
        )
    if response.mimetype == "text/html":
        response.vary.update(["Accept-Language", "Cookie"])
    return response
