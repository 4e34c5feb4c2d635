"""Writes the dates of a file's records as 1993-06-21."""

import re
from collections.abc import Collection
from datetime import date, timedelta

from lexema.corpus.messages import _
from lexema.corpus.text.dates import full_year, read_period

_NUMERIC_DATE = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_SPREADSHEET_DAY = re.compile(r"\d{5}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def read_dates(dates: Collection[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Return, by date as written, its standard form, and a warning if it decides for others.

    The day comes first, unless some date has the month first and none has the day first.
    """
    day_first = month_first = ""  # the first date that can only be read that way
    is_any_ambiguous = False
    for match in filter(None, map(_NUMERIC_DATE.match, dates)):
        as_day_first, as_month_first = _period(match, False), _period(match, True)
        if as_day_first and as_month_first:
            is_any_ambiguous |= as_day_first != as_month_first
        elif as_day_first:
            day_first = day_first or match.string
        elif as_month_first:
            month_first = month_first or match.string
    is_month_first = bool(month_first) and not day_first
    standard = {each: _standard_date(each, is_month_first) for each in dates}
    if day_first and month_first:
        return standard, {
            day_first: _(
                "the date %(one)s has the day first, but %(other)s has the month first;"
                " where either is possible, the day is taken to be first",
                one=day_first,
                other=month_first,
            ),
            month_first: _(
                "the date %(one)s has the month first, but %(other)s has the day first;"
                " write the dates as YYYY-MM-DD",
                one=month_first,
                other=day_first,
            ),
        }
    warning = _(
        "the date %(one)s has the month first, so all the dates are read that way;"
        " if that is wrong, correct this one",
        one=month_first,
    )
    return standard, {month_first: warning} if month_first and is_any_ambiguous else {}


def _period(numeric: re.Match[str], is_month_first: bool) -> tuple[int, int] | None:
    day, month = numeric.group(3, 1) if is_month_first else numeric.group(1, 3)
    return read_period(f"{day}/{month}/{full_year(numeric[4])}")


def _standard_date(written: str, is_month_first: bool) -> str:
    if _SPREADSHEET_DAY.fullmatch(written):
        return str(_SPREADSHEET_EPOCH + timedelta(int(written[:5])))
    if match := _NUMERIC_DATE.match(written):
        period = _period(match, is_month_first) or _period(match, not is_month_first)
    else:
        period = read_period(written)
    if not period:
        return written
    digits, days = f"{period[0]:08}", period[1] - period[0]
    return "-".join([digits[:4], digits[4:6], digits[6:]][: 1 if days > 30 else 2 if days else 3])
