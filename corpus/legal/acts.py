"""What an act is called: its type, number, date and names, as its heading gives them.

The type, number and date in an act's identifier: a LexML URN, or a file name of Planalto's.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from lexema.corpus.documents import Document
from lexema.corpus.legal.patterns import ARTICLE, ARTICLE_IN_TITLE, LONGEST_HEADING
from lexema.corpus.text.dates import full_year

ACT_TYPE = (
    r"lei (?:complementar|org[âa]nica|delegada|constitucional)|decreto[- ]le(?:i|gge|y)"
    r"|decreto (?:legislativo|regulamentar)|medida provis[óo]ria|emenda constitucional"
    r"|instru[çc][ãa]o normativa|lei|decreto|portaria|resolu[çc][ãa]o|regulamento|despacho"
    r"|s[úu]mula|parecer|ac[óo]rd[ãa]o|legge|ley|loi|d[ée]cret"
)
_ITALIAN_HEADING = re.compile(
    r"(?P<type>legge(?: costituzionale| regionale)?|(?:regio )?decreto(?:[- ]legge| legislativo"
    r"| ministeriale| del presidente (?:della repubblica|del consiglio dei ministri))?)"
    r" (?:del )?(?P<date>\d\d?[º°]? (?!de )[a-z]+ (?P<year>\d{4})) ?,? n[.º°]* ?(?P<number>\d+)",
    re.IGNORECASE,
)
# Who issued it, as in "Resolução CNJ nº 125"; but "Regulamento da Lei nº 5" is no act number 5.
_ISSUER = rf"(?: (?!(?:{ACT_TYPE})\b)(?:d[aoe]s?|(?-i:[A-Z])[\w/-]*)){{1,6}}?(?= n[.º°]| \d+/\d)"
_HEADING = re.compile(
    rf"(?P<type>{ACT_TYPE})(?:{_ISSUER})?? ?(?:n[.º°o ]* ?)?"
    r"(?P<number>\d{1,3}(?:[. ]\d{3})+|\d+)(?:-[A-Z]\b)?"
    r"(?:/(?P<year>\d{4}|\d\d)\b)?"
    r"(?:(?: ?[,–-])?\s+de "
    r"(?P<date>\d\d?\.?[º°o]? de \w+(?: de \d{4})?|\d\d?[./]\d\d?[./]\d{4}|\d{4}))?",
    re.IGNORECASE,
)
_NAMED_IN_SUMMARY = re.compile(
    r"(?:(?:Institui|Aprova|Dispõe sobre) [oa] )?"
    r"((?:Código|Estatuto|Consolidação|Lei d)[^,.;\n]{2,60})[.,]"
)
_OWN_NAME = re.compile(
    r"(?:Institui o |Aprova a (?=Consolidação))?((?:Código|Consolidação|Estatuto) [^,.;\n]{2,60}?)"
    r"(?:\.?\n|\.$|,? e dá outras)"
)
_NAME_SEPARATOR = re.compile(r" [-–—] |[()]")
_LETTERHEAD = re.compile(
    r"presid[êe]ncia|rep[úu]b+lica|di[áa]rio|assembleia|minist[ée]r|c[âa]mara|senado|gazzetta",
    re.IGNORECASE,
)
HEADING_FIELDS = ("law_name", "diploma", "norma")
LONGEST_NAME = 120
OPENING_LINES, OPENING_CHARACTERS = 12, 3000


@dataclass(frozen=True)
class Act:
    title: str
    type: str = ""
    number: str = ""
    date: str = ""  # as written; maybe only a year
    names: list[str] = field(default_factory=list)


def opening_lines(text: str) -> list[str]:
    """The first lines with any text, up to the first article."""
    lines = filter(None, map(str.strip, text[:OPENING_CHARACTERS].split("\n")))
    return list(takewhile(lambda line: not ARTICLE.match(line), islice(lines, OPENING_LINES)))


def is_article_record(document: Document) -> bool:
    return bool(ARTICLE_IN_TITLE.search(document.title))


def is_act_heading(line: str) -> bool:
    return bool(_read_heading(line))


def titled(document: Document) -> Document:
    """The document under its act's heading, if its title is only a file's name or a letterhead.

    A title that is only a heading gains the name that the text opens with, such as `Código Penal`.
    """
    title = document.title
    if (named := _OWN_NAME.match(document.text)) and _HEADING.fullmatch(title):
        return replace(document, title=f"{title} - {named[1]}")
    is_letterhead = _LETTERHEAD.match(title) and not is_article_record(document)
    if title and not is_letterhead and not document.is_titled_by_file:
        return document
    if _read_heading(title) or not (heading := _heading_in_text(document.text)):
        return document
    return replace(document, title=heading[0].replace("\n", ", "))


def _read_heading(text: str) -> re.Match[str] | None:
    return _ITALIAN_HEADING.match(text) or _HEADING.match(text)


def _heading_in_text(text: str, must_be_alone: bool = False) -> re.Match[str] | None:
    """The heading that opens a text or, below a letterhead, has a line to itself."""
    lines = [" ".join(line[: 2 * LONGEST_HEADING].split()) for line in opening_lines(text)]
    for index, line in enumerate(lines):
        # In Portugal, the date has the next line.
        if heading := _read_heading("\n".join(lines[index : index + 2])):
            is_alone = not line[heading.end() :].strip(" .,*") and line[0].isupper()
            is_full = heading["date"] or heading["year"] or line.isupper()
            if (is_alone and is_full) or not (index or must_be_alone):
                return heading
        # After running text, an act's name on its own line is a citation.
        if line.endswith(":") or len(line) > LONGEST_HEADING:
            break
    return None


def _heading_of(document: Document, title: str) -> re.Match[str] | None:
    """The heading in an act's title or, where that is missing or undated, in its text or fields."""
    heading = _read_heading(title)
    if heading and heading["date"]:
        return heading
    # A record that is a piece of an act may open by citing another.
    is_piece = is_article_record(document) or bool(document.fields.get("act"))
    below = _heading_in_text(document.text, must_be_alone=is_piece)
    if below and (not heading or heading["number"] == below["number"]):
        return below
    in_fields = (str(document.fields[name]) for name in HEADING_FIELDS if name in document.fields)
    return heading or next(filter(None, map(_read_heading, in_fields)), None)


