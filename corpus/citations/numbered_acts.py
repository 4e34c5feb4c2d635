"""Reads an act that is cited by its type, and its number or date: `Lei nº 8.666/93`."""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from lexema.corpus.citations.citation_words import pattern, plain
from lexema.corpus.citations.references import CitedAct, Naming
from lexema.corpus.legal.act_types import find_type, number_key
from lexema.corpus.text.dates import full_year, standard_date
from lexema.corpus.text.wordings import meanings, wordings

LONGEST_TYPE = 8  # words
LONGEST_UNSIGNED = 45  # characters of a lead that ends in no sign
_SIGN = r"(?:{cited_number_signs}\s*+)"
_DAY = r"\d\d? ?\.? ?(?:[ºo]|er)?"
_FULL_DATE = (
    rf"{_DAY}\s(?:{{date_links}}\s)?{{months}}[a-z]*+(?:,?\s(?:{{date_links}}\s)?[12]\.?\d{{3}})?"
    rf"|{_DAY}[./-]\d\d?[./-](?:\d{{4}}|\d\d)"
)
DATE = rf"(?:(?: ?[,-])?\s*+{{date_links}}\s(?P<date>{_FULL_DATE}|(?:1[5-9]|20)\d\d)(?!\d))"
_NUMBER = (
    r"(?P<number>(?:\d{1,3}(?:(?:\. ?|,)\d{3})+|\d{1,2} \d{3}|\d{1,6})(?!\d)"
    r"(?:-[a-z]\b|-\d+|[a-d]\b| ?-? ?[a-d](?=, ))?+)"
    r"(?: ?/ ?(?P<year>\d{1,4})(?!\d)(?:/(?P<series>[a-z]{1,7})\b)?)?+"
    rf"º?(?![a-z]|,\d\d\b| ?%| {{quantities}}){DATE}?"
)
# The lead has the type, and perhaps an issuer and a sign. Italy gives the date before the number.
_NUMBERED = (
    r"(?!{unnumbered_types})(?P<lead>[a-z][^\d;:\"]{0,90}+)(?=\d)"
    rf"(?:(?!\d\.?\d\d)(?P<early_date>{_FULL_DATE})(?:,? {_SIGN}(?P<late_number>\d+))?|{_NUMBER})"
)
_LEAD_END = r"(?:{cited_number_signs|date_links}|\))\s*\Z"
_AFTER_TYPE = (
    r"\.?\s*(?:\((?P<union>{unions}(?:, {unions})?)\))?(?P<issuer>[a-z/ -]*?)"
    rf"(?:,?\s*(?P<sign>(?<![a-z]){_SIGN})|\s*(?P<dated>\b{{date_links}}\s))?\s*"
)
_NEXT_LISTED = rf"(?:,|,? {{and_words}})\s+(?P<act>{_SIGN}?{_NUMBER})"
_LATER_LISTED = rf"(?:[,;:]|\b{{and_words}}|\n\w+ ?[-)])\s+(?P<act>{_SIGN}?{_NUMBER})"


class FoundAct(NamedTuple):
    start: int
    end: int
    act: CitedAct
    is_plural: bool = False  # `Leis nºs`, which more numbers may follow


class _Lead(NamedTuple):
    type: str
    issuer: str
    union: str
    has_sign: bool
    has_date_link: bool
    is_plural: bool
    is_doubtful: bool  # it may be a letter, or end a sentence, so a bare number is not its


def read_numbered(text: str, plain_text: str, at: int, is_query: bool) -> FoundAct | None:
    if match := pattern(_NUMBERED).match(plain_text, at):
        found = _read_phrase(text[at : (end := match.end())], is_query)
        return found and FoundAct(at, end, *found)
    if is_query and (match := pattern(_NUMBER).match(plain_text, at)):
        has_year = len(match["year"] or "") in (2, 4)
        if has_year and not plain_text.startswith("/", match.end()):
            return FoundAct(at, match.end(), _act_of("", match.groupdict("")))
    return None


def next_listed(kind: str, plain_text: str, at: int) -> FoundAct | None:
    """Read the `e 8.883` that directly follows `Leis nºs 8.666`."""
    match = pattern(_NEXT_LISTED).match(plain_text, at)
    return _listed(kind, match) if match else None


def later_listed(kind: str, plain_text: str, start: int, end: int) -> list[FoundAct]:
    """Return the dated numbers with which such a list goes on after other words."""
    matches = pattern(_LATER_LISTED).finditer(plain_text, start, end)
    return [_listed(kind, each) for each in matches if each["date"]]


@cache
def type_openers() -> frozenset[str]:
    """Return the first words of the types of act, without case or accents."""
    written = [*wordings("acts")["act_types"], *meanings("acts", "type_spellings"), *_more_types()]
    return frozenset(re.split(r"\W", plain(each))[0] for each in written)


