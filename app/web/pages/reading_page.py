"""The page of one article, within its act."""

from flask import Blueprint, render_template, request

from lexema.corpus.errors import UsageError
from lexema.web.app_context import collection
from lexema.web.error_pages import error_page
from lexema.web.pages.search_url import SearchURL
from lexema.web.problems import explain

blueprint = Blueprint("reading", __name__)


# The id is an argument, since proxies and browsers rewrite the slashes and dots of a path.
@blueprint.get("/read")
def article() -> str | tuple[str, int]:
    asked = SearchURL.from_url()
    try:
        opened = collection().read(
            request.args.get("id", ""),
            query=asked.one("q"),
            refine=asked.arguments["refine"],
            any=asked.is_on("any"),
        )
    except UsageError as error:
        return error_page(404, explain(error))
    return render_template("pages/article.html", asked=asked, opened=opened)