def describe_act(document: Document) -> Act:
    document = titled(document)
    title = str(document.fields.get("act") or "")
    if not title:
        label = ARTICLE_IN_TITLE.search(document.title)
        title = document.title[: label.start() if label else None].rstrip(" ,-–")
    heading = _heading_of(document, title)
    rest = title[own.end() :] if (own := _read_heading(title)) else title
    names = [name.strip(" .,") for name in _NAME_SEPARATOR.split(rest)]
    if heading and (summary := _NAMED_IN_SUMMARY.match(document.text)):
        names.append(summary[1])
    names = [
        name for name in dict.fromkeys(names) if name[:1].isupper() and len(name) <= LONGEST_NAME
    ]
    if not heading:
        return Act(title, names=names)
    year, day = full_year(heading["year"] or ""), heading["date"] or ""
    date = day if day[-4:].isdigit() else f"{day} de {year}" if day and year else year
    number = re.sub(r"\D", "", heading["number"]).lstrip("0")
    return Act(title, heading["type"].lower(), number, date, names)


_URN = re.compile(r"urn:lex:[^:]+:[^:]+:(?P<type>[a-z.]+):(?P<date>[\d-]+);0*(?P<number>\d+)")
_URN_TYPES = {
    "decreto.lei": "decreto-lei",
    "medida.provisoria": "medida provisória",
    "instrucao.normativa": "instrução normativa",
    "resolucao": "resolução",
}
_FILE_TYPES = {"l": "lei", "lcp": "lei complementar", "del": "decreto-lei", "d": "decreto"}
_FILE = re.compile(
    rf"(?:leis?|lcp|decreto)[_/](?:\d{{4}}[_/])?({'|'.join(_FILE_TYPES)})0*(\d+)[a-z]*(?:\.html?)?$",
    re.IGNORECASE,
)


def numbered_by_id(act: Act, act_id: str) -> Act:
    """An act whose text lacks its heading may still be filed as `leis/L8666compilado.htm`."""
    if act.number:
        return act
    if urn := _URN.search(act_id):
        kind = _URN_TYPES.get(urn["type"], urn["type"].replace(".", " "))
        # A title with no name in it is a label such as `lei_9609_19980219`.
        cited = f"{kind.capitalize()} nº {urn['number']}/{urn['date'][:4]}"
        return Act(act.title if act.names else cited, kind, urn["number"], urn["date"], act.names)
    if file := _FILE.search(act_id):
        return replace(act, type=_FILE_TYPES[file[1].lower()], number=file[2])
    return act
