"""The page of one article, within its act."""

from flask import Blueprint, render_template, request

from lexema.corpus.errors import UsageError
from lexema.web.app_context import collection
from lexema.web.error_handlers import error_page
from lexema.web.pages.search_url import SearchURL

blueprint = Blueprint("reading", __name__)


# The id is an argument, since proxies and browsers rewrite the slashes and dots of a path.
@blueprint.get("/read")
def article() -> str | tuple[str, int]:
    search = SearchURL.from_url()
    try:
        opened = collection().read(
            request.args.get("id", ""),
            query=search.first("q"),
            refine=search.arguments["refine"],
            any=search.is_on("any"),
        )
    except UsageError as error:
        return error_page(404, error)
    return render_template("pages/article.html", search=search, opened=opened)
