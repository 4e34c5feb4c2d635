"""Lays out the bar chart of a term's use by year. Across, places are percentages of the width.

The glossary, and the page of each term.
"""

from dataclasses import dataclass

from flask import Blueprint, render_template, request

from lexema.search.browse.concordance import YearOfUse
from lexema.web.app_context import collection

STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
MOST_LABELS = 6  # as many years as fit a phone's width
WIDEST_BAR = 6.0


@dataclass(frozen=True)
class Bar:
    use: YearOfUse
    left: float
    height: float  # as a share of the tallest


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    bar_width: float
    labels: dict[int, float]  # by year: its middle
    most: int


def chart_years(years: list[YearOfUse]) -> Chart | None:
    """The axis spans the collection's years. There is no chart without a dated use."""
    if not (most := max((each.uses for each in years), default=0)):
        return None
    span = range(years[0].year, years[-1].year + 1)
    room = 90 / len(span)  # the rest is a margin for the labels at the ends
    middle = {year: 5 + (index + 0.5) * room for index, year in enumerate(span)}
    width = min(room * 0.8, WIDEST_BAR)
    step = next(each for each in STEPS if len(span) <= each * MOST_LABELS)
    bars = [Bar(e, middle[e.year] - width / 2, e.uses / most) for e in years if e.uses]
    return Chart(bars, width, {year: middle[year] for year in span if year % step == 0}, most)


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
