"""What an act is called: its type, number, date and names, from its heading or its identifier."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import NamedTuple

from lexema.corpus.documents import Document
from lexema.corpus.legal.patterns import (
    ARTICLE,
    ARTICLE_IN_TITLE,
    LONGEST_HEADING,
    law_pattern,
    law_words,
)
from lexema.corpus.text.dates import full_year
from lexema.corpus.text.wordings import meanings

LONGEST_NAME = 120
OPENING_LINES, OPENING_CHARACTERS = 12, 3000
_NAMED_IN_SUMMARY = r"{summary_verbs}?({summary_names}[^,.;\n]{2,60})[.,]"
_OWN_NAME = r"{title_verbs}?({title_names} [^,.;\n]{2,60}?)(?:\.?\n|\.$|{title_endings})"
_NAME_SEPARATOR = r" [-–—] |[()]"
_URN = r"urn:lex:[^:]+:[^:]+:(?P<type>[a-z.]+):(?P<date>[\d-]+);0*(?P<number>\d+)"
_FILE = r"{file_folders}[_/](?:\d{4}[_/])?({file_act_types})0*(\d+)[a-z]*(?:\.html?)?$"


@dataclass(frozen=True)
class Act:
    title: str
    type: str = ""
    number: str = ""
    date: str = ""  # as written; maybe only a year
    names: list[str] = field(default_factory=list)


class Heading(NamedTuple):
    """An act's heading and its pieces, as written: `Lei nº 7/2009, de 12 de fevereiro`."""

    text: str
    type: str
    number: str
    year: str = ""
    date: str = ""


def describe_act(document: Document) -> Act:
    """Return the act that a document is, or is a piece of."""
    document = titled(document)
    title = str(document.fields.get("act") or "")
    if not title:
        label = ARTICLE_IN_TITLE.search(document.title)
        title = document.title[: label.start() if label else None].rstrip(" ,-–")
    heading = _heading_of(document, title)
    rest = title[len(own.text) :] if (own := read_heading(title)) else title
    names = [name.strip(" .,") for name in law_pattern(_NAME_SEPARATOR).split(rest)]
    if heading and (summary := law_pattern(_NAMED_IN_SUMMARY).match(document.text)):
        names.append(summary[1])
    names = [n for n in dict.fromkeys(names) if n[:1].isupper() and len(n) <= LONGEST_NAME]
    if not heading:
        return Act(title, names=names)
    year, day, link = full_year(heading.year), heading.date, law_words("date_links")[0]
    date = day if day[-4:].isdigit() else f"{day} {link} {year}" if day and year else year
    number = re.sub(r"\D", "", heading.number).lstrip("0")
    return Act(title, heading.type.lower(), number, date, names)


def numbered_by_id(act: Act, act_id: str) -> Act:
    """Return an unnumbered act with the number in its URN, or in a path like `leis/L8666.htm`."""
    if act.number:
        return act
    if urn := law_pattern(_URN).search(act_id):
        kind = meanings("law", "urn_act_types").get(urn["type"], urn["type"].replace(".", " "))
        # A title with no name in it is a label such as `lei_9609_19980219`.
        sign = law_words("number_signs")[0]
        cited = f"{kind.capitalize()} {sign} {urn['number']}/{urn['date'][:4]}"
        return Act(act.title if act.names else cited, kind, urn["number"], urn["date"], act.names)
    if file := law_pattern(_FILE, re.I).search(act_id):
        return replace(act, type=meanings("law", "file_act_types")[file[1].lower()], number=file[2])
    return act


def titled(document: Document) -> Document:
    """Return the document under its act's heading, if its title is a file's name or a letterhead.

    A title that is only a heading gains the name that the text opens with, such as `Código Penal`.
    """
    title, own = document.title, read_heading(document.title)
    if own and own.text == title and (named := law_pattern(_OWN_NAME).match(document.text)):
        return replace(document, title=f"{title} - {named[1]}")
    is_letterhead = law_pattern("{letterheads}", re.I).match(title)
    is_own = not document.is_titled_by_file and (not is_letterhead or is_article_record(document))
    if own or (title and is_own) or not (heading := _heading_in_text(document.text)):
        return document
    return replace(document, title=heading.text.replace("\n", ", "))


def read_heading(text: str) -> Heading | None:
    """Return the longest act's heading, in any language, that a text starts with."""
    matches = (law_pattern(form, re.I).match(text) for form in law_words("act_headings"))
    longest = max(filter(None, matches), key=re.Match.end, default=None)
    return Heading(longest[0], **longest.groupdict("")) if longest else None


def opening_lines(text: str) -> list[str]:
    """Return the first lines with any text, up to the first article."""
    lines = filter(None, map(str.strip, text[:OPENING_CHARACTERS].split("\n")))
    return list(takewhile(lambda line: not ARTICLE.match(line), islice(lines, OPENING_LINES)))


def is_article_record(document: Document) -> bool:
    return bool(ARTICLE_IN_TITLE.search(document.title))


def _heading_of(document: Document, title: str) -> Heading | None:
    """Return the heading in the title or, if that is missing or undated, in the text or fields."""
    heading = read_heading(title)
    if heading and heading.date:
        return heading
    # A record that is a piece of an act may open by citing another.
    is_piece = is_article_record(document) or bool(document.fields.get("act"))
    below = _heading_in_text(document.text, must_be_alone=is_piece)
    if below and (not heading or heading.number == below.number):
        return below
    names = ["law_name", *law_words("heading_fields")]
    in_fields = (str(document.fields[name]) for name in names if name in document.fields)
    return heading or next(filter(None, map(read_heading, in_fields)), None)


def _heading_in_text(text: str, must_be_alone: bool = False) -> Heading | None:
    """Return the heading that opens a text or, below a letterhead, has a line to itself."""
    lines = [" ".join(line[: 2 * LONGEST_HEADING].split()) for line in opening_lines(text)]
    for index, line in enumerate(lines):
        # In Portugal, the date has the next line.
        if heading := read_heading("\n".join(lines[index : index + 2])):
            is_alone = not line[len(heading.text) :].strip(" .,*") and line[0].isupper()
            is_full = heading.date or heading.year or line.isupper()
            if (is_alone and is_full) or not (index or must_be_alone):
                return heading
        # After running text, an act's name on its own line is a citation.
        if line.endswith(":") or len(line) > LONGEST_HEADING:
            break
    return None
