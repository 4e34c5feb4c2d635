"""Finds the title of a text that comes without one."""

import re

from lexema.corpus.legal.patterns import ARTICLE, DIVISION, LONGEST_HEADING
from lexema.corpus.text.wordings import any_of

_ACT_NAME = re.compile(rf"\b{any_of('files', 'act_words')}\b", re.IGNORECASE)
_ACT_HEADING = re.compile(
    rf"(?m)^(?=[A-Z])(?i:(?:{any_of('files', 'draft_headings')} )?"
    rf"{any_of('files', 'numbered_headings')}\b[^\n\d,.:;]{{0,50}}?(?:\bn[.º°o ]+[\d,]|\d)"
    rf"[^\n]{{0,90}}$(?:\n{any_of('files', 'heading_date_links')} \d[^\n]{{0,30}}$)?)"
)
_SHORT_NAME = re.compile(
    rf"(?m)(?:\n[^\n]{{1,40}}){{0,2}}?\n({any_of('files', 'short_names')} [^\n\d,.:;]{{3,60}})\.?$"
)
_HEADING_REACH = 600  # characters
_OTHER_HEADING = re.compile(any_of("files", "other_headings"), re.IGNORECASE)


def first_line_title(text: str) -> str:
    first, _, rest = text.partition("\n")
    first = first.strip()
    if not rest or len(first) > LONGEST_HEADING or ARTICLE.match(first) or DIVISION.match(first):
        return ""
    if _ACT_NAME.match(first):
        return first
    is_rubric = ARTICLE.match(rest.lstrip()) and not _ACT_NAME.search(first)
    is_wrapped = rest[0].islower()
    return "" if is_rubric or is_wrapped or first[-1] in ".;:," else first


def act_heading(text: str) -> str:
    """Return a line like "Lei n.º 8/2022" at the top of a text, perhaps below a letterhead."""
    match = _ACT_HEADING.search(text, 0, 2 * _HEADING_REACH)
    if not match or match.start() > _HEADING_REACH:
        return ""
    above = text[: match.start()].splitlines()
    # Below a sentence, or the name of an opinion, the act is only cited.
    if any(line.endswith((".", ":")) or _OTHER_HEADING.match(line) for line in above):
        return ""
    heading = match[0].replace("\n", ", ").rstrip(". ")
    name = _SHORT_NAME.match(text, match.end())
    return f"{heading} - {name[1]}" if name and " - " not in heading else heading
