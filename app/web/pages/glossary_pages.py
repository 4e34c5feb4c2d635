"""The glossary, and the page of each term."""

from flask import Blueprint, render_template, request

from lexema.web.app_context import collection
from lexema.web.pages.year_chart import chart_years

LINES = 12
MORE_LINES = 200

blueprint = Blueprint("glossary", __name__)


@blueprint.get("/terms")
def index() -> str:
    chosen = {name: request.args.get(name) or None for name in ("q", "initial", "sort")}
    listing = collection().terms.browse(
        chosen["q"] or "",
        initial=chosen["initial"] or "",
        by_use=chosen["sort"] == "use",
        page=request.args.get("page", 1, type=int),
    )
    return render_template("pages/glossary.html", listing=listing, chosen=chosen)


@blueprint.get("/term")
def term() -> str:
    terms, text = collection().terms, request.args.get("t", "")
    report = terms.show(text, lines=MORE_LINES if "more" in request.args else LINES)
    years = terms.years(text)
    return render_template(
        "pages/term.html",
        report=report,
        found=collection().search(report.term, refine=report.term, limit=1),
        years=[each for each in years if each.uses],
        chart=chart_years(years),
    )