@lru_cache(maxsize=4096)
def leading_type(words: str) -> tuple[str, int]:
    """Return the longest type of act that some plain words start with, and where it ends."""
    found = list(islice(pattern("[a-z]+").finditer(words.partition(",")[0]), LONGEST_TYPE))
    for size in range(len(found), 0, -1):
        if kind := _type_of(" ".join(word[0] for word in found[:size])):
            return kind, found[size - 1].end()
    return "", 0


@lru_cache(maxsize=4096)
def _type_of(words: str) -> str:
    return (_more_types().get(words) or find_type(words)).lower()


@cache
def _more_types() -> dict[str, str]:
    return meanings("citations", "plural_types") | meanings("citations", "cited_type_spellings")


def _listed(kind: str, match: re.Match[str]) -> FoundAct:
    return FoundAct(*match.span("act"), _act_of(kind, match.groupdict("")), True)


@lru_cache(maxsize=4096)
def _read_lead(written: str, is_query: bool) -> _Lead | None:
    words = plain(written)
    if not (first := pattern("[a-z]+").match(words)) or first[0] not in type_openers():
        return None
    if len(words) > LONGEST_UNSIGNED and not pattern(_LEAD_END).search(words, len(words) - 12):
        return None
    kind, end = leading_type(words)
    rest = pattern(_AFTER_TYPE).fullmatch(words, end)
    if not kind or not rest:
        return None
    issuer = written[slice(*rest.span("issuer"))].strip(" -/")
    if issuer and not _is_issuer(issuer, bool(rest["sign"]), is_query):
        return None
    is_plural = re.sub("[^a-z]+", " ", words[:end]) in meanings("citations", "plural_types")
    is_plural |= (rest["sign"] or "").strip(". \n").endswith("s")
    is_doubtful = end == 1 or issuer.isupper() or bool(re.search(r"[.\n]", words))
    flags = bool(rest["sign"]), bool(rest["dated"]), is_plural, is_doubtful
    return _Lead(kind, issuer, (rest["union"] or "").upper(), *flags)


def _is_issuer(words: str, has_sign: bool, is_query: bool) -> bool:
    """Return whether the words between a type and a number say whose act it is."""
    named = [word for word in words.split() if not pattern("{name_links}").fullmatch(word.lower())]
    if not named or any(plain(word) in type_openers() for word in named):
        return False
    if len(named) == 1 and (named[0].isupper() or (is_query and 1 < len(named[0]) <= 4)):
        return True
    is_adjective = pattern("{type_adjectives}").fullmatch
    return all(is_adjective(plain(word)) or (has_sign and word[0].isupper()) for word in named)


@lru_cache(maxsize=1 << 15)
def _read_phrase(written: str, is_query: bool) -> tuple[CitedAct, bool] | None:
    """Return the act, and whether its type is in the plural."""
    match = pattern(_NUMBERED).match(plain(written))
    if not match or not (lead := _read_lead(written[: match.end("lead")], is_query)):
        return None
    groups = match.groupdict("")
    if groups["early_date"]:
        groups |= {"date": groups["early_date"], "number": groups["late_number"]}
    elif lead.has_date_link:
        return None  # `a lei de 1990`
    series = groups["series"]
    union = lead.union or (series and pattern("{unions}").fullmatch(series) and series)
    if union and groups["year"] and (groups["series"] or not lead.has_sign):
        groups |= {"number": groups["year"], "year": groups["number"], "series": ""}
    short = pattern(r"(\d+\.\d{3})-(\d\d)").fullmatch(groups["number"])
    if short and not groups["date"] and not pattern("{reissued_types}").fullmatch(plain(lead.type)):
        groups |= {"number": short[1], "year": short[2]}  # `Lei nº 4.154-62`
    act = _act_of(lead.type, groups, union.upper() if union else lead.issuer)
    is_bare = not (is_query or lead.has_sign or act.year)
    if not (act.number or act.date) or (is_bare and lead.is_doubtful):
        return None
    return act, lead.is_plural


def _act_of(kind: str, groups: dict[str, str], issuer: str = "") -> CitedAct:
    series, year = "/" + groups["series"] if groups["series"] else "", groups["year"]
    number = number_key(groups["number"].replace(". ", ".") + series)
    day = _iso_date(groups["date"], year) if groups["date"] else ""
    date = day if len(day) == 10 else ""
    return CitedAct(Naming.NUMBER, kind, number, year or day[:4], date, issuer)


@lru_cache(maxsize=1 << 13)
def _iso_date(written: str, year: str) -> str:
    """Return a date, whose year may have been given with the act's number."""
    date = pattern(r"(?<=\d)(?: ?\.? ?º|er\b)|(?<=\s[12])\.(?=\d{3})|,").sub("", written)
    return standard_date(date) or (year and standard_date(f"{date} {full_year(year)}"))
