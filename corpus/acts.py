"""What an act is called: its type, number, date and names, as its heading gives them."""

import re
from dataclasses import dataclass, field

from lexema.corpus.articles import ARTICLE
from lexema.corpus.documents import Document, Passage
from lexema.corpus.normaliser import fold

ACT_TYPE = (
    r"lei (?:complementar|org[âa]nica|delegada|constitucional)|decreto[- ]le(?:i|gge|y)"
    r"|decreto (?:legislativo|regulamentar)|medida provis[óo]ria|emenda constitucional"
    r"|instru[çc][ãa]o normativa|lei|decreto|portaria|resolu[çc][ãa]o|regulamento|despacho"
    r"|s[úu]mula|parecer|ac[óo]rd[ãa]o|legge|ley|loi|d[ée]cret"
)
_HEADING = re.compile(
    rf"(?P<type>{ACT_TYPE}) ?(?:n[.º°o ]* ?)?(?P<number>\d{{1,3}}(?:[. ]\d{{3}})+|\d+)(?:-[A-Z]\b)?"
    r"(?:/(?P<year>\d{4}|\d\d)\b)?"
    r"(?:,? de (?P<date>\d\d?[º°]? de \w+(?: de \d{4})?|\d\d?[./]\d\d?[./]\d{4}|\d{4}))?",
    re.IGNORECASE,
)
_NAMED_IN_SUMMARY = re.compile(
    r"(?:(?:Institui|Aprova|Dispõe sobre) [oa] )?"
    r"((?:Código|Estatuto|Consolidação|Lei d)[^,.;\n]{2,60})[.,]"
)
_NAME_SEPARATOR = re.compile(r" [-–—] |[()]")
_ARTICLE_IN_TITLE = re.compile(rf"(?:^|(?<=[,\s])){ARTICLE.pattern}")
LONGEST_NAME = 120


@dataclass(frozen=True)
class Act:
    title: str
    type: str = ""
    number: str = ""
    date: str = ""  # as written; maybe only a year
    names: list[str] = field(default_factory=list)


def describe_act(document: Document) -> Act:
    title = str(document.fields.get("act") or "")
    if not title:
        label = _ARTICLE_IN_TITLE.search(document.title)
        title = document.title[: label.start() if label else None].rstrip(" ,-–")
    heading = _HEADING.match(title) or _HEADING.match(document.text)
    rest = title.removeprefix(heading[0]) if heading else title
    names = [name.strip(" .,") for name in _NAME_SEPARATOR.split(rest)]
    if heading and (summary := _NAMED_IN_SUMMARY.match(document.text)):
        names.append(summary[1])
    names = [name for name in names if name[:1].isupper() and len(name) <= LONGEST_NAME]
    if not heading:
        return Act(title, names=names)
    year, day = full_year(heading["year"] or ""), heading["date"] or ""
    date = day if day[-4:].isdigit() else f"{day} de {year}" if day and year else year
    number = re.sub(r"\D", "", heading["number"]).lstrip("0")
    return Act(title, heading["type"].lower(), number, date, names)


def full_year(year: str) -> str:
    """Acts cited with two digits are from 1930 to 2029."""
    return f"{19 if year >= '30' else 20}{year}" if len(year) == 2 else year


def article_label(passage: Passage) -> str:
    """Which article a passage is, by its title or else by its text: `Art. 5º-A`, or nothing."""
    if passage.id.endswith("#preamble"):
        return ""
    first_lines = passage.text[: passage.heading + 200].split("\n")
    in_text = filter(None, map(ARTICLE.match, first_lines))
    found = filter(None, [_ARTICLE_IN_TITLE.search(passage.title), next(in_text, None)])
    labels = [match["label"] + (match["suffix"] or "") for match in found]
    # Where the two agree, the text has the act's own way of writing it.
    if len(labels) == 2 and labels[0] != labels[1] and len(set(map(article_number, labels))) == 1:
        return labels[1]
    return labels[0] if labels else ""


def article_number(label: str) -> str:
    """`Artigo 5.º-A` → `5-a`."""
    match = ARTICLE.match(label)
    parts = (
        (match["number"].replace(".", ""), (match["suffix"] or "").strip(".- ")) if match else ()
    )
    return fold("-".join(filter(None, parts)))
