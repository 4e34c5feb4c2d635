"""The layout of the bar chart of a term's use by year. X coordinates are percentages."""

from dataclasses import dataclass

from lexema.search.browse.concordance import YearOfUse

LABEL_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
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
    labels: dict[int, float]  # the x of each labelled year
    most: int


def chart_years(years: list[YearOfUse]) -> Chart | None:
    """Return a chart that spans the collection's years, or None if no use is dated."""
    if not (most := max((each.uses for each in years), default=0)):
        return None
    span = range(years[0].year, years[-1].year + 1)
    room = 90 / len(span)  # the rest is a margin for the labels at the ends
    middle = {year: 5 + (index + 0.5) * room for index, year in enumerate(span)}
    width = min(room * 0.8, WIDEST_BAR)
    step = next(each for each in LABEL_STEPS if len(span) <= each * MOST_LABELS)
    bars = [Bar(e, middle[e.year] - width / 2, e.uses / most) for e in years if e.uses]
    return Chart(bars, width, {year: middle[year] for year in span if year % step == 0}, most)
