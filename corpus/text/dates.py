"""Dates as people write them → the days they cover, as numbers like 19930621."""

import re
from datetime import date

from lexema.corpus.text.normaliser import fold

UNDATED = 0
# How each month's name starts in Portuguese, English, Spanish, French and Italian.
_MONTHS = """jan|gen|ene fe[vb] mar a[bpv]r ma[igy] jun|giu|juin jul|lug|juil ago|aug|aou se[pt]
o[cut]t nov d[ei][cz]"""
_LINK = r"[ ./-]+(?:de )?"
_SPELLINGS = [
    re.compile(r"(?P<year>\d{4})(?:[-/.]?(?P<month>\d\d)(?:[-/.]?(?P<day>\d\d)(?:[t ].*)?)?)?"),
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
    re.compile(
        rf"(?:(?P<day>\d\d?)(?:\.?[o°])?{_LINK})?(?P<month>\d\d?|[a-z]{{3,}}){_LINK}(?P<year>\d{{4}})"
        r"(?: \d.*)?"
    ),
    re.compile(r"(?P<month>[a-z]{3,})\.? (?P<day>\d\d?),? (?P<year>\d{4})"),
    re.compile(r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d\d)"),
]


def read_period(text: str) -> tuple[int, int] | None:
    """The first and last day of a year, a month or a day. In 01/02/2024, the day comes first."""
    text = " ".join(fold(text).split()).removesuffix(".0")  # as in a year that was made a float
    for match in filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)):
        year, month = int(full_year(match["year"])), _month(match["month"] or "1")
        day = int(match["day"] or 1)
        try:
            date(year, month, day)
        except ValueError:
            continue
        first = year * 10_000 + month * 100 + day
        return first, first if match["day"] else first + 30 if match["month"] else first + 1130
    return None


def iso_date(day: int) -> str | None:
    return f"{day // 10_000:04}-{day // 100 % 100:02}-{day % 100:02}" if day else None


def known_date(iso: str | None) -> str:
    """A document that is dated only by its year has 1 January, which may not be its day."""
    return (iso or "").removesuffix("-01-01")


def full_year(year: str) -> str:
    """Acts cited with two digits are from 1930 to 2029."""
    return f"{19 if year >= '30' else 20}{year}" if len(year) == 2 else year


def _month(name: str) -> int:
    if name.isdecimal():
        return int(name)
    return next((n for n, start in enumerate(_MONTHS.split(), 1) if re.match(start, name)), 0)
